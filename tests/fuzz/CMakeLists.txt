if(NOT SIGHTLANE_FUZZ)
    return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "SIGHTLANE_FUZZ needs Clang's libFuzzer: configure with --preset fuzz.")
endif()

# Coverage comes from src/ alone: the kernels hardly branch, and tracing them would leave few runs a second.
target_compile_options(sightlane PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
target_link_options(sightlane INTERFACE -fsanitize=fuzzer-no-link)

# The support code without GoogleTest, whose `main` would replace libFuzzer's.
add_library(sightlane_fuzz_support STATIC
    ../support/executors.cpp
    ../support/pair_walls.cpp
    ../support/random.cpp
    ../support/sight.cpp
    ../support/wall_oracle.cpp
    ../support/wall_scenes.cpp
    ../support/tracking_calls.cpp
    ../support/tracking_model.cpp
    ../support/world.cpp
    ../support/world_draw.cpp
    ../support/world_edges.cpp
    ../support/world_recipe.cpp
)
target_include_directories(sightlane_fuzz_support PUBLIC .. ${PROJECT_SOURCE_DIR})
target_link_libraries(sightlane_fuzz_support PUBLIC sightlane::sightlane Threads::Threads)
sightlane_warnings(sightlane_fuzz_support)

# Building this runs every fuzzer briefly, from a fixed seed so that a failure repeats.
add_custom_target(run_fuzzers)

function(sightlane_add_fuzzer target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE sightlane_fuzz_support)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    sightlane_warnings(${target})
    add_custom_target(run_${target} USES_TERMINAL
        COMMAND ${target} -seed=1 -max_total_time=12 -verbosity=0 -print_final_stats=1)
    add_dependencies(run_fuzzers run_${target})
endfunction()

sightlane_add_fuzzer(sightlane_fuzz perception_fuzz.cpp)
sightlane_add_fuzzer(sightlane_tracking_fuzz tracking_fuzz.cpp)
sightlane_add_fuzzer(sightlane_load_fuzz load_fuzz.cpp)
sightlane_add_fuzzer(sightlane_tree_fuzz tree_fuzz.cpp)
sightlane_add_fuzzer(sightlane_grid_fuzz grid_fuzz.cpp)
sightlane_add_fuzzer(sightlane_shapes_fuzz shapes_fuzz.cpp)
