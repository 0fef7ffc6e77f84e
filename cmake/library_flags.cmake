# The flags that make the library's results the same whatever the surrounding build asks for.

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    # /fp:precise stopped contracting in Visual Studio 2022.
    if(MSVC_VERSION LESS 1930)
        message(FATAL_ERROR "Sightlane needs Visual Studio 2022 or newer: older ones fuse multiplies and adds.")
    endif()
    set(sightlane_exact_options /fp:precise /GL- /utf-8 /FIkernels/isa/compiler.hpp)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang|IntelLLVM")
    # -fno-fast-math warns if contraction is "fast" when it is read, and may switch it to "on": hence "off" on
    # both sides. It does not undo the flush-to-zero assumption of -Ofast.
    set(sightlane_exact_options -ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno
        -fdenormal-fp-math=ieee -fno-lto)
    if(MSVC)
        list(TRANSFORM sightlane_exact_options PREPEND /clang:)
    endif()
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(sightlane_exact_options -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
else()
    message(FATAL_ERROR "Sightlane does not know how to make ${CMAKE_CXX_COMPILER_ID} keep float arithmetic "
        "exact. Use GCC, Clang or MSVC, or add its flags to ${CMAKE_CURRENT_LIST_FILE}.")
endif()

# Applies to the sources that the target has now. Link-time optimisation is off because it would inline our
# arithmetic into code built with other float flags, and move AVX code out from behind the CPU check.
function(sightlane_library_flags target)
    sightlane_warnings(${target})
    # First, since a parent project may hand down a folder with a src/ of its own.
    target_include_directories(${target} BEFORE PRIVATE . include)
    target_compile_definitions(${target} PRIVATE $<$<NOT:$<BOOL:${SIGHTLANE_AVX512}>>:SIGHTLANE_NO_AVX512>
        $<$<NOT:$<BOOL:${SIGHTLANE_WASM_SIMD}>>:SIGHTLANE_NO_WASM_SIMD>)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        UNITY_BUILD OFF
        INTERPROCEDURAL_OPTIMIZATION OFF)
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
        string(TOUPPER ${config} config)
        set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
    endforeach()
    get_target_property(sources ${target} SOURCES)
    # Options on a source file come last on its command line, after everything a parent project can add, and
    # CMake does not de-duplicate them.
    set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS ${sightlane_exact_options})
endfunction()
