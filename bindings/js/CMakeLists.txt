# The npm package's two modules. Each takes the kernels of one back end, and leaves the other's tables null, so neither
# needs a build of its own. The package sets that back end as it loads, and has no call that changes it.
add_library(sightlane_js_glue OBJECT EXCLUDE_FROM_ALL module.cpp)
target_include_directories(sightlane_js_glue PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sightlane_js_glue PRIVATE sightlane::sightlane)
sightlane_warnings(sightlane_js_glue)

function(sightlane_js_module name backend)
    set(target sightlane_js_${backend})
    add_executable(${target} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:sightlane_js_glue> $<TARGET_OBJECTS:sightlane>
        $<TARGET_OBJECTS:sightlane_kernels_cpu> $<TARGET_OBJECTS:sightlane_kernels_${backend}>
        $<TARGET_OBJECTS:sightlane_kernels_${backend}_fused>)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
    # The code is optimised as it is compiled; doing so again in the link is slow, and gzips no smaller.
    target_link_options(${target} PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB
        -sSTACK_SIZE=1MB -sASSERTIONS=0 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
        -sEXPORTED_FUNCTIONS=@${exports} LINKER:--unresolved-symbols=ignore-all,--strip-all,--stack-first)
endfunction()

sightlane_js_module(sightlane wasm)
sightlane_js_module(sightlane-scalar scalar)
