# Gives waygrid::waygrid, the shared library where one was built, and waygrid::static.
include("${CMAKE_CURRENT_LIST_DIR}/waygrid-targets.cmake")

if(NOT TARGET waygrid::waygrid)
  add_library(waygrid::waygrid INTERFACE IMPORTED)
  set_target_properties(waygrid::waygrid PROPERTIES INTERFACE_LINK_LIBRARIES waygrid::static)
endif()
