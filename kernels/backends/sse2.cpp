#include "kernels/lanes/compiler.hpp"

#if defined(SIGHTLANE_X64)
#define SIGHTLANE_LANES_SSE2
#include "kernels/make_table.hpp"

constinit const sightlane::kernels::Table sightlane::kernels::sse2_table = table;
#endif
