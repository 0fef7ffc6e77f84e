#include "kernels/lanes/compiler.hpp"

#if defined(SIGHTLANE_X64)
#define SIGHTLANE_LANES_AVX2
#define SIGHTLANE_FAST
#include "kernels/make_fast_table.hpp"

constinit const sightlane::kernels::FastTable sightlane::kernels::avx2_fast_table = fast_table;
#endif
