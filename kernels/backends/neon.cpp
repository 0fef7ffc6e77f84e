#include "kernels/lanes/compiler.hpp"

#if defined(SIGHTLANE_ARM64)
#define SIGHTLANE_LANES_NEON
#include "kernels/make_table.hpp"

constinit const sightlane::kernels::Table sightlane::kernels::neon_table = table;
#endif
