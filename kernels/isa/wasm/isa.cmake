if(SIGHTLANE_WASM_SIMD)
    sightlane_instruction_set(wasm ARCHITECTURE WASM OPTIONS -msimd128)
endif()
