// The game's side: components as an engine has them. Only the cone is Sightlane's.
#pragma once

#include <entt/entity/registry.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <sightlane/cone.hpp>

#include <cstdint>

struct Transform {
    glm::vec3 position;
    glm::quat rotation;
    glm::vec3 scale;
};

struct Senses {
    float min_cosine; ///< Of half the field of view.
    float range;
    std::uint32_t team;    ///< One bit.
    std::uint32_t enemies; ///< The bits of the teams to look for.
};

/// The same view as a cone, made at spawn. A game would keep only this; here it has a pool of its own, so
/// that the per-entity loop does not carry it through the cache.
using View = sightlane::Cone;

/// What the sight system writes: the nearest enemy in view, and the unit vector to it, or null and zero.
struct Focus {
    entt::entity enemy = entt::null;
    glm::vec3 aim{0.0F};
};

inline const glm::vec3 model_forward{0.0F, 0.0F, -1.0F};

/// An owning group keeps its members at the front of all four pools, in one order. Scenery, which has a
/// transform and no senses, stays behind them.
inline auto agents_of(entt::registry& registry) { return registry.group<Transform, Senses, View, Focus>(); }
