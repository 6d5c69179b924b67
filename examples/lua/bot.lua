-- Crosses a level that it sees only through a round, scrolling, fogged minimap. It remembers what
-- it has seen and takes the rest as open, which gets it out of a U-shaped trap.
--     cd examples/lua && lua bot.lua [walk.png]
local waygrid = require "waygrid"
local game = require "game"

local minimap = game.minimap
local frame = waygrid.grid{
  screen = game.getColorRGB, circle = minimap,
  wall = "0x181410-0x101010", fog = "0x5E5E68-0x101010",
}
local memory = waygrid.grid{
  blank = true, width = game.level.width, height = game.level.height,
  unknown = "open", clearance = 3,
}

local trail = {} ---@type waygrid.Point[]
local route ---@type waygrid.Route?
while #trail < 2000 do
  local x, y = game.position()
  trail[#trail + 1] = {x = x, y = y}
  frame:load{screen = game.getColorRGB}
  memory:paste(frame, math.floor(x) - minimap.x, math.floor(y) - minimap.y)

  route = route or assert(memory:route(x, y, game.goal, {points = "smooth"}))
  local state, _, _, dx, dy = route:steer(x, y, 8)
  if state == "arrived" then
    print(("arrived after %d frames"):format(#trail))
    if arg[1] then memory:draw{trail = trail, from = trail[1], to = game.goal}:save(arg[1]) end
    return
  elseif state == "on-route" then
    game.push(dx, dy)
  else
    route = nil -- blocked by a wall just seen, or pushed off: plan again
  end
end
error("lost")
