// The rules of the game, and all that one frame hands to the next. A tile is one metre wide.
#pragma once

#include "tile_levels.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/fog.hpp>

#include <array>

namespace rts {

namespace sl = sightlane;

// Layers. Team t is layer `1 << t`, and whatever is dead or used up has none.
constexpr std::uint32_t blue_layer = 1, red_layer = 2, loot_layer = 4, unit_layers = blue_layer | red_layer;

constexpr float sight_degrees = 120, sight_range = 10, hearing_range = 2.5F;
constexpr int fog_range = 10;
constexpr float step_length = 0.25F, turn_radians = 0.3F, swerve_radians = 1;
constexpr float personal_space = 1.5F, body_radius = 0.3F, push_strength = 0.1F;
constexpr float full_health = 100;
constexpr float shot_range = 5, shot_damage = 2, grab_range = 1, grab_amount = 1;
constexpr float blast_range = 2.5F, blast_damage = 40;

/// The things are the units, and then the loot. Loot has health too, which grabbing uses up.
struct World {
    /// Blue starts towards the left and red towards the right. The map gets a solid rim, to keep them on it.
    World(levels::TileMap level, std::size_t units, std::size_t loot);

    [[nodiscard]] std::size_t unit_count() const { return forward.size(); }
    [[nodiscard]] std::size_t thing_count() const { return position.size(); }

    /// Of every bit that a frame writes.
    [[nodiscard]] std::uint64_t hash() const;

    levels::TileMap map;

    // For each thing.
    sl::Vec2Buffer position;
    sl::FloatBuffer health;
    std::vector<std::uint32_t> layers;
    sl::MaskBuffer alive;

    // For each unit.
    sl::Vec2Buffer forward;
    sl::Vec2Buffer rally; ///< Where it goes when it sees nothing to go for.
    std::vector<std::uint32_t> friend_layer, enemy_layer;
    std::vector<std::uint32_t> enemy; ///< Its target, or `no_index`.

    struct Team {
        sl::MaskBuffer members;  ///< For each unit.
        sl::MaskBuffer spotted;  ///< For each thing: whether any member sees it.
        sl::MaskBuffer explored; ///< For each tile.
        sl::TileFog fog;
    };
    std::array<Team, 2> teams;
};

} // namespace rts
