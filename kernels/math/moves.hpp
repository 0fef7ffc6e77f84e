// The part of the lane layer that moves bits about: transposes, scattered loads and bit counts.
// kernels/isa/scalar/moves.hpp says what each one means.
#pragma once

#include "kernels/math/words.hpp"

#if SIGHTLANE_ISA_FITS
#include <moves.hpp>
#else
#include "kernels/isa/scalar/moves.hpp"
#endif
