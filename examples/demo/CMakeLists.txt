find_package(CLI11 2 CONFIG QUIET)
include(../common/levels.cmake)
if(NOT CLI11_FOUND OR NOT TARGET sightlane_example_levels)
    message(STATUS "The demo is skipped: it needs CLI11 (libcli11-dev) and ICU (libicu-dev)")
    return()
endif()

include(../common/svg.cmake)

add_library(sightlane_demo STATIC
    crowd.cpp demo.cpp options.cpp picture.cpp race.cpp rows.cpp scenery.cpp table.cpp text.cpp town.cpp tracks.cpp)
target_link_libraries(sightlane_demo PUBLIC sightlane_example_levels sightlane_example_svg PRIVATE CLI11::CLI11)
sightlane_warnings(sightlane_demo)
# Optimising CLI11 would take longer than all the rest of the demo's own code.
set_source_files_properties(options.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_executable(example_demo main.cpp)
target_link_libraries(example_demo PRIVATE sightlane_demo)
sightlane_warnings(example_demo)

if(SIGHTLANE_BUILD_TESTS)
    sightlane_add_tests(demo_tests demo_test.cpp tracks_test.cpp)
    target_link_libraries(demo_tests PRIVATE sightlane_demo)
endif()
