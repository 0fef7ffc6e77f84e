option(SIGHTLANE_QUICK_TEST_BUILD "Compile test code, never the library, with little optimisation" OFF)
if(SIGHTLANE_QUICK_TEST_BUILD AND NOT MSVC)
    add_compile_options($<$<CONFIG:Release,MinSizeRel>:-O1>)
endif()

if(EMSCRIPTEN)
    # The stack keeps Emscripten's default size, and every change of its pointer is checked. Optimising a linked
    # test program takes longer than running it.
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions -sSTACK_OVERFLOW_CHECK=2 -sALLOW_MEMORY_GROWTH -sNODERAWFS -O1)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/googletest.cmake)
find_package(Threads REQUIRED)

add_library(sightlane_test_support STATIC
    support/batch.cpp
    support/counting_allocator.cpp
    support/draw.cpp
    support/executors.cpp
    support/float_mode.cpp
    support/guarded.cpp
    support/harness.cpp
    support/heap.cpp
    support/judge.cpp
    support/kernel_table.cpp
    support/main.cpp
    support/oracle_tests.cpp
    support/oracle_values.cpp
    support/pair_walls.cpp
    support/random.cpp
    support/sight.cpp
    support/tracking_calls.cpp
    support/tracking_game.cpp
    support/tracking_model.cpp
    support/wall_oracle.cpp
    support/wall_scenes.cpp
    support/world.cpp
    support/world_draw.cpp
    support/world_edges.cpp
    support/world_recipe.cpp
)
target_include_directories(sightlane_test_support PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(sightlane_test_support PUBLIC sightlane::sightlane GTest::gtest Threads::Threads)
sightlane_warnings(sightlane_test_support)
# It replaces operator new, in just the programs that ask for the count.
set_property(SOURCE support/heap.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# It includes windows.h, whose macros would reach the files joined after it.
if(WIN32)
    set_property(SOURCE support/guarded.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endif()

function(sightlane_test_options target)
    target_link_libraries(${target} PRIVATE sightlane_test_support)
    sightlane_warnings(${target})
    # A sanitised test takes longer to optimise than to run. The heavy loops are in the support library.
    if(SIGHTLANE_QUICK_TEST_BUILD AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# One GoogleTest program, run as one CTest test: an emulator takes longer to start than most tests to run. With
# SHARDS it is that many, which CTest can run side by side.
function(sightlane_add_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" SHARDS "")
    add_executable(${target} ${tests_UNPARSED_ARGUMENTS})
    sightlane_test_options(${target})
    set(names ${target})
    if(tests_SHARDS GREATER 1)
        set(names "")
        math(EXPR last "${tests_SHARDS} - 1")
        foreach(shard RANGE ${last})
            list(APPEND names ${target}_${shard})
            add_test(NAME ${target}_${shard} COMMAND ${target})
            set_tests_properties(${target}_${shard} PROPERTIES
                ENVIRONMENT "GTEST_TOTAL_SHARDS=${tests_SHARDS};GTEST_SHARD_INDEX=${shard}")
        endforeach()
    else()
        add_test(NAME ${target} COMMAND ${target})
    endif()
    set_tests_properties(${names} PROPERTIES FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()

# Adds the calling folder's tests to sightlane_tests. They compile as one unit, the target sightlane_tests_FOLDER.
function(sightlane_add_test_folder)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    add_library(sightlane_tests_${folder} OBJECT ${ARGN})
    sightlane_test_options(sightlane_tests_${folder})
    target_sources(sightlane_tests PRIVATE $<TARGET_OBJECTS:sightlane_tests_${folder}>)
endfunction()

# Tests differ much in length, so the cores end together only if there are many more shards than cores. An emulator
# would translate the program again for each, and under Emscripten each would run every test.
if(CMAKE_CROSSCOMPILING)
    sightlane_add_tests(sightlane_tests)
else()
    sightlane_add_tests(sightlane_tests SHARDS 16)
endif()
add_subdirectory(core)
add_subdirectory(batch)
add_subdirectory(walls)
add_subdirectory(fog)
add_subdirectory(outline)
add_subdirectory(search)
add_subdirectory(queries)
add_subdirectory(tracking)

# The hashes stand alone, so that checking one more compiler or flag costs little more than the library.
sightlane_add_tests(sightlane_golden
    golden/casts_golden_test.cpp
    golden/copies_golden_test.cpp
    golden/fog_golden_test.cpp
    golden/grids_test.cpp
    golden/kernels_golden_test.cpp
    golden/outline_golden_test.cpp
    golden/perception_test.cpp
    golden/shapes_golden_test.cpp
    golden/sums_test.cpp
    golden/tracking_test.cpp
    golden/tree_golden_test.cpp
    golden/words_golden_test.cpp
)

# For an emulator that has no operating system to load shared libraries.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(sightlane_golden_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:sightlane_golden>)
    target_link_libraries(sightlane_golden_static PRIVATE sightlane_test_support)
    target_link_options(sightlane_golden_static PRIVATE -static -no-pie)
endif()

add_subdirectory(c_api)
add_subdirectory(fuzz)
if(NOT EMSCRIPTEN)
    add_subdirectory(threads)
endif()
