-- Plays the crowd example in the real LÖVE, and routes over a real ImageData.
package.path = "examples/lua/crowd/?.lua;" .. package.path
dofile("examples/lua/crowd/main.lua")
local crowd = require "crowd"
local waygrid = require "waygrid"

local function play(seconds)
  local before = crowd.arrived
  for _ = 1, seconds * 30 do
    love.update(1 / 30)
    for _, walker in ipairs(crowd.walkers) do
      assert(walker.x < 5 * crowd.cell or crowd.map:get(walker) == "open", "a walker is in a wall")
    end
  end
  return crowd.arrived - before
end

local function drag(button, x1, y1, x2, y2)
  love.mousepressed(x1, y1, button)
  love.mousemoved(x2, y2, x2 - x1, y2 - y1)
  love.mousereleased()
end

local function check_image_data()
  local image = love.image.newImageData(9, 5)
  image:mapPixel(function(x, y)
    local light = (x == 4 and y < 4) and 0 or 1
    return light, light, light, 1
  end)
  for _, screen in ipairs{image, image:getString(), image:getPointer(), image:getFFIPointer()} do
    local _, info = waygrid.navigate({screen = screen, from = {0, 0}, to = {8, 0}},
      {diagonal = "never", width = 9, height = 5, format = "rgba", bytes = image:getSize()})
    assert(info.cost == 16)
  end
  assert(waygrid.grid{screen = image}:get(4, 0) == "wall")
end

local load_example = love.load

function love.load()
  check_image_data()
  load_example()
  assert(play(20) > 300, "the crowd does not arrive")
  drag(1, 700, 0, 700, 599)
  play(5)
  assert(play(3) == 0, "the crowd crosses a wall")
  drag(2, 700, 90, 700, 130)
  assert(play(13) > 300, "the crowd does not find the new door")

  local path = os.getenv("WAYGRID_SCREENSHOT")
  if not path then return love.event.quit(0) end
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(path, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
    love.event.quit(0)
  end)
end
