# A user's project: with WAYGRID_SOURCES it embeds waygrid, and otherwise it finds the installed one.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES C CXX)

if(WAYGRID_SOURCES)
  add_subdirectory(${WAYGRID_SOURCES} waygrid)
else()
  find_package(waygrid 0.1 REQUIRED)
endif()

add_executable(route_c route.c)
target_link_libraries(route_c PRIVATE waygrid::waygrid)
add_executable(route_cpp route.cpp)
target_link_libraries(route_cpp PRIVATE waygrid::waygrid)
add_executable(route_static route.c)
target_link_libraries(route_static PRIVATE waygrid::static)
