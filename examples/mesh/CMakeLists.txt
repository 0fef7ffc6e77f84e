find_package(CLI11 2 CONFIG QUIET)
include(../common/levels.cmake)
if(NOT TARGET sightlane_example_mesh_file OR NOT CLI11_FOUND)
    message(STATUS "The mesh example is skipped: it needs Assimp (libassimp-dev), "
        "nlohmann/json (nlohmann-json3-dev), ICU (libicu-dev) and CLI11 (libcli11-dev)")
    return()
endif()

add_executable(example_mesh arena.cpp main.cpp plan.cpp referee.cpp skirmish.cpp skirmish_picture.cpp)
target_include_directories(example_mesh PRIVATE ../demo)
target_link_libraries(example_mesh PRIVATE sightlane_demo sightlane_example_mesh_file CLI11::CLI11)
sightlane_warnings(example_mesh)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_mesh COMMAND example_mesh ${CMAKE_CURRENT_SOURCE_DIR}/two_floors.obj)
    # With a pass expression, CTest ignores the exit code.
    set_tests_properties(example_mesh PROPERTIES PASS_REGULAR_EXPRESSION "The walls and floors hide [1-9]"
        FAIL_REGULAR_EXPRESSION "mesh: ")
    add_test(NAME example_mesh_units COMMAND example_mesh ${CMAKE_CURRENT_SOURCE_DIR}/two_floors.obj --z-up --units cm)
    set_tests_properties(example_mesh_units PROPERTIES PASS_REGULAR_EXPRESSION "0.14 by 0.04 m, and 0.14 m high.*no floor")
    add_test(NAME example_mesh_outputs COMMAND example_mesh --skirmish-svg ./new.svg --svg new.svg)
    set_tests_properties(example_mesh_outputs PROPERTIES PASS_REGULAR_EXPRESSION "^mesh: --skirmish-svg would overwrite")
endif()
