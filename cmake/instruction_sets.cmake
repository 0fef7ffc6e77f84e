# Gives each back end's file its instruction set. Every file is always compiled, and is empty on another
# architecture, so that one command line can serve both halves of an Apple universal binary.
include(CheckCXXSourceCompiles)

function(sightlane_backend_options backend)
    sightlane_source_options(${PROJECT_SOURCE_DIR}/kernels/backends/${backend}.cpp ${ARGN})
endfunction()

function(sightlane_x86_backend backend msvc_arch)
    set(options ${ARGN})
    if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
        set(options /arch:${msvc_arch})
    elseif(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        list(TRANSFORM options PREPEND "-Xarch_x86_64;")
    elseif(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC spills AVX registers with aligned moves to a Windows stack that it has not aligned.
        list(APPEND options -Wa,-muse-unaligned-vector-move)
    endif()
    sightlane_backend_options(${backend} ${options})
endfunction()

# Unoptimised builds emit some of xsimd's inline functions, and the linker keeps one copy of each for the whole
# program. With the namespace renamed in each file, no file runs a copy built for another instruction set, or
# from the engine's own version of xsimd.
foreach(source IN LISTS kernel_sources)
    cmake_path(GET source STEM backend)
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS xsimd=sightlane_xsimd_${backend})
endforeach()

# CMAKE_SYSTEM_PROCESSOR names the host under several generators, so ask the compiler.
check_cxx_source_compiles("
    #if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
    #error
    #endif
    int main() {}" SIGHTLANE_TARGETS_X86_64)

if(SIGHTLANE_TARGETS_X86_64 OR (APPLE AND "x86_64" IN_LIST CMAKE_OSX_ARCHITECTURES))
    set(avx512_options -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mfma -mpopcnt)
    sightlane_x86_backend(avx2 AVX2 -mavx2 -mpopcnt)
    sightlane_x86_backend(avx2_fast AVX2 -mavx2 -mpopcnt -mfma)
    sightlane_x86_backend(avx512 AVX512 ${avx512_options})
    sightlane_x86_backend(avx512_fast AVX512 ${avx512_options})
endif()

# The scalar back end is the yardstick for the others, so it stays one lane wide. MSVC has no such switch.
if(NOT MSVC)
    sightlane_backend_options(scalar -fno-tree-vectorize -fno-tree-slp-vectorize)
elseif(NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    sightlane_backend_options(scalar /clang:-fno-vectorize /clang:-fno-slp-vectorize)
endif()
