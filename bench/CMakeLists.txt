include(CheckCXXCompilerFlag)
find_package(benchmark REQUIRED)

# Each file here adds its own rows (see Registration in harness/rows.hpp), so a new one needs no edit below.
file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp harness/*.cpp)
add_executable(sightlane_bench ${bench_sources})
target_include_directories(sightlane_bench PRIVATE .)
target_link_libraries(sightlane_bench PRIVATE sightlane::sightlane benchmark::benchmark)
sightlane_warnings(sightlane_bench)

# Peers get their best shot: FMA, which sightlane_warnings turns off, and vectors past the default of 256 bits.
set(peer_flags "")
foreach(flag -O3 -march=native -ffp-contract=fast -mprefer-vector-width=512)
    string(MAKE_C_IDENTIFIER "sightlane_has${flag}" supported)
    check_cxx_compiler_flag(${flag} ${supported})
    if(${supported})
        list(APPEND peer_flags ${flag})
    endif()
endforeach()

# Flags go on the source file, so -ffast-math never reaches the linker, where it would turn on flush-to-zero.
function(add_peer source)
    target_sources(sightlane_bench PRIVATE peers/${source})
    set_property(SOURCE peers/${source} PROPERTY COMPILE_OPTIONS ${peer_flags} ${ARGN})
endfunction()

set(missing "")
macro(add_header_peer name header source)
    find_path(SIGHTLANE_${name}_DIR ${header} PATH_SUFFIXES eigen3)
    if(SIGHTLANE_${name}_DIR)
        target_include_directories(sightlane_bench SYSTEM PRIVATE ${SIGHTLANE_${name}_DIR})
        add_peer(${source} ${ARGN})
    else()
        list(APPEND missing ${name})
    endif()
endmacro()

add_header_peer(GLM glm/glm.hpp glm.cpp)
add_peer(autovec.cpp -ffast-math)
# GCC 12 takes the undefined operand of its own AVX-512 intrinsics for a mistake.
set(undefined_operand $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
add_header_peer(Eigen Eigen/Core eigen.cpp ${undefined_operand})
add_header_peer(Highway hwy/contrib/math/math-inl.h highway.cpp ${undefined_operand})

find_program(SIGHTLANE_ISPC ispc)
if(SIGHTLANE_ISPC)
    set(ispc_source ${CMAKE_CURRENT_SOURCE_DIR}/peers/kernels.ispc)
    add_custom_command(OUTPUT ispc_kernels.o
        COMMAND ${SIGHTLANE_ISPC} -O3 --target=host --opt=fast-math --pic --woff ${ispc_source} -o ispc_kernels.o
        DEPENDS ${ispc_source} VERBATIM)
    target_sources(sightlane_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/ispc_kernels.o)
    add_peer(ispc.cpp)
else()
    list(APPEND missing ISPC)
endif()

add_peer(limits.cpp)
add_header_peer(nanoflann nanoflann.hpp nanoflann.cpp)
add_peer(grid.cpp)
# Without FMA, so that its meters reach the threshold in the same frame.
add_peer(map_tracker.cpp -ffp-contract=off)

find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
    target_link_libraries(sightlane_bench PRIVATE TBB::tbb)
    set_property(SOURCE perception.cpp PROPERTY COMPILE_DEFINITIONS SIGHTLANE_BENCH_TBB)
else()
    list(APPEND missing oneTBB)
endif()

# The port bounds are found again whenever the library changes.
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
find_program(SIGHTLANE_LLVM_MCA llvm-mca)
if(SIGHTLANE_LLVM_MCA AND Python3_FOUND AND SIGHTLANE_TARGETS_X86_64 AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(sightlane_trace tools/trace.cpp kernel_data.cpp)
    target_include_directories(sightlane_trace PRIVATE .)
    target_link_libraries(sightlane_trace PRIVATE sightlane::sightlane -no-pie)
    sightlane_warnings(sightlane_trace)
    add_custom_command(OUTPUT ports.tsv
        COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tools/ports.py --mca ${SIGHTLANE_LLVM_MCA}
            --trace $<TARGET_FILE:sightlane_trace> --output ports.tsv
        DEPENDS sightlane_trace tools/ports.py VERBATIM)
    target_sources(sightlane_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/ports.tsv)
else()
    list(APPEND missing "port bounds (llvm-mca and Python, on x86-64 Linux)")
endif()

list(JOIN missing ", " missing)
if(missing)
    message(STATUS "The benchmark goes without: ${missing}")
endif()
set_property(SOURCE harness/machine.cpp PROPERTY COMPILE_DEFINITIONS
    "SIGHTLANE_BENCH_MISSING=\"${missing}\""
    "SIGHTLANE_BENCH_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG> build\"")
set_property(SOURCE kernel_trials.cpp PROPERTY COMPILE_DEFINITIONS
    "SIGHTLANE_BENCH_PORTS=\"${CMAKE_CURRENT_BINARY_DIR}/ports.tsv\"")
