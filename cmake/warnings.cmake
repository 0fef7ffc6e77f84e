include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

cmake_push_check_state()
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_source_compiles("int main() { return __i386__; }" SIGHTLANE_TARGETS_X86)
cmake_pop_check_state()

# The project's warnings, for every target it builds, and plain float arithmetic: a test or an example that
# computes its own inputs must get the same bits on Arm, where compilers fuse a * b + c by default, and on
# 32-bit x86, where they use x87.
function(sightlane_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${SIGHTLANE_WERROR}>:/WX>
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
            $<$<BOOL:${SIGHTLANE_WERROR}>:-Werror> -ffp-contract=off
            $<$<BOOL:${SIGHTLANE_TARGETS_X86}>:-msse2 -mfpmath=sse>)
    endif()
    # Overriding a parent project's -ffast-math is the intent. Clang before 18 does not know the warning.
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang|IntelLLVM")
        target_compile_options(${target} PRIVATE -Wno-unknown-warning-option -Wno-overriding-option)
    endif()
    # On Arm, GCC prints a note about an old ABI change for each small struct of floats.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm")
        target_compile_options(${target} PRIVATE -Wno-psabi)
    endif()
endfunction()
