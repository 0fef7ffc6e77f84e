# A folder NAME defines the program example_NAME, or a target run_example_NAME when there is more to running it.
# It skips itself when a package in its packages.txt is missing; `./dev example NAME` installs those.
add_subdirectory(c)
add_subdirectory(cookbook)
add_subdirectory(csharp)
add_subdirectory(demo)
add_subdirectory(ecs)
add_subdirectory(mesh)
add_subdirectory(readme)
add_subdirectory(stealth)
add_subdirectory(tickets)
add_subdirectory(walls)

if(SIGHTLANE_BUILD_TESTS)
    include(common/levels.cmake)
    sightlane_add_tests(level_tests common/levels_test.cpp)
    target_link_libraries(level_tests PRIVATE sightlane_example_levels)
    if(TARGET sightlane_example_obj)
        target_link_libraries(level_tests PRIVATE sightlane_example_obj)
        target_compile_definitions(level_tests PRIVATE SIGHTLANE_EXAMPLE_OBJ)
    endif()
endif()

# Adds the test code_in_PAGE: every C++ block of a page of the manual is code from one of these examples' files.
function(sightlane_check_page page)
    cmake_path(GET page STEM name)
    if(SIGHTLANE_BUILD_TESTS)
        add_test(NAME code_in_${name} COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/${page} "-DSOURCES=${ARGN}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/common/check_code_blocks.cmake)
    endif()
endfunction()

sightlane_check_page(README.md readme/main.cpp)
sightlane_check_page(docs/cookbook.md cookbook/main.cpp)
sightlane_check_page(docs/sums.md cookbook/main.cpp)
sightlane_check_page(docs/demo.md demo/crowd.cpp)
sightlane_check_page(docs/tracking.md stealth/main.cpp tickets/main.cpp)
sightlane_check_page(docs/walls.md walls/main.cpp stealth/level.cpp)
