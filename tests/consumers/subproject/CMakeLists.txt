# A game that builds Sightlane itself, from SIGHTLANE_URL or through the project in TUTORIAL_FOLDER, and hands
# GAME_FLAGS down to it. PROGRAM_FLAGS follow them, on all but the library.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

add_compile_options(${GAME_FLAGS})

# Files of the game's own, on its include path, that share their names with the library's.
foreach(file src/geometry.cpp src/memory.hpp kernels/vec.hpp)
    file(CONFIGURE OUTPUT own/${file} CONTENT "#error The library took a file of the game's for its own.\n")
endforeach()
include_directories(${PROJECT_BINARY_DIR}/own)

if(SIGHTLANE_URL)
    include(FetchContent)
    FetchContent_Declare(sightlane GIT_REPOSITORY ${SIGHTLANE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(sightlane)
else()
    add_subdirectory(${TUTORIAL_FOLDER} tutorial)
    target_compile_options(guards PRIVATE ${PROGRAM_FLAGS})
endif()

foreach(program game strict_game)
    add_executable(${program} ../${program}.cpp)
    target_link_libraries(${program} PRIVATE sightlane::sightlane)
    target_compile_options(${program} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror ${PROGRAM_FLAGS})
endforeach()

if(SIGHTLANE_BUILD_TESTS)
    # The library keeps the game's flags. The test code must make the same inputs as ever, NaNs among them.
    foreach(target sightlane_googletest sightlane_test_support sightlane_golden)
        target_compile_options(${target} PRIVATE -fno-fast-math -fexceptions -frtti ${PROGRAM_FLAGS})
    endforeach()
    target_compile_options(sightlane_googletest PRIVATE -w)
    add_custom_target(golden COMMAND sightlane_golden)
endif()
