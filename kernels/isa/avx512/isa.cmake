if(SIGHTLANE_AVX512)
    sightlane_instruction_set(avx512 ARCHITECTURE X64 FUSES
        OPTIONS -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mfma -mpopcnt
        MSVC_OPTIONS /arch:AVX512)
endif()
