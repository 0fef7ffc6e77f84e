cmake_minimum_required(VERSION 3.21...3.31)

include(cmake/version.cmake)
project(sightlane
    VERSION ${sightlane_version}
    DESCRIPTION "SIMD batch kernels and perception for game AI"
    LANGUAGES CXX)

option(SIGHTLANE_AVX512 "Include the AVX-512 back end on x86-64" ON)
option(SIGHTLANE_BUILD_TESTS "Build the tests (needs GoogleTest)" ${PROJECT_IS_TOP_LEVEL})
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

include(cmake/warnings.cmake)
include(cmake/library_flags.cmake)
include(cmake/xsimd.cmake)

# The back ends are a target of their own so that xsimd reaches neither src/ nor the installed package.
file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/backends/*.cpp)
if(NOT SIGHTLANE_AVX512)
    list(FILTER kernel_sources EXCLUDE REGEX "/avx512[^/]*$")
endif()
add_library(sightlane_kernels OBJECT ${kernel_sources})
target_include_directories(sightlane_kernels BEFORE PRIVATE . include)
target_link_libraries(sightlane_kernels PRIVATE sightlane_xsimd)
sightlane_library_flags(sightlane_kernels)
include(cmake/instruction_sets.cmake)

# One object for each layer, which compiles about twice as fast as one for each file, and still lets the linker
# drop the layers that a program does not use. CMake's own unity build passes over files that have options.
add_library(sightlane STATIC)
foreach(layer src src/perception src/tracking src/c_api)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
    list(JOIN sources "" includes)
    file(CONFIGURE OUTPUT layers/${layer}.cpp CONTENT "${includes}")
    target_sources(sightlane PRIVATE ${PROJECT_BINARY_DIR}/layers/${layer}.cpp)
endforeach()
add_library(sightlane::sightlane ALIAS sightlane)
target_compile_features(sightlane PUBLIC cxx_std_20)
# First, since a parent project may hand down a folder with a src/ of its own.
target_include_directories(sightlane BEFORE PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_compile_definitions(sightlane PRIVATE $<$<NOT:$<BOOL:${SIGHTLANE_AVX512}>>:SIGHTLANE_NO_AVX512>)
sightlane_library_flags(sightlane)
target_sources(sightlane PRIVATE $<TARGET_OBJECTS:sightlane_kernels>)

# Every other target is joined too, in every build, so that the one way to compile them is the way CI checks.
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
