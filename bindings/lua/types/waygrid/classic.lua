---@meta waygrid.classic

---@class waygrid.classic
local classic = {}

--- A shortest route over `grid[y][x]`, by four neighbours, counted from 1. Only 0 is open.
---@param sx integer
---@param sy integer
---@param gx integer
---@param gy integer
---@param grid any[][]
---@return {x: integer, y: integer}[]?
function classic.aStar(sx, sy, gx, gy, grid) end

---@param a [integer, integer]
---@param b [integer, integer]
---@return [integer, integer, integer, integer] rect left, top, right, bottom
function classic.A_rect(a, b) end

--- 14 for each diagonal step and 10 for each straight one, walls ignored.
---@param a [integer, integer]
---@param b [integer, integer]
---@return integer
function classic.A_cost(a, b) end

--- Reads the screen through the host's `keepScreen` and `getColorRGB`.
---@param t {rect: integer[], diff?: string[]}
---@param start [integer, integer]
---@param step? integer
---@return integer[][] rows 1 where a rule matches, else 0
---@return [integer, integer, integer] Qt the start's cell, and 0
---@return [integer, integer, integer] Zt the open cell farthest from it, and its cost
function classic.A_binarizeImage(t, start, step) end

--- Prints tables readably, a grid one row a line.
---@param ... any
function classic.ptable(...) end

--- Makes the five functions globals.
---@return waygrid.classic
function classic.install() end

return classic
