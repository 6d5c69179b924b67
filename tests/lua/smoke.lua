-- Checks an installed module, with no test framework. With the argument "png", PNG files must open;
-- with "no-png", the error must say what to install.
local classic = require "waygrid.classic"
local waygrid = require "waygrid"

assert(#classic.aStar(1, 1, 3, 1, {{0, 1, 0}, {0, 0, 0}}) == 5)
assert(#waygrid.grid{{0, 1, 0}, {0, 0, 0}}:path(1, 1, 3, 1, {diagonal = "never"}) == 5)
assert(#waygrid.grid{contents = "0,1,0\n0,0,0\n"}:path(0, 0, 2, 0) == 5)

local opened, message = pcall(waygrid.grid, {file = "tests/data/classic/screen.png"})
if ... == "png" then assert(opened, message) end
if ... == "no-png" then assert(not opened and message:find("libpng-dev", 1, true), message) end
print("waygrid " .. waygrid.version .. " works on " .. _VERSION)
