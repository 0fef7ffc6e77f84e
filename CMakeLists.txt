cmake_minimum_required(VERSION 3.21...3.31)

include(cmake/version.cmake)
project(sightlane
    VERSION ${sightlane_version}
    DESCRIPTION "SIMD batch kernels and perception for game AI"
    LANGUAGES CXX)

set(tests_by_default ${PROJECT_IS_TOP_LEVEL})
if(DEFINED BUILD_TESTING AND NOT BUILD_TESTING)
    set(tests_by_default OFF)
endif()

option(SIGHTLANE_AVX512 "Include the AVX-512 back end on x86-64" ON)
option(SIGHTLANE_WASM_SIMD "Include the SIMD128 back end on WebAssembly" ON)
option(SIGHTLANE_BUILD_TESTS "Build the tests (needs GoogleTest)" ${tests_by_default})
option(SIGHTLANE_BUILD_EXAMPLES "Build the examples whose packages are installed" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLANE_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(SIGHTLANE_BUILD_SHARED "Build sightlane_c, a shared library that exports the C API" OFF)
option(SIGHTLANE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLANE_FUZZ "Build the libFuzzer target (needs Clang)" OFF)
option(SIGHTLANE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and the scan needs clang-scan-deps, which many a Clang lacks.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# One tree then holds several builds, which install into one folder.
get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(multi_config AND NOT DEFINED CMAKE_DEBUG_POSTFIX)
    set(CMAKE_DEBUG_POSTFIX d)
endif()

include(cmake/warnings.cmake)
include(cmake/library_flags.cmake)
include(cmake/xsimd.cmake)
include(cmake/sources.cmake)

add_library(sightlane STATIC ${library_sources} ${c_api_sources})
add_library(sightlane::sightlane ALIAS sightlane)
target_compile_features(sightlane PUBLIC cxx_std_20)
target_include_directories(sightlane INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
sightlane_library_flags(sightlane)
include(cmake/instruction_sets.cmake)

# Every other target is compiled as one unit, in every build, so that the one way to compile them is the way CI checks.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(SIGHTLANE_BUILD_SHARED)
    include(cmake/shared_library.cmake)
endif()
if(SIGHTLANE_INSTALL)
    include(cmake/install.cmake)
endif()
if(SIGHTLANE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SIGHTLANE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(SIGHTLANE_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
