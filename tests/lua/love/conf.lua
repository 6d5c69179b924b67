-- Headless, unless WAYGRID_SCREENSHOT names a file to save the last frame in.
function love.conf(settings)
  dofile("examples/lua/crowd/conf.lua")
  love.conf(settings)
  local visible = os.getenv("WAYGRID_SCREENSHOT") ~= nil
  settings.modules.window, settings.modules.graphics = visible, visible
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
