-- A crowd follows a field while you draw walls.
--     luarocks --lua-version 5.1 make && love examples/lua/crowd
local crowd = require "crowd"

local brush ---@type "wall"|"open"|nil

function love.load()
  crowd.paint(240, 0, 240, 380, "wall")
  crowd.paint(480, 220, 480, 600, "wall")
end

---@param x number
---@param y number
---@param button integer
function love.mousepressed(x, y, button)
  brush = button == 1 and "wall" or "open"
  crowd.paint(x, y, x, y, brush)
end

---@param x number
---@param y number
---@param dx number
---@param dy number
function love.mousemoved(x, y, dx, dy)
  if brush then crowd.paint(x - dx, y - dy, x, y, brush) end
end

function love.mousereleased()
  brush = nil
end

---@param key string
function love.keypressed(key)
  if key == "space" then crowd.move_goal(love.mouse.getPosition()) end
  if key == "escape" then love.event.quit() end
end

love.update = crowd.update

---@param x number
---@param y number
---@return number r, number g, number b
local function ground_colour(x, y)
  if crowd.map:get(x, y) == "wall" then return 0.78, 0.80, 0.85 end
  local near = math.exp(-(crowd.field:cost(x, y) or math.huge) / 700)
  return 0.06 + 0.04 * near, 0.08 + 0.30 * near, 0.14 + 0.34 * near
end

function love.draw()
  local graphics, cell = love.graphics, crowd.cell
  for y = 0, graphics.getHeight() - 1, cell do
    for x = 0, graphics.getWidth() - 1, cell do
      graphics.setColor(ground_colour(x, y))
      graphics.rectangle("fill", x, y, cell, cell)
    end
  end
  graphics.setColor(1, 0.72, 0.2)
  for _, walker in ipairs(crowd.walkers) do graphics.circle("fill", walker.x, walker.y, 2.5) end
  graphics.setColor(0, 0, 0, 0.75)
  graphics.rectangle("fill", 0, 0, graphics.getWidth(), 28)
  graphics.setColor(1, 1, 1)
  graphics.circle("line", crowd.goal.x, crowd.goal.y, 1.5 * cell)
  local help = "Left button: wall    Right button: erase    Space: move the goal    Arrived: "
  graphics.printf(help .. crowd.arrived, 0, 7, graphics.getWidth(), "center")
end
