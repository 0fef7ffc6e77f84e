find_package(box2d 2.4 CONFIG QUIET)
if(NOT box2d_FOUND)
    message(STATUS "The stealth example is skipped: it needs Box2D 2.4 (libbox2d-dev)")
    return()
endif()

include(../common/svg.cmake)
add_executable(example_stealth main.cpp level.cpp film.cpp)
target_link_libraries(example_stealth PRIVATE sightlane::sightlane sightlane_example_svg box2d::box2d)
sightlane_warnings(example_stealth)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_stealth COMMAND example_stealth)
endif()
