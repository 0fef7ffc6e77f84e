#include "src/occlusion/tree_splitter.hpp"

#include "kernels/occlusion/tree_table.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::occlusion {
namespace {

/// A stretch is cut into at most this many steps. The search then narrows to the two beside the best cut.
constexpr std::uint32_t most_steps = 16;

constexpr std::uint32_t least_for_radix_sort = 48;

/// The cut that sets the outsize walls apart lies along no axis.
constexpr int by_size = -1;

constexpr double no_cost_yet = std::numeric_limits<double>::infinity();

/// Rises with the value.
std::uint32_t sort_key(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    return bits ^ ((0U - (bits >> 31)) | 0x80000000U);
}

/// Keys, with the wall of each.
struct Keyed {
    std::uint32_t* keys;
    std::uint32_t* walls;
};

void insertion_sort(Keyed items, std::uint32_t count) {
    for (std::uint32_t i = 1; i < count; ++i)
        for (std::uint32_t at = i; at > 0 && items.keys[at] < items.keys[at - 1]; --at) {
            std::swap(items.keys[at], items.keys[at - 1]);
            std::swap(items.walls[at], items.walls[at - 1]);
        }
}

/// Returns whichever of the two holds the result.
Keyed radix_sort(Keyed items, Keyed spare, std::uint32_t count) {
    std::uint32_t places[4][256] = {};
    for (std::uint32_t i = 0; i < count; ++i)
        for (int byte = 0; byte < 4; ++byte)
            ++places[byte][items.keys[i] >> 8 * byte & 0xff];
    for (int byte = 0; byte < 4; ++byte) {
        if (places[byte][items.keys[0] >> 8 * byte & 0xff] == count)
            continue;
        std::uint32_t next = 0;
        for (std::uint32_t& place : places[byte])
            next += std::exchange(place, next);
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t place = places[byte][items.keys[i] >> 8 * byte & 0xff]++;
            spare.keys[place] = items.keys[i];
            spare.walls[place] = items.walls[i];
        }
        std::swap(items, spare);
    }
    return items;
}

/// The leaves that a ray can expect to visit on the two sides. The last term is too small to matter, except
/// that among equal cuts, as of identical walls, it picks the most even.
template <int D>
SIGHTLANE_INLINE double cost_of(const Bounds<D>& left, std::uint32_t left_count, const Bounds<D>& right,
                                std::uint32_t right_count) {
    const auto leaves = [](std::uint32_t walls) {
        return (walls + kernels::tree_width - 1) / kernels::tree_width;
    };
    const double visits = left.exposure() * leaves(left_count) + right.exposure() * leaves(right_count);
    return (visits + 0x1p-400) * (1 + 0x1p-40 * std::max(left_count, right_count));
}

} // namespace

/// Where in a part's order to look for a cut, and the bounds of the part's walls on either side of there.
template <int D>
struct Splitter<D>::Stretch {
    Bounds<D> before, after;
    std::uint32_t begin, end;
};

template <int D>
struct Splitter<D>::Cut {
    double cost = no_cost_yet;
    int axis = 0;
    std::uint32_t at = 0;
    Bounds<D> left = {}, right = {};
    Stretch around = {};
};

template <int D>
bool Splitter<D>::start(const Walls<D>& walls, Part<D>& whole) noexcept {
    count_ = walls.count;
    if (!bounds_.reserve(count_) || !words_.reserve(std::size_t{D + 3} * count_) ||
        !goes_left_.reserve(count_))
        return false;
    whole = {Bounds<D>::empty(), 0, count_};
    for (std::uint32_t wall = 0; wall < count_; ++wall) {
        bounds_[wall] = Bounds<D>::of(walls, wall);
        whole.bounds.join(bounds_[wall]);
    }
    for (int axis = 0; axis < D; ++axis)
        sort_along(axis);
    return true;
}

template <int D>
void Splitter<D>::sort_along(int axis) noexcept {
    const std::size_t count = count_;
    const Keyed items{spare(), order(axis)};
    for (std::uint32_t wall = 0; wall < count; ++wall) {
        items.keys[wall] = sort_key(bounds_[wall].centre(axis));
        items.walls[wall] = wall;
    }
    if (count < least_for_radix_sort)
        return insertion_sort(items, count_);
    const Keyed sorted = radix_sort(items, {spare() + count, spare() + 2 * count}, count_);
    if (sorted.walls != items.walls)
        std::copy_n(sorted.walls, count, items.walls);
}

template <int D>
SIGHTLANE_INLINE Bounds<D> Splitter<D>::bounds_of(int axis, std::uint32_t begin,
                                                  std::uint32_t end) const noexcept {
    const std::uint32_t* const walls = order(axis);
    Bounds<D> bounds = Bounds<D>::empty();
    for (std::uint32_t i = begin; i < end; ++i)
        bounds.join(bounds_[walls[i]]);
    return bounds;
}

