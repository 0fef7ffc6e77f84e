#include "src/walls/tree/tree_splitter.hpp"

#include "src/core/backend.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::walls {
namespace {

/// A stretch is cut into at most this many steps. The search then narrows to the two beside the best cut,
/// unless that already makes two leaves.
constexpr std::uint32_t most_steps = 8;

constexpr std::uint32_t least_for_radix_sort = 48;
constexpr std::uint32_t least_for_outsize = 128;

/// The cut that sets the outsize walls apart lies along no axis.
constexpr int by_size = -1;

constexpr double no_cost_yet = std::numeric_limits<double>::infinity();

/// Rises with the value.
std::uint32_t sort_key(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    return bits ^ ((0U - (bits >> 31)) | 0x80000000U);
}

/// Keys, with the reference of each.
struct Keyed {
    std::uint32_t* keys;
    Reference* references;
};

void insertion_sort(Keyed items, std::uint32_t count) {
    for (std::uint32_t i = 1; i < count; ++i)
        for (std::uint32_t at = i; at > 0 && items.keys[at] < items.keys[at - 1]; --at) {
            std::swap(items.keys[at], items.keys[at - 1]);
            std::swap(items.references[at], items.references[at - 1]);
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
            spare.references[place] = items.references[i];
        }
        std::swap(items, spare);
    }
    return items;
}

/// The walls that a ray can expect to come near. Counting whole leaves would fill them better, but makes
/// looser boxes and slower rays. The last factor is too near 1 to matter, except that among equal cuts, as of
/// identical walls, it picks the most even.
template <int D>
SIGHTLANE_INLINE double cost_of(const WallBin& left, const WallBin& right) {
    const double walls = half_surface<D>(left.box) * left.walls + half_surface<D>(right.box) * right.walls;
    return (walls + 0x1p-400) * (1 + 0x1p-40 * std::max(left.walls, right.walls));
}

/// A power of two, so that a narrower search tries the wider one's cut again.
std::uint32_t step_for(std::uint32_t length) { return std::bit_ceil((length + most_steps - 1) / most_steps); }

} // namespace

/// Where in an order to look for a cut, and the rest of the cluster on either side of there.
template <int D>
struct Splitter<D>::Stretch {
    WallBin before = {}, after = {};
    std::uint32_t begin = 0, end = 0;
};

template <int D>
struct Splitter<D>::Cut {
    double cost = no_cost_yet;
    int axis = 0;
    std::uint32_t at = 0;
    WallBin left = {}, right = {};
    Stretch around;
};

template <int D>
bool Splitter<D>::start(const Walls<D>& walls, Cluster& whole) noexcept {
    if (!references_.make(walls) || !words_.reserve((D + 3) * std::size_t{references_.room()}) ||
        !goes_left_.reserve(references_.room()))
        return false;
    for (int axis = 0; axis < D; ++axis)
        sort_along(axis);
    const WallBin all = bin_of(order(0), references_.size());
    whole = {all, 0, references_.size(), extent_sum<D>(all.box)};
    return true;
}

template <int D>
void Splitter<D>::sort_along(int axis) noexcept {
    const std::uint32_t count = references_.size();
    const Keyed items{spare(), order(axis)};
    for (std::uint32_t i = 0; i < count; ++i) {
        const WallBox& box = references_.box(references_[i]);
        items.keys[i] = sort_key(low_side(box, axis) * 0.5F + high_side(box, axis) * 0.5F);
        items.references[i] = references_[i];
    }
    if (count < least_for_radix_sort)
        return insertion_sort(items, count);
    const Keyed sorted = radix_sort(items, {spare() + count, spare() + 2 * std::size_t{count}}, count);
    if (sorted.references != items.references)
        std::copy_n(sorted.references, count, items.references);
}

template <int D>
void Splitter<D>::sweep(const Reference* items, std::uint32_t count, std::uint32_t step, WallBin* left,
                        WallBin* right) const noexcept {
    active(kernels::tree_tables)
        .template in<D>()
        .sweep_cuts({references_.boxes(), items, count, step, left, right});
}

template <int D>
WallBin Splitter<D>::bin_of(const Reference* items, std::uint32_t count) const noexcept {
    WallBin left[2] = {no_walls};
    WallBin right[2] = {{}, no_walls};
    sweep(items, count, count, left, right);
    return right[0];
}

