-- What Lua 5.1 to 5.4 and LuaJIT have in common.
std = "min"
max_line_length = 100
exclude_files = {"build", "node_modules"}

files["tests/lua/*_spec.lua"] = {std = "+busted"}
files["tests/lua/love"] = {std = "luajit+love"}
files["examples/lua/crowd"] = {std = "luajit+love"}

-- Declarations, whose functions have no bodies and whose annotations cannot be wrapped.
files["bindings/lua/types"] = {unused = false, max_comment_line_length = false}
