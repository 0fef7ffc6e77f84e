# The benchmark's harness, and the functions that add a family of rows and its peers to it.
include(CheckCXXCompilerFlag)
find_package(CLI11 2 CONFIG REQUIRED)

set(SIGHTLANE_BENCH_BASELINE "" CACHE PATH "Another checkout, already built, to time in the same run")

# One object for each file, so that a change to one family compiles nothing else.
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_INCLUDE_CURRENT_DIR ON)
set(missing "")

# The sources that any family may use, and that a baseline therefore needs too.
set(shared_sources scenes.cpp)

add_library(bench_harness OBJECT
    harness/machine.cpp harness/main.cpp harness/measure.cpp harness/options.cpp harness/registry.cpp
    harness/report.cpp ${shared_sources})
target_link_libraries(bench_harness PUBLIC sightlane::sightlane benchmark::benchmark PRIVATE CLI11::CLI11)
sightlane_warnings(bench_harness)
add_executable(sightlane_bench)
target_link_libraries(sightlane_bench PRIVATE bench_harness)

if(SIGHTLANE_BENCH_BASELINE)
    set(checkout ${SIGHTLANE_BENCH_BASELINE})
    find_library(archive libsightlane.a PATHS ${checkout}/build/release ${checkout}/build NO_DEFAULT_PATH NO_CACHE)
    if(NOT archive)
        message(FATAL_ERROR "SIGHTLANE_BENCH_BASELINE: ${checkout} has no build/release/libsightlane.a. "
            "Run ./dev bench --list there to build it.")
    endif()
    add_library(bench_baseline STATIC ${shared_sources})
    target_compile_definitions(bench_baseline PUBLIC SIGHTLANE_BENCH_BASELINE)
    target_compile_options(bench_baseline PUBLIC -fPIC -fvisibility=hidden -fvisibility-inlines-hidden)
    target_include_directories(bench_baseline PUBLIC ${checkout}/include)
    target_link_libraries(bench_baseline PUBLIC ${archive})
    sightlane_warnings(bench_baseline)
endif()

# A family's rows, compiled again for the baseline. A shared library that hides its symbols keeps the two copies of
# Sightlane apart, so neither needs another name. It hands its tables over as it is loaded.
function(add_baseline family)
    set(target bench_${family}_baseline)
    add_library(${target} SHARED ${ARGN})
    target_link_libraries(${target} PRIVATE bench_baseline)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic INTERFACE LINKER:--no-as-needed)
    sightlane_warnings(${target})
    foreach(program sightlane_bench sightlane_bench_${family})
        target_link_libraries(${program} PRIVATE ${target})
    endforeach()
endfunction()

# add_family(NAME [BASELINE] SOURCE...) makes the objects bench_NAME, for sightlane_bench and for a program of their
# own, sightlane_bench_NAME. BASELINE says that the sources also build against an earlier commit; they keep newer
# calls inside #ifndef SIGHTLANE_BENCH_BASELINE.
function(add_family family)
    cmake_parse_arguments(PARSE_ARGV 1 family BASELINE "" "")
    add_library(bench_${family} OBJECT ${family_UNPARSED_ARGUMENTS})
    target_link_libraries(bench_${family} PUBLIC sightlane::sightlane)
    sightlane_warnings(bench_${family})
    target_link_libraries(sightlane_bench PRIVATE bench_${family})
    add_executable(sightlane_bench_${family} EXCLUDE_FROM_ALL)
    target_link_libraries(sightlane_bench_${family} PRIVATE bench_harness bench_${family})
    if(family_BASELINE AND SIGHTLANE_BENCH_BASELINE)
        add_baseline(${family} ${family_UNPARSED_ARGUMENTS})
    endif()
endfunction()

# Peers get their best shot: FMA, which sightlane_warnings turns off, and vectors past the default of 256 bits.
set(peer_flags "")
foreach(flag -O3 -march=native -ffp-contract=fast -mprefer-vector-width=512)
    string(MAKE_C_IDENTIFIER "sightlane_has${flag}" supported)
    check_cxx_compiler_flag(${flag} ${supported})
    if(${supported})
        list(APPEND peer_flags ${flag})
    endif()
endforeach()

# add_peer(FAMILY SOURCE [FLAG...]). Flags go on the source file, so -ffast-math never reaches the linker, where it
# would turn on flush-to-zero.
function(add_peer family source)
    target_sources(bench_${family} PRIVATE ${source})
    set_property(SOURCE ${source} PROPERTY COMPILE_OPTIONS ${peer_flags} ${ARGN})
endfunction()

# A peer that is left out, and named, if its header is not installed.
macro(add_header_peer family name header source)
    find_path(SIGHTLANE_${name}_DIR ${header} PATH_SUFFIXES eigen3)
    if(SIGHTLANE_${name}_DIR)
        add_peer(${family} ${source} ${ARGN})
        target_include_directories(bench_${family} SYSTEM PRIVATE ${SIGHTLANE_${name}_DIR})
    else()
        list(APPEND missing ${name})
    endif()
endmacro()
