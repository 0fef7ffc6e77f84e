find_package(benchmark REQUIRED)
include(families.cmake)

add_family(perception BASELINE perception.cpp pair_checks.cpp)
add_peer(perception peers/grid.cpp)
add_header_peer(perception nanoflann nanoflann.hpp peers/nanoflann.cpp)
find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
    target_link_libraries(bench_perception PUBLIC TBB::tbb)
    target_compile_definitions(bench_perception PRIVATE SIGHTLANE_BENCH_TBB)
else()
    list(APPEND missing oneTBB)
endif()

include(walls.cmake)

add_family(small_games BASELINE small_games.cpp)
add_peer(small_games peers/guard_loop.cpp)

add_family(tracking BASELINE tracking.cpp tracking_frames.cpp tracking_limits.cpp peers/map_tracker.cpp)
# Without FMA, so that its meters reach the threshold in the same frame.
add_peer(tracking peers/map_tracker.cpp -ffp-contract=off)

foreach(family small_games tracking)
    target_link_libraries(bench_${family} PUBLIC sightlane_example_levels)
    if(SIGHTLANE_BENCH_BASELINE)
        target_sources(bench_${family}_baseline PRIVATE ../examples/common/tile_levels.cpp)
        target_include_directories(bench_${family}_baseline PRIVATE ../examples/common)
    endif()
endforeach()

add_family(sums BASELINE sums.cpp peers/plain_sums.cpp)
add_peer(sums peers/plain_sums.cpp)

add_family(cliffs BASELINE cliffs.cpp)

add_family(rts rts.cpp ../examples/rts/frame.cpp ../examples/rts/world.cpp)
target_include_directories(bench_rts PRIVATE ../examples)
target_link_libraries(bench_rts PUBLIC sightlane_example_levels)
add_peer(rts peers/plain_frame.cpp -fno-math-errno)

add_family(kernels BASELINE kernels.cpp kernel_data.cpp kernel_peer_runs.cpp kernel_trials.cpp peers/limits.cpp)
add_peer(kernels peers/limits.cpp)
add_header_peer(kernels GLM glm/glm.hpp peers/glm.cpp)
add_peer(kernels peers/autovec.cpp -ffast-math)
# GCC 12 takes the undefined operand of its own AVX-512 intrinsics for a mistake.
set(undefined_operand $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
add_header_peer(kernels Eigen Eigen/Core peers/eigen.cpp ${undefined_operand})
add_header_peer(kernels Highway hwy/contrib/math/math-inl.h peers/highway.cpp ${undefined_operand})
find_program(SIGHTLANE_ISPC ispc)
if(SIGHTLANE_ISPC)
    set(ispc_source ${CMAKE_CURRENT_SOURCE_DIR}/peers/kernels.ispc)
    add_custom_command(OUTPUT ispc_kernels.o
        COMMAND ${SIGHTLANE_ISPC} -O3 --target=host --opt=fast-math --pic --woff ${ispc_source} -o ispc_kernels.o
        DEPENDS ${ispc_source} VERBATIM)
    add_library(bench_ispc STATIC ${CMAKE_CURRENT_BINARY_DIR}/ispc_kernels.o)
    set_target_properties(bench_ispc PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(bench_kernels PUBLIC bench_ispc)
    add_peer(kernels peers/ispc.cpp)
else()
    list(APPEND missing ISPC)
endif()

list(JOIN missing ", " missing)
if(missing)
    message(STATUS "The benchmark goes without: ${missing}")
endif()
set_property(SOURCE harness/machine.cpp PROPERTY COMPILE_DEFINITIONS
    "SIGHTLANE_BENCH_MISSING=\"${missing}\""
    "SIGHTLANE_BENCH_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG> build\"")
