#include "kernels/lanes/compiler.hpp"

#if defined(SIGHTLANE_X64)
#define SIGHTLANE_LANES_AVX512
#include "kernels/make_table.hpp"

constinit const sightlane::kernels::Table sightlane::kernels::avx512_table = table;
#endif
