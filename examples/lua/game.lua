-- A stand-in for a game and its automation host. The screen shows a round minimap that scrolls
-- with the player and is fogged beyond the player's sight. A U-shaped wall, deeper than that sight,
-- lies between the player and the goal.

local game = {
  level = {width = 240, height = 160},
  minimap = {x = 280, y = 40, radius = 30},
  goal = {x = 220, y = 80},
}

local SIGHT = 24
local walls = {{70, 40, 160, 45}, {155, 40, 160, 120}, {70, 115, 160, 120}, {190, 20, 196, 90}}
local player = {x = 20.5, y = 80.5}

---@param x number
---@param y number
---@return boolean
local function is_wall(x, y)
  x, y = math.floor(x), math.floor(y)
  for _, wall in ipairs(walls) do
    if x >= wall[1] and x <= wall[3] and y >= wall[2] and y <= wall[4] then return true end
  end
  return x < 2 or y < 2 or x >= game.level.width - 2 or y >= game.level.height - 2
end

---@param x integer
---@param y integer
---@return integer r, integer g, integer b
function game.getColorRGB(x, y)
  local dx, dy = x - game.minimap.x, y - game.minimap.y
  local noise = (x * 7 + y * 13) % 9
  if dx * dx + dy * dy > SIGHT * SIGHT then return 90 + noise, 90 + noise, 100 + noise end
  if is_wall(player.x + dx, player.y + dy) then return 20 + noise, 16 + noise, 12 end
  return 200 + noise, 180 + noise, 140
end

--- Where the player is in the level, as the game shows it beside the minimap.
---@return number x, number y
function game.position()
  return player.x, player.y
end

--- Pushes the stick for one frame. The player moves about a pixel, and drifts.
---@param dx number
---@param dy number
function game.push(dx, dy)
  player.x, player.y = player.x + dx - dy * 0.1, player.y + dy + dx * 0.1
  assert(not is_wall(player.x, player.y), "the player walked into a wall")
end

return game
