// The part of the lane layer that moves bits about: transposes, scattered loads and bit counts.
// moves/scalar.hpp says what each one means.
#pragma once

#if defined(SIGHTLANE_LANES_SSE2)
#include "kernels/lanes/moves/sse2.hpp"
#elif defined(SIGHTLANE_LANES_AVX2)
#include "kernels/lanes/moves/avx2.hpp"
#elif defined(SIGHTLANE_LANES_AVX512)
#include "kernels/lanes/moves/avx512.hpp"
#elif defined(SIGHTLANE_LANES_NEON)
#include "kernels/lanes/moves/neon.hpp"
#else
#define SIGHTLANE_MOVES_SCALAR
#include "kernels/lanes/moves/scalar.hpp"
#endif

#if !defined(SIGHTLANE_MOVES_SCALAR)
#include "kernels/lanes/moves/wide.hpp"
#endif
