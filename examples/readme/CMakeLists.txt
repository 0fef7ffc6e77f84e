add_executable(example_readme main.cpp)
target_link_libraries(example_readme PRIVATE sightlane::sightlane)
sightlane_warnings(example_readme)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_readme COMMAND example_readme)
    set_tests_properties(example_readme PROPERTIES PASS_REGULAR_EXPRESSION "^agent 0 sees agent 1\r?\n$")
endif()
