// Where a skirmish's agents and things start, on any level.
#pragma once

#include "mesh_levels.hpp"

#include <sightlane/mesh.hpp>

namespace sl = sightlane;

inline constexpr float arena_half_side = 12;
inline constexpr sl::Vec3 van_size{2, 2.2F, 4.5F};

/// Every point is on a floor.
struct Arena {
    sl::Vec3 centre; ///< The shut door stands here, and lies along z.
    sl::Vec3 grenade, van_start, van_end;
    sl::Vec3Buffer feet;
    std::vector<std::uint32_t> team; ///< As a layer: 1 or 2.
    sl::Vec3Buffer props;
    std::vector<float> prop_radians;
};

[[nodiscard]] Arena arena_round(sl::Vec3 centre, const sl::MeshOccluder& walls);

/// Of some random places on the floors, the one with most room in plain sight.
[[nodiscard]] sl::Vec3 most_open_place(const levels::Mesh& mesh, const sl::MeshOccluder& walls);
