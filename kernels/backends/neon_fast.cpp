#include "kernels/lanes/compiler.hpp"

#if defined(SIGHTLANE_ARM64)
#define SIGHTLANE_LANES_NEON
#define SIGHTLANE_FAST
#include "kernels/make_fast_table.hpp"

constinit const sightlane::kernels::FastTable sightlane::kernels::neon_fast_table = fast_table;
#endif
