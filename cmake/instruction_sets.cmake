# Compiles the kernels once for each instruction set. They are targets of their own so that xsimd reaches
# neither src/ nor the installed package.
include(CheckCXXSourceCompiles)

# CMAKE_SYSTEM_PROCESSOR names the host under several generators, so ask the compiler. An Apple build may be
# universal, or choose its architectures late: it takes every instruction set, each flagged for its own half.
function(sightlane_targets_architecture result architecture)
    list(LENGTH CMAKE_OSX_ARCHITECTURES apple_architectures)
    if(APPLE AND (XCODE OR apple_architectures GREATER 1) AND NOT architecture STREQUAL "WASM")
        set(${result} ON PARENT_SCOPE)
        return()
    endif()
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_cxx_source_compiles("
        #include \"${PROJECT_SOURCE_DIR}/kernels/isa/compiler.hpp\"
        int main() { return SIGHTLANE_${architecture}; }"
        SIGHTLANE_TARGETS_${architecture})
    set(${result} ${SIGHTLANE_TARGETS_${architecture}} PARENT_SCOPE)
endfunction()

# Adds the objects of some files under kernels/ to the library.
function(sightlane_kernel_objects name)
    set(target sightlane_kernels_${name})
    add_library(${target} OBJECT ${ARGN})
    sightlane_library_flags(${target})
    target_link_libraries(${target} PRIVATE sightlane_xsimd)
    # Unoptimised builds emit some of xsimd's inline functions, and the linker keeps one copy of each for the
    # whole program. With the namespace renamed, no file runs a copy built for another instruction set, or from
    # the engine's own version of xsimd.
    target_compile_definitions(${target} PRIVATE xsimd=sightlane_xsimd_${name})
    target_sources(sightlane PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# Called by kernels/isa/NAME/isa.cmake.
#   ARCHITECTURE      X64, ARM64 or WASM; without it the instruction set runs anywhere
#   FUSES             its lanes have fused multiply-add, for the fused tables
#   OPTIONS           for GCC and Clang; FUSED_OPTIONS are added for the fused tables
#   MSVC_OPTIONS      for MSVC; clang-cl takes CLANG_CL_OPTIONS if there are any, and else Clang's
function(sightlane_instruction_set name)
    cmake_parse_arguments(PARSE_ARGV 1 isa FUSES ARCHITECTURE "OPTIONS;FUSED_OPTIONS;MSVC_OPTIONS;CLANG_CL_OPTIONS")
    set(fits 1)
    if(isa_ARCHITECTURE)
        sightlane_targets_architecture(targeted ${isa_ARCHITECTURE})
        if(NOT targeted)
            return()
        endif()
        set(fits SIGHTLANE_${isa_ARCHITECTURE})
    endif()

    if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
        set(isa_OPTIONS ${isa_MSVC_OPTIONS})
        set(isa_FUSED_OPTIONS "")
    elseif(MSVC AND isa_CLANG_CL_OPTIONS)
        set(isa_OPTIONS ${isa_CLANG_CL_OPTIONS})
    elseif(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND isa_ARCHITECTURE STREQUAL "X64")
        list(TRANSFORM isa_OPTIONS PREPEND "SHELL:-Xarch_x86_64 ")
        list(TRANSFORM isa_FUSED_OPTIONS PREPEND "SHELL:-Xarch_x86_64 ")
    elseif(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND isa_OPTIONS MATCHES "-mavx")
        # GCC spills AVX registers with aligned moves to a Windows stack that it has not aligned.
        list(APPEND isa_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()

    sightlane_kernel_objects(${name} ${exact_tables})
    sightlane_kernel_objects(${name}_fused ${fused_tables})
    foreach(target sightlane_kernels_${name} sightlane_kernels_${name}_fused)
        target_include_directories(${target} BEFORE PRIVATE kernels/isa/${name})
        target_compile_definitions(${target} PRIVATE SIGHTLANE_ISA=${name} SIGHTLANE_ISA_FITS=${fits})
        target_compile_options(${target} PRIVATE ${isa_OPTIONS})
    endforeach()
    target_compile_definitions(sightlane_kernels_${name}_fused PRIVATE $<$<BOOL:${isa_FUSES}>:SIGHTLANE_FUSED>)
    target_compile_options(sightlane_kernels_${name}_fused PRIVATE ${isa_FUSED_OPTIONS})
endfunction()

sightlane_kernel_objects(cpu kernels/isa/cpu.cpp)
include(kernels/isa/scalar/isa.cmake)
include(kernels/isa/sse2/isa.cmake)
include(kernels/isa/avx2/isa.cmake)
include(kernels/isa/avx512/isa.cmake)
include(kernels/isa/neon/isa.cmake)
include(kernels/isa/wasm/isa.cmake)

# These have loops of a few instructions, which run at half the speed where they straddle a cache line. A unity
# build goes without, since the flag would pad every other kernel's loops too.
if(SIGHTLANE_TARGETS_X64 AND NOT MSVC AND NOT APPLE)
    set_property(SOURCE kernels/batch/arithmetic.cpp kernels/batch/geometry.cpp kernels/selection/selection_table.cpp
        APPEND PROPERTY COMPILE_OPTIONS -falign-loops=64)
endif()
