#include "src/occlusion/tree_splitter.hpp"

#include "src/core/backend.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::occlusion {
namespace {

/// A stretch is cut into at most this many steps. The search then narrows to the two beside the best cut.
constexpr std::uint32_t most_steps = 8;

constexpr std::uint32_t least_for_radix_sort = 48;

/// How much larger in girth than either of its walls a bundle may be.
constexpr double most_bundle_growth = 1.125;

/// The cut that sets the outsize walls apart lies along no axis.
constexpr int by_size = -1;

constexpr double no_cost_yet = std::numeric_limits<double>::infinity();

/// Rises with the value.
std::uint32_t sort_key(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    return bits ^ ((0U - (bits >> 31)) | 0x80000000U);
}

/// Keys, with the bundle of each.
struct Keyed {
    std::uint32_t* keys;
    Bundle* bundles;
};

void insertion_sort(Keyed items, std::uint32_t count) {
    for (std::uint32_t i = 1; i < count; ++i)
        for (std::uint32_t at = i; at > 0 && items.keys[at] < items.keys[at - 1]; --at) {
            std::swap(items.keys[at], items.keys[at - 1]);
            std::swap(items.bundles[at], items.bundles[at - 1]);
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
            spare.bundles[place] = items.bundles[i];
        }
        std::swap(items, spare);
    }
    return items;
}

/// The walls that a ray can expect to come near. Counting whole leaves would fill them better, but makes
/// looser boxes and slower rays. The last factor is too near 1 to matter, except that among equal cuts, as of
/// identical walls, it picks the most even.
template <int D>
SIGHTLANE_INLINE double cost_of(const WallLoad& left, const WallLoad& right) {
    const double walls = exposure_of<D>(left.box) * left.walls + exposure_of<D>(right.box) * right.walls;
    return (walls + 0x1p-400) * (1 + 0x1p-40 * std::max(left.walls, right.walls));
}

/// A power of two, so that a narrower search tries the wider one's cut again.
std::uint32_t step_for(std::uint32_t length) { return std::bit_ceil((length + most_steps - 1) / most_steps); }

} // namespace

/// Where in an order to look for a cut, and the rest of the part on either side of there.
template <int D>
struct Splitter<D>::Stretch {
    WallLoad before = {}, after = {};
    std::uint32_t begin = 0, end = 0;
};

template <int D>
struct Splitter<D>::Cut {
    double cost = no_cost_yet;
    int axis = 0;
    std::uint32_t at = 0;
    WallLoad left = {}, right = {};
    Stretch around;
};

template <int D>
bool Splitter<D>::start(const Walls<D>& walls, Part& whole) noexcept {
    const std::size_t most = walls.count;
    if (!boxes_.reserve(most) || !first_walls_.reserve(most + 1) || !words_.reserve((D + 3) * most) ||
        !goes_left_.reserve(most))
        return false;
    make_bundles(walls);
    for (int axis = 0; axis < D; ++axis)
        sort_along(axis);
    const WallLoad all = load_of(order(0), count_);
    whole = {all, 0, count_, girth_of<D>(all.box)};
    return true;
}

template <int D>
void Splitter<D>::make_bundles(const Walls<D>& walls) noexcept {
    std::uint32_t count = 0;
    double lone_girth = -1; // The last bundle's, while it has room.
    for (std::uint32_t wall = 0; wall < walls.count; ++wall) {
        const WallBox box = box_of(walls, wall);
        const double girth = girth_of<D>(box);
        if (lone_girth >= 0) {
            const WallBox both = joined(box, boxes_[count - 1]);
            if (girth_of<D>(both) <= most_bundle_growth * (girth < lone_girth ? girth : lone_girth)) {
                boxes_[count - 1] = both;
                lone_girth = -1;
                continue;
            }
        }
        boxes_[count] = box;
        first_walls_[count++] = wall;
        lone_girth = girth;
    }
    first_walls_[count] = walls.count;
    count_ = count;
}

template <int D>
void Splitter<D>::sort_along(int axis) noexcept {
    const std::size_t count = count_;
    const Keyed items{spare(), order(axis)};
    for (std::uint32_t i = 0; i < count; ++i) {
        items.keys[i] = sort_key(low_side(boxes_[i], axis) * 0.5F + high_side(boxes_[i], axis) * 0.5F);
        items.bundles[i] = i << 1 | (first_walls_[i + 1] - first_walls_[i] - 1);
    }
    if (count < least_for_radix_sort)
        return insertion_sort(items, count_);
    const Keyed sorted = radix_sort(items, {spare() + count, spare() + 2 * count}, count_);
    if (sorted.bundles != items.bundles)
        std::copy_n(sorted.bundles, count, items.bundles);
}

