-- One field steers the whole crowd. It is filled again whenever a wall or the goal moves.
local waygrid = require "waygrid"

local CELL, COLUMNS, ROWS, WALKERS = 12, 80, 50, 600

---@class Walker
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field speed number

local crowd = {
  cell = CELL,
  goal = {x = 870, y = 300},
  walkers = {}, ---@type Walker[]
  arrived = 0,
  -- With a cell size, every point is in the window's pixels.
  map = waygrid.grid{
    blank = true, width = COLUMNS, height = ROWS, cell_size = CELL, keep_away = 2 * CELL,
  },
}
local map = crowd.map
map:set_rect(0, 0, COLUMNS * CELL, ROWS * CELL, "open")
crowd.field = map:field(crowd.goal)
local changed = false

---@param walker table
---@return Walker
local function spawn(walker)
  walker.x, walker.y = math.random() * 4 * CELL, math.random() * ROWS * CELL
  walker.vx, walker.vy, walker.speed = 0, 0, 70 + math.random() * 60
  return walker
end

for i = 1, WALKERS do crowd.walkers[i] = spawn{} end

--- Paints a stroke, which never covers the goal.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param cell "wall"|"open"
function crowd.paint(x1, y1, x2, y2, cell)
  local steps = math.ceil(math.max(math.abs(x2 - x1), math.abs(y2 - y1), 1) / 4)
  for i = 0, steps do
    map:set_disc(x1 + (x2 - x1) * i / steps, y1 + (y2 - y1) * i / steps, 1.5 * CELL, cell)
  end
  map:set(crowd.goal, "open")
  changed = true
end

---@param x number
---@param y number
function crowd.move_goal(x, y)
  if map:get(x, y) == "open" then crowd.goal, changed = {x = x, y = y}, true end
end

---@param walker Walker
---@param dt number
local function walk(walker, dt)
  local x, y = crowd.field:next(walker.x, walker.y)
  if not x then -- shut in, or painted over
    if map:get(walker.x, walker.y) ~= "open" then spawn(walker) end
    return
  end
  local dx, dy = x - walker.x, y - walker.y
  local scale, ease = walker.speed / math.max(math.sqrt(dx * dx + dy * dy), 1), math.min(6 * dt, 1)
  walker.vx = walker.vx + (dx * scale - walker.vx + math.random(-150, 150)) * ease
  walker.vy = walker.vy + (dy * scale - walker.vy + math.random(-150, 150)) * ease
  x = walker.x + walker.vx * dt
  if map:get(x, walker.y) == "open" then walker.x = x end
  y = walker.y + walker.vy * dt
  if map:get(walker.x, y) == "open" then walker.y = y end
  if crowd.field:cost(walker.x, walker.y) < 2 * CELL then
    crowd.arrived = crowd.arrived + 1
    spawn(walker)
  end
end

---@param dt number seconds
function crowd.update(dt)
  if changed then crowd.field:fill(crowd.goal) end
  changed = false
  for _, walker in ipairs(crowd.walkers) do walk(walker, math.min(dt, 1 / 30)) end
end

return crowd
