// A floor plan of one guard's storey, drawn as the demo draws its town.
#pragma once

#include "mesh_levels.hpp"
#include "svg.hpp"

#include <sightlane/perception.hpp>

namespace sl = sightlane;

inline constexpr float fov_degrees = 120, range = 20;

struct Guards {
    sl::Vec3Buffer eye, forward;
};

/// Where the mesh meets a level plane, as x and -z.
[[nodiscard]] levels::Segments cut_at(const levels::Mesh& mesh, float height);

[[nodiscard]] svg::Document draw_plan(const levels::Mesh& mesh, const Guards& guards,
                                      sl::Perception3& in_cones, sl::Perception3& in_plain_sight);
