add_executable(example_walls main.cpp)
target_link_libraries(example_walls PRIVATE sightlane::sightlane)
sightlane_warnings(example_walls)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_walls COMMAND example_walls)
endif()
