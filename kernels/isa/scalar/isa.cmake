# The yardstick for the others, so it stays one lane wide. MSVC has no such switch.
sightlane_instruction_set(scalar
    OPTIONS -fno-tree-vectorize -fno-tree-slp-vectorize
    CLANG_CL_OPTIONS /clang:-fno-vectorize /clang:-fno-slp-vectorize)
