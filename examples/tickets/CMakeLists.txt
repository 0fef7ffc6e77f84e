add_executable(example_tickets main.cpp)
target_link_libraries(example_tickets PRIVATE sightlane::sightlane)
sightlane_warnings(example_tickets)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_tickets COMMAND example_tickets)
    set_tests_properties(example_tickets PROPERTIES
        PASS_REGULAR_EXPRESSION "^frame 2: gained\r?\nframe 6: lost\r?\nframe 11: gained\r?\n$")
endif()
