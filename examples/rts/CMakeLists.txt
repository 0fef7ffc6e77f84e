find_package(CLI11 2 CONFIG QUIET)
include(../common/levels.cmake)
if(NOT CLI11_FOUND OR NOT TARGET sightlane_example_levels)
    message(STATUS "The rts example is skipped: it needs CLI11 (libcli11-dev) and ICU (libicu-dev)")
    return()
endif()

include(../common/svg.cmake)

add_library(sightlane_rts STATIC frame.cpp picture.cpp world.cpp)
target_link_libraries(sightlane_rts PUBLIC sightlane_example_levels sightlane_example_svg)
sightlane_warnings(sightlane_rts)

add_executable(example_rts main.cpp)
target_link_libraries(example_rts PRIVATE sightlane_rts CLI11::CLI11)
sightlane_warnings(example_rts)

if(SIGHTLANE_BUILD_TESTS)
    sightlane_add_tests(rts_tests rts_test.cpp)
    target_link_libraries(rts_tests PRIVATE sightlane_rts)
endif()
