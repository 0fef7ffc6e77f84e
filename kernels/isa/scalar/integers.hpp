// What one lane does more quickly than kernels/math/integers.hpp, which says what each one means.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int bits_at_least(Int n) {
    const auto index = static_cast<std::int32_t>(n.raw);
    return static_cast<std::uint32_t>(~std::uint64_t{0} << lesser(greater(index, 0), 32));
}

SIGHTLANE_INLINE Int lowest_bit(Int bits) { return lowest_word_bit(bits.raw | std::uint64_t{1} << 32); }

} // namespace
} // namespace sightlane::kernels
