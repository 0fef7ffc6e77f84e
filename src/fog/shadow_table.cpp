#include "src/fog/shadow_table.hpp"

#include <algorithm>

namespace sightlane::fog {
namespace {

using kernels::fog_window;

static_assert(2 * fog_window <= 128);

/// The first and last tile of row `y >= b` that wall (a, b) hides; fog_table.hpp has the rule. This near,
/// it is the same to take h = 1/2 and count both ends in.
std::pair<int, int> hidden_by(int a, int b, int y) noexcept {
    const int first = y == b ? a + 1 : std::max(a, ((2 * a - 1) * y + 2 * b) / (2 * b + 1));
    const int last = b == 0 ? fog_window : (2 * a + 1) * y / (2 * b - 1);
    return {first, std::min(last, fog_window - 1)};
}

/// Fills one wall's windows in a table that starts clear.
void draw_shadow(std::uint32_t* shadows, int a, int b) noexcept {
    for (int y = b; y < fog_window; ++y) {
        const auto [first, last] = hidden_by(a, b, y);
        for (int quadrant = 0; quadrant < kernels::quadrant_count && first <= last; ++quadrant) {
            const auto bit = [&](int x) { return (quadrant & 1) != 0 ? fog_window - 1 - x : x; };
            const auto row = [&](int from_viewer) {
                return (quadrant & 2) != 0 ? fog_window - 1 - from_viewer : from_viewer;
            };
            shadows[quadrant * kernels::shadow_quadrant_words + row(b) * kernels::shadow_row_words +
                    bit(a) * fog_window + row(y)] = ((2U << (last - first)) - 1)
                                                    << std::min(bit(first), bit(last));
        }
    }
}

} // namespace

bool ShadowTable::draw_once() noexcept {
    constexpr std::size_t words =
        kernels::quadrant_count * kernels::shadow_quadrant_words + kernels::max_lanes;
    if (words_.capacity() != 0)
        return true;
    if (!words_.grow(words))
        return false;
    std::fill_n(words_.data(), words, 0U);
    for (int b = 0; b < fog_window; ++b)
        for (int a = 0; a < fog_window; ++a)
            draw_shadow(words_.data(), a, b);
    return true;
}

} // namespace sightlane::fog
