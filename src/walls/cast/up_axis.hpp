// Which way is up, for a list of walls.
#pragma once

#include "src/core/refuse.hpp"
#include "src/walls/cast/built_in.hpp"

namespace sightlane::walls {

/// Gives the axis that the built-in kinds agree on, or nothing if it matters to none of them.
inline Status find_up_axis(const Occluders3& occluders, std::optional<UpAxis>& axis) noexcept {
    axis.reset();
    for (std::size_t i = 0; i < occluders.size(); ++i) {
        const BuiltIn* const kind = built_in_of(occluders[i]);
        const std::optional<UpAxis> own = kind != nullptr ? kind->up_axis() : std::nullopt;
        if (!axis)
            axis = own;
        else if (own && *own != *axis)
            return refuse(Status::invalid_argument,
                          "occluders holds walls with different up axes; give them all the same UpAxis", i);
    }
    return Status::ok;
}

} // namespace sightlane::walls
