#include "kernels/lanes/compiler.hpp"

#if defined(SIGHTLANE_X64)
#define SIGHTLANE_LANES_AVX2
#include "kernels/make_table.hpp"

constinit const sightlane::kernels::Table sightlane::kernels::avx2_table = table;
#endif
