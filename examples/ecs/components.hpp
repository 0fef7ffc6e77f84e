// The game's side: components as an engine has them, with no trace of Sightlane.
#pragma once

#include <entt/entity/registry.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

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

/// What the sight system writes: the nearest enemy in view, and the unit vector to it, or null and zero.
struct Focus {
    entt::entity enemy = entt::null;
    glm::vec3 aim{0.0F};
};

inline const glm::vec3 model_forward{0.0F, 0.0F, -1.0F};

/// An owning group keeps its members at the front of all three pools, in one order. Scenery, which has a
/// transform and no senses, stays behind them.
inline auto agents_of(entt::registry& registry) { return registry.group<Transform, Senses, Focus>(); }