template <int D>
void Splitter<D>::try_cuts(int axis, const Stretch& stretch, std::uint32_t step, Cut& best) const noexcept {
    const std::uint32_t length = stretch.end - stretch.begin;
    const std::uint32_t steps = (length + step - 1) / step;
    assert(steps >= 2 && steps <= most_steps);
    WallBin left[most_steps + 1];
    WallBin right[most_steps + 1];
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
/// This leaves the cluster in `spare()`, with the outsize references first.
template <int D>
void Splitter<D>::try_outsize(Cluster& cluster, Cut& best) const noexcept {
    const double usual_sum = extent_sum<D>(cluster.bin.box) / 4;
    if (cluster.most_extent_sum <= usual_sum)
        return;
    const std::uint32_t count = cluster.end - cluster.begin;
    Reference* const outsize_first = spare();
    std::uint32_t outsize = 0;
    double most_extent_sum = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Reference reference = order(0)[cluster.begin + i];
        const double sum = extent_sum<D>(references_.box(reference));
        most_extent_sum = sum > most_extent_sum ? sum : most_extent_sum;
        outsize_first[outsize] = outsize_first[count - 1 - (i - outsize)] = reference;
        outsize += sum > usual_sum ? 1 : 0;
    }
    cluster.most_extent_sum = most_extent_sum;
    if (outsize == 0 || outsize == count)
        return;
    const WallBin left = bin_of(outsize_first, outsize);
    const WallBin right = bin_of(outsize_first + outsize, count - outsize);
    if (const double cost = cost_of<D>(left, right); cost < best.cost)
        best = {cost, by_size, cluster.begin + outsize, left, right, {}};
}

template <int D>
void Splitter<D>::partition(const Cluster& cluster, int axis) noexcept {
    const std::uint8_t* const goes_left = goes_left_.data();
    Reference* const items = order(axis) + cluster.begin;
    Reference* const right = spare();
    const std::size_t count = cluster.end - cluster.begin;
    std::size_t lefts = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Reference reference = items[i];
        items[lefts] = right[i - lefts] = reference;
        lefts += goes_left[reference >> 1];
    }
    std::copy_n(right, count - lefts, items + lefts);
}

template <int D>
Cluster Splitter<D>::split(Cluster& cluster, bool evenly) noexcept {
    const std::uint32_t count = cluster.end - cluster.begin;
    assert(count >= 2 && cluster.bin.walls > kernels::tree_width);
    Cut best;
    for (int axis = 0; axis < D; ++axis)
        try_cuts(axis, {no_walls, no_walls, cluster.begin, cluster.end},
                 evenly ? (count + 1) / 2 : step_for(count), best);
    const auto makes_leaves = [&] {
        return std::max(best.left.walls, best.right.walls) <= kernels::tree_width;
    };
    while (!evenly && !makes_leaves() && best.around.end - best.around.begin > 2) {
        const Stretch around = best.around;
        best.cost = no_cost_yet;
        try_cuts(best.axis, around, step_for(around.end - around.begin), best);
    }
    if (!evenly && cluster.bin.walls >= least_for_outsize)
        try_outsize(cluster, best);
    assert(best.at > cluster.begin && best.at < cluster.end);

    const Reference* const items = best.axis == by_size ? spare() : order(best.axis) + cluster.begin;
    if (makes_leaves()) {
        // Leaves are read from the first order alone.
        std::memmove(order(0) + cluster.begin, items, count * sizeof(Reference));
    } else {
        std::uint8_t* const goes_left = goes_left_.data();
        for (std::uint32_t i = 0, lefts = best.at - cluster.begin; i < count; ++i)
            goes_left[items[i] >> 1] = i < lefts;
        for (int axis = 0; axis < D; ++axis)
            if (axis != best.axis)
                partition(cluster, axis);
    }

    const Cluster right{best.right, best.at, cluster.end, cluster.most_extent_sum};
    cluster = {best.left, cluster.begin, best.at, cluster.most_extent_sum};
    return right;
}

template class Splitter<2>;
template class Splitter<3>;

} // namespace sightlane::walls
