# An example that draws includes this file and links sightlane_example_svg.
include_guard(GLOBAL)

add_library(sightlane_example_svg STATIC ${CMAKE_CURRENT_LIST_DIR}/svg.cpp)
target_include_directories(sightlane_example_svg PUBLIC ${CMAKE_CURRENT_LIST_DIR})
sightlane_warnings(sightlane_example_svg)
