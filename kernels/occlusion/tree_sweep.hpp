// The inner loop of building a tree: the boxes of the walls on each side of a row of cuts.
#pragma once

#include "kernels/occlusion/tree_slots.hpp"

namespace sightlane::kernels {
namespace {

/// A `WallLoad` in registers. Its box has as many floats as a node has slots.
class LoadLanes {
public:
    SIGHTLANE_INLINE LoadLanes(const WallBox& box, std::uint32_t walls) : walls_(walls) {
        for_slots([&](std::size_t slot) { sides_[slot / lane_count] = load_slots(box.sides + slot); });
    }

    SIGHTLANE_INLINE void add(LoadLanes more) {
        for_slots([&](std::size_t slot) {
            sides_[slot / lane_count] = min(sides_[slot / lane_count], more.sides_[slot / lane_count]);
        });
        walls_ += more.walls_;
    }

    SIGHTLANE_INLINE void write(WallLoad& to) const {
        for_slots([&](std::size_t slot) { store_slots(to.box.sides + slot, sides_[slot / lane_count]); });
        to.walls = walls_;
    }

private:
    static_assert(sizeof(WallBox) == tree_width * sizeof(float));

    Float sides_[(tree_width + lane_count - 1) / lane_count];
    std::uint32_t walls_;
};

void sweep_cuts(const CutSweep& sweep) {
    const auto [boxes, bundles, count, step, left, right] = sweep;
    const auto load_of = [all = boxes](Bundle bundle) {
        return LoadLanes(all[bundle >> 1], 1 + (bundle & 1));
    };

    LoadLanes passed(left[0].box, left[0].walls);
    std::size_t cut = 0;
    for (std::size_t first = 0; first < count; first += step, ++cut) {
        const std::size_t end = first + step < count ? first + step : count;
        LoadLanes between = load_of(bundles[first]);
        for (std::size_t i = first + 1; i < end; ++i)
            between.add(load_of(bundles[i]));
        between.write(right[cut]);
        passed.add(between);
        passed.write(left[cut + 1]);
    }

    passed = LoadLanes(right[cut].box, right[cut].walls);
    while (cut-- > 0) {
        passed.add(LoadLanes(right[cut].box, right[cut].walls));
        passed.write(right[cut]);
    }
}

} // namespace
} // namespace sightlane::kernels
