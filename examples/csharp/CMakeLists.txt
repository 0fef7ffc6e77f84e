include(${PROJECT_SOURCE_DIR}/cmake/mono.cmake)
if(NOT SIGHTLANE_HAS_CSHARP)
    message(STATUS "Skipping the csharp example: it needs Mono's mcs, SIGHTLANE_BUILD_SHARED and a native build")
    return()
endif()

add_executable(example_csharp_twin twin.cpp)
target_link_libraries(example_csharp_twin PRIVATE sightlane::sightlane)
sightlane_warnings(example_csharp_twin)

sightlane_csharp_program(example_csharp_game Game.cs Program.cs)
add_custom_target(run_example_csharp
    COMMAND ${SIGHTLANE_MONO} example_csharp_game.exe $<TARGET_FILE:example_csharp_twin> USES_TERMINAL VERBATIM)
add_dependencies(run_example_csharp example_csharp_game example_csharp_twin)
