sightlane_instruction_set(avx2 ARCHITECTURE X64 FUSES
    OPTIONS -mavx2 -mpopcnt
    FUSED_OPTIONS -mfma
    MSVC_OPTIONS /arch:AVX2)
