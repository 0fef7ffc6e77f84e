// A world's inputs in either dimension.
#pragma once

#include "support/world.hpp"

namespace support {

/// 2D drops z.
template <int D>
sightlane::VecIn<D> in_dimension(const sightlane::Vec3In& in) {
    if constexpr (D == 3)
        return in;
    else if (in.is_single())
        return {in.value().x, in.value().y};
    else
        return sightlane::Vec2View(in.view().arrays(), in.view().size());
}

template <int D>
sightlane::Observers<D> observers_in(const World& world) {
    const sightlane::Observers3 all = world.observers();
    if constexpr (D == 3)
        return all;
    else
        return {in_dimension<2>(all.eye), in_dimension<2>(all.forward), all.cone, all.self, all.sees_layers};
}

template <int D>
sightlane::Targets<D> targets_in(const World& world) {
    const sightlane::Targets3 all = world.targets();
    return {in_dimension<D>(all.position), all.layers, all.radius};
}

} // namespace support
