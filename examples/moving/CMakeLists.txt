add_executable(example_moving main.cpp)
target_link_libraries(example_moving PRIVATE sightlane::sightlane)
sightlane_warnings(example_moving)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_moving COMMAND example_moving)
endif()
