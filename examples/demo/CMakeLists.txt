include(../common/levels.cmake)
include(../common/svg.cmake)

add_library(sightlane_demo STATIC
    crowd.cpp demo.cpp options.cpp picture.cpp race.cpp rows.cpp scenery.cpp table.cpp text.cpp town.cpp tracks.cpp)
target_link_libraries(sightlane_demo PUBLIC sightlane_example_levels sightlane_example_svg)
sightlane_warnings(sightlane_demo)

add_executable(example_demo main.cpp)
target_link_libraries(example_demo PRIVATE sightlane_demo)
sightlane_warnings(example_demo)

if(SIGHTLANE_BUILD_TESTS)
    sightlane_add_tests(demo_tests demo_test.cpp tracks_test.cpp)
    target_link_libraries(demo_tests PRIVATE sightlane_demo)
endif()
