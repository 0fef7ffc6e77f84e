// The worlds that perception is timed on.
#pragma once

#include "harness/rows.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/perception.hpp>

namespace bench {

/// Agents in no spatial order. Unless it has `others` to look at, each is an observer and a target.
struct Scene {
    sl::Vec3Buffer position, forward;
    sl::Cone cone = sl::Cone::from_fov_degrees(120, 20);
    sl::ConeBuffer cones;  ///< If not empty, in place of `cone`.
    sl::Vec3Buffer others; ///< If not empty, the targets.

    [[nodiscard]] sl::Observers3 observers() const;
    [[nodiscard]] sl::Targets3 targets() const { return {.position = others.empty() ? position : others}; }
    [[nodiscard]] std::size_t agent_count() const { return position.size() + others.size(); }
};

/// A square with 32 agents in range of each, 4 high, all facing level.
Scene uniform_scene(std::size_t n);
/// Gaussian crowds of 1,000 in a square four times as wide.
Scene clustered_scene(std::size_t n);

Scene volume_scene(std::size_t n);
Scene z_up_scene(std::size_t n);
Scene far_crowds_scene(std::size_t n);
Scene stray_agent_scene(std::size_t n);
Scene mixed_ranges_scene(std::size_t n);
Scene one_unlimited_scene(std::size_t n);
Scene ten_observers_scene(std::size_t n);
Scene one_target_scene(std::size_t n);
Scene one_point_scene(std::size_t n);
Scene distant_camp_scene(std::size_t n);
Scene own_tile_scene(std::size_t n);
Scene dead_pool_scene(std::size_t n);

} // namespace bench
