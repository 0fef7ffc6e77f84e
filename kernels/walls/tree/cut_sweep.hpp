// The inner loop of building a tree: the boxes of the walls on each side of a row of cuts.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/walls/tree/tree_lanes.hpp"

namespace sightlane::kernels {
namespace {

/// A `WallBin` in registers.
class BinLanes {
public:
    SIGHTLANE_INLINE BinLanes(const WallBox& box, std::uint32_t walls) : walls_(walls) {
        for_each_column<vectors>([&](std::size_t i) { sides_[i] = load_eight(box.sides + i * lane_count); });
    }

    SIGHTLANE_INLINE void add(BinLanes more) {
        for_each_column<vectors>([&](std::size_t i) { sides_[i] = min(sides_[i], more.sides_[i]); });
        walls_ += more.walls_;
    }

    SIGHTLANE_INLINE void write(WallBin& to) const {
        for_each_column<vectors>(
            [&](std::size_t i) { store_eight(to.box.sides + i * lane_count, sides_[i]); });
        to.walls = walls_;
    }

private:
    static constexpr std::size_t vectors = (8 + lane_count - 1) / lane_count;

    Float sides_[vectors];
    std::uint32_t walls_;
};

void sweep_cuts(const CutSweep& sweep) {
    const auto [boxes, references, count, step, left, right] = sweep;
    const auto bin_of = [all = boxes](Reference reference) {
        return BinLanes(all[reference >> 1], 1 + (reference & 1));
    };

    BinLanes passed(left[0].box, left[0].walls);
    std::size_t cut = 0;
    for (std::size_t first = 0; first < count; first += step, ++cut) {
        BinLanes between = bin_of(references[first]);
        for (std::size_t i = first + 1, end = lesser(first + step, count); i < end; ++i)
            between.add(bin_of(references[i]));
        between.write(right[cut]);
        passed.add(between);
        passed.write(left[cut + 1]);
    }

    passed = BinLanes(right[cut].box, right[cut].walls);
    while (cut-- > 0) {
        passed.add(BinLanes(right[cut].box, right[cut].walls));
        passed.write(right[cut]);
    }
}

} // namespace
} // namespace sightlane::kernels
