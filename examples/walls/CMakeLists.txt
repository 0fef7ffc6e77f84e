include(../common/svg.cmake)
add_executable(example_walls main.cpp rules_picture.cpp)
target_link_libraries(example_walls PRIVATE sightlane::sightlane sightlane_example_svg)
sightlane_warnings(example_walls)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_walls COMMAND example_walls walls.svg)
    add_test(NAME walls_picture COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol
        walls.svg ${PROJECT_SOURCE_DIR}/docs/walls.svg)
    set_tests_properties(example_walls PROPERTIES FIXTURES_SETUP walls_svg)
    set_tests_properties(walls_picture PROPERTIES FIXTURES_REQUIRED walls_svg)
endif()