template <int D>
void Splitter<D>::sweep(const Bundle* bundles, std::uint32_t count, std::uint32_t step, WallLoad* left,
                        WallLoad* right) const noexcept {
    active(kernels::tree_tables)
        .template in<D>()
        .sweep_cuts({boxes_.data(), bundles, count, step, left, right});
}

template <int D>
WallLoad Splitter<D>::load_of(const Bundle* bundles, std::uint32_t count) const noexcept {
    WallLoad left[2] = {no_walls};
    WallLoad right[2] = {{}, no_walls};
    sweep(bundles, count, count, left, right);
    return right[0];
}

template <int D>
void Splitter<D>::try_cuts(int axis, const Stretch& stretch, std::uint32_t step, Cut& best) const noexcept {
    const std::uint32_t length = stretch.end - stretch.begin;
    const std::uint32_t steps = (length + step - 1) / step;
    assert(steps >= 2 && steps <= most_steps);
    WallLoad left[most_steps + 1];
    WallLoad right[most_steps + 1];
    left[0] = stretch.before;
    right[steps] = stretch.after;
    sweep(order(axis) + stretch.begin, length, step, left, right);

    double least = best.cost;
    std::uint32_t chosen = 0;
    for (std::uint32_t cut = 1; cut < steps; ++cut) {
        const double cost = cost_of<D>(left[cut], right[cut]);
        chosen = cost < least ? cut : chosen;
        least = cost < least ? cost : least;
    }
    const auto place = [&](std::uint32_t cut) { return std::min(stretch.begin + cut * step, stretch.end); };
    if (chosen != 0)
        best = {least,         axis,
                place(chosen), left[chosen],
                right[chosen], {left[chosen - 1], right[chosen + 1], place(chosen - 1), place(chosen + 1)}};
}

/// A long wall among short ones would swell every box on its way down, on whichever side of a cut it fell.
/// This leaves the part in `spare()`, with the outsize bundles first.
template <int D>
void Splitter<D>::try_outsize(Part& part, Cut& best) const noexcept {
    const double usual_girth = girth_of<D>(part.load.box) / 4;
    if (part.most_girth <= usual_girth)
        return;
    const std::uint32_t count = part.end - part.begin;
    Bundle* const by_girth = spare();
    std::uint32_t outsize = 0;
    double most_girth = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Bundle bundle = order(0)[part.begin + i];
        const double girth = girth_of<D>(boxes_[bundle >> 1]);
        most_girth = girth > most_girth ? girth : most_girth;
        by_girth[outsize] = by_girth[count - 1 - (i - outsize)] = bundle;
        outsize += girth > usual_girth ? 1 : 0;
    }
    part.most_girth = most_girth;
    if (outsize == 0 || outsize == count)
        return;
    const WallLoad left = load_of(by_girth, outsize);
    const WallLoad right = load_of(by_girth + outsize, count - outsize);
    if (const double cost = cost_of<D>(left, right); cost < best.cost)
        best = {cost, by_size, part.begin + outsize, left, right, {}};
}

template <int D>
void Splitter<D>::partition(const Part& part, int axis) noexcept {
    const std::uint8_t* const goes_left = goes_left_.data();
    Bundle* const bundles = order(axis) + part.begin;
    Bundle* const right = spare();
    const std::size_t count = part.end - part.begin;
    std::size_t lefts = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Bundle bundle = bundles[i];
        bundles[lefts] = right[i - lefts] = bundle;
        lefts += goes_left[bundle >> 1];
    }
    std::copy_n(right, count - lefts, bundles + lefts);
}

template <int D>
Part Splitter<D>::split(Part& part, bool evenly) noexcept {
    const std::uint32_t count = part.end - part.begin;
    assert(count >= 2);
    Cut best;
    for (int axis = 0; axis < D; ++axis)
        try_cuts(axis, {no_walls, no_walls, part.begin, part.end}, evenly ? (count + 1) / 2 : step_for(count),
                 best);
    while (!evenly && best.around.end - best.around.begin > 2) {
        const Stretch around = best.around;
        best.cost = no_cost_yet;
        try_cuts(best.axis, around, step_for(around.end - around.begin), best);
    }
    if (!evenly && part.load.walls > 4 * kernels::tree_width)
        try_outsize(part, best);
    assert(best.at > part.begin && best.at < part.end);

    const Bundle* const bundles = best.axis == by_size ? spare() : order(best.axis) + part.begin;
    std::uint8_t* const goes_left = goes_left_.data();
    for (std::uint32_t i = 0, lefts = best.at - part.begin; i < count; ++i)
        goes_left[bundles[i] >> 1] = i < lefts;
    for (int axis = 0; axis < D; ++axis)
        if (axis != best.axis)
            partition(part, axis);

    const Part right{best.right, best.at, part.end, part.most_girth};
    part = {best.left, part.begin, best.at, part.most_girth};
    return right;
}

template class Splitter<2>;
template class Splitter<3>;

} // namespace sightlane::occlusion
