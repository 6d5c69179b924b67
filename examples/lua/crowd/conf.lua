---@param settings table
function love.conf(settings)
  settings.window.title = "waygrid: a crowd follows a field"
  settings.window.width, settings.window.height = 960, 600
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end
