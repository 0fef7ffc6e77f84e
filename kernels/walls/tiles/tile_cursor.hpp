// Places in a word of tiles, and the bits that follow them.
#pragma once

#include "kernels/math/lookups.hpp"

namespace sightlane::kernels {
namespace {

/// A cursor is a place in a word, from 0 to below 128, in fixed point. Its whole part lies in a float's
/// exponent, so without its fraction it is the float -2^place. As an integer, that has all the bits from the
/// place on. So a mask needs no shift by lanes, which SSE2 lacks.
constexpr int cursor_bits = 23;
constexpr std::uint32_t cursor_zero = 0xbf800000U, cursor_column = 1U << cursor_bits;
constexpr float cursor_unit = cursor_column;

/// These take a number of `cursor_unit`s, and stop at 31.
SIGHTLANE_INLINE Int cursor_step(Float units) { return truncate(min(units, 31 * cursor_unit)); }
SIGHTLANE_INLINE Int cursor_at(Float units) { return cursor_step(units) + cursor_zero; }

SIGHTLANE_INLINE Bool is_past_word(Int cursor) { return as_float(cursor) <= -0x1p31F; }
SIGHTLANE_INLINE Int held_in_word(Int cursor) { return as_bits(max(as_float(cursor), -0x1p31F)); }

/// The top bit is always set.
SIGHTLANE_INLINE Int bits_from(Int cursor) { return truncate_negative(as_float(cursor & 0xff800000U)); }

/// For a place that is not negative.
SIGHTLANE_INLINE Int bits_from(Float place) { return bits_from(cursor_at(place * cursor_unit)); }

} // namespace
} // namespace sightlane::kernels
