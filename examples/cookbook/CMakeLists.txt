add_executable(example_cookbook main.cpp report.cpp)
target_link_libraries(example_cookbook PRIVATE sightlane::sightlane)
sightlane_warnings(example_cookbook)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_cookbook COMMAND example_cookbook)
endif()