/// Steps are powers of two, so a narrower search tries the wider one's cut again.
template <int D>
void Splitter<D>::try_cuts(const Part<D>& part, int axis, const Stretch& stretch, Cut& best) const noexcept {
    const std::uint32_t length = stretch.end - stretch.begin;
    const int step_bits = std::countr_zero(std::bit_ceil((length + most_steps - 1) / most_steps));
    const std::uint32_t steps = ((length - 1) >> step_bits) + 1;
    const auto place = [&](std::uint32_t step) {
        return std::min(stretch.begin + (step << step_bits), stretch.end);
    };

    Bounds<D> left[most_steps + 1];
    Bounds<D> right[most_steps + 1];
    Bounds<D> passed = left[0] = stretch.before;
    for (std::uint32_t step = 0; step < steps; ++step) {
        right[step] = bounds_of(axis, place(step), place(step + 1));
        passed.join(right[step]);
        left[step + 1] = passed;
    }
    passed = right[steps] = stretch.after;

    double least = best.cost;
    std::uint32_t chosen = 0;
    for (std::uint32_t step = steps - 1; step > 0; --step) {
        passed.join(right[step]);
        right[step] = passed;
        const double cost = cost_of(left[step], place(step) - part.begin, passed, part.end - place(step));
        chosen = cost < least ? step : chosen;
        least = cost < least ? cost : least;
    }
    if (chosen != 0)
        best = {least,         axis,
                place(chosen), left[chosen],
                right[chosen], {left[chosen - 1], right[chosen + 1], place(chosen - 1), place(chosen + 1)}};
}

/// A long wall among short ones would swell every box on its way down, on whichever side of a cut it fell.
/// This leaves the outsize walls marked as going left.
template <int D>
void Splitter<D>::try_outsize(const Part<D>& part, Cut& best) const noexcept {
    const double most_girth = part.bounds.girth() / 4;
    const std::uint32_t* const walls = order(0);
    Bounds<D> outsize = Bounds<D>::empty();
    Bounds<D> others = outsize;
    std::uint32_t count = 0;
    for (std::uint32_t i = part.begin; i < part.end; ++i) {
        const Bounds<D>& bounds = bounds_[walls[i]];
        const bool is_outsize = bounds.girth() > most_girth;
        goes_left_[walls[i]] = is_outsize;
        count += is_outsize;
        if (is_outsize)
            outsize.join(bounds);
        else
            others.join(bounds);
    }
    if (count == 0 || count == part.size())
        return;
    const double cost = cost_of(outsize, count, others, part.size() - count);
    if (cost < best.cost)
        best = {cost, by_size, part.begin + count, outsize, others, {}};
}

template <int D>
void Splitter<D>::partition(const Part<D>& part, int axis) noexcept {
    const std::uint8_t* const goes_left = goes_left_.data();
    std::uint32_t* left = order(axis) + part.begin;
    std::uint32_t* right = spare();
    const std::uint32_t* const end = order(axis) + part.end;
    for (const std::uint32_t* next = left; next != end; ++next) {
        const std::uint32_t wall = *next;
        const std::size_t to_left = goes_left[wall];
        *left = *right = wall;
        left += to_left;
        right += 1 - to_left;
    }
    std::copy(spare(), right, left);
}

template <int D>
Part<D> Splitter<D>::split(Part<D>& part, bool evenly) noexcept {
    assert(part.size() >= 4);
    Cut best;
    for (int axis = 0; axis < D; ++axis) {
        const std::uint32_t begin = evenly ? part.begin + part.size() / 2 - 1 : part.begin;
        const std::uint32_t end = evenly ? begin + 2 : part.end;
        try_cuts(part, axis, {bounds_of(axis, part.begin, begin), bounds_of(axis, end, part.end), begin, end},
                 best);
    }
    while (best.around.end - best.around.begin > 2) {
        const Cut wider = std::exchange(best, {});
        try_cuts(part, wider.axis, wider.around, best);
    }
    if (!evenly && part.size() > 4 * kernels::tree_width)
        try_outsize(part, best);
    assert(best.at > part.begin && best.at < part.end);

    if (best.axis != by_size) {
        const std::uint32_t* const walls = order(best.axis);
        std::uint8_t* const goes_left = goes_left_.data();
        for (std::uint32_t i = part.begin, end = part.end; i < end; ++i)
            goes_left[walls[i]] = i < best.at;
    }
    for (int axis = 0; axis < D; ++axis)
        if (axis != best.axis)
            partition(part, axis);

    const Part<D> right{best.right, best.at, part.end};
    part = {best.left, part.begin, best.at};
    return right;
}

template class Splitter<2>;
template class Splitter<3>;

} // namespace sightlane::occlusion
