#include "src/search/wrap.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace sightlane::search {
namespace {

/// How unevenly the multiples of `step` fall on a ring of `size` places: the largest term of the ratio's
/// continued fraction after the first. The golden ratio's are all 1.
std::uint32_t unevenness(std::uint32_t size, std::uint32_t step) {
    std::uint32_t worst = 1;
    std::uint32_t a = step;
    for (std::uint32_t b = size % step; b != 0; a = std::exchange(b, a % b))
        worst = std::max(worst, a / b);
    return std::max(worst, a);
}

/// The most even stride of at least `least`, and not much more.
std::uint32_t even_stride(std::uint32_t size, double least, std::uint32_t inner_stride) {
    const auto first = static_cast<std::uint32_t>(least < size ? least : size);
    const std::uint32_t tries = std::min(first / 8 + 2, 24U);
    std::uint32_t best = first;
    std::uint32_t least_uneven = ~0U;
    for (std::uint32_t stride = first; stride < first + tries && stride < size; ++stride)
        if (const std::uint32_t uneven = unevenness(size, stride) + unevenness(stride, inner_stride);
            uneven < least_uneven) {
            least_uneven = uneven;
            best = stride;
        }
    return best;
}

} // namespace

void wrap_cells(const AxisExtent* axes, int count, std::uint32_t budget, kernels::Grid& grid) noexcept {
    assert(count <= 3 && std::has_single_bit(budget));
    // How many cells along each axis pass before the table repeats.
    double periods[3] = {1, 1, 1};
    const auto cells = [&] { return periods[0] * periods[1] * periods[2]; };
    for (int i = 0; i < count; ++i)
        periods[i] = axes[i].whole < budget ? static_cast<std::uint32_t>(axes[i].whole) + 2.0 : 2.0 * budget;
    const bool fits = cells() <= budget;
    for (int i = 0; i < count && !fits; ++i)
        if (const double roomy = 2 * axes[i].occupied + 8; roomy < periods[i])
            periods[i] = roomy;
    // The longest gives way, so that long ranges fit in every direction.
    while (cells() > budget) {
        int longest = 0;
        for (int i = 1; i < count; ++i)
            if (periods[i] * axes[i].cell_size > periods[longest] * axes[longest].cell_size)
                longest = i;
        periods[longest] *= 0.85;
    }

    grid.cell_count = std::bit_ceil(static_cast<std::uint32_t>(cells()));
    assert(grid.cell_count <= budget);
    std::uint32_t stride = 1;
    for (int i = 0; i < count; ++i) {
        grid.axes[grid.order[i]].stride = stride;
        if (i + 1 < count)
            stride = fits ? static_cast<std::uint32_t>(stride * periods[i])
                          : even_stride(grid.cell_count, stride * periods[i], stride);
    }
}

} // namespace sightlane::search
