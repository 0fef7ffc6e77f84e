# The project's warnings, for every target it builds. Contraction is off too: a test or an example that
# computes its own inputs must get the same bits on Arm, where compilers fuse a * b + c by default.
function(sightlane_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${SIGHTLANE_WERROR}>:/WX>
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
            $<$<BOOL:${SIGHTLANE_WERROR}>:-Werror> -ffp-contract=off)
    endif()
    # On Arm, GCC prints a note about an ABI change in GCC 10 for each small struct of floats.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        target_compile_options(${target} PRIVATE -Wno-psabi)
    endif()
endfunction()
