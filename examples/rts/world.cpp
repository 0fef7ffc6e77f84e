#include "world.hpp"

#include <bit>

namespace rts {
namespace {

levels::TileMap with_rim(levels::TileMap map) {
    map.fill(0, 0, map.width, 1, true);
    map.fill(0, map.height - 1, map.width, 1, true);
    map.fill(0, 0, 1, map.height, true);
    map.fill(map.width - 1, 0, 1, map.height, true);
    return map;
}

/// The farthest of a few random points, to the left for -1 and to the right for 1.
sl::Vec2 point_towards(float side, const levels::OpenTiles& open, levels::Dice& dice) {
    sl::Vec2 best = open.random_point(dice);
    for (int tries = 1; tries < 3; ++tries)
        if (const sl::Vec2 point = open.random_point(dice); point.x * side > best.x * side)
            best = point;
    return best;
}

} // namespace

World::World(levels::TileMap level, std::size_t units, std::size_t loot)
    : map(with_rim(std::move(level))), enemy(units, sl::no_index) {
    const levels::OpenTiles open(map);
    levels::Dice dice(1);
    const auto add_thing = [&](sl::Vec2 at, std::uint32_t layer, float amount) {
        position.push_back(at);
        health.push_back(amount);
        layers.push_back(layer);
        alive.push_back(true);
    };
    for (std::size_t i = 0; i < units; ++i) {
        const bool is_blue = i < units / 2;
        const float home = is_blue ? -1 : 1;
        add_thing(point_towards(home, open, dice), is_blue ? blue_layer : red_layer, full_health);
        forward.push_back({-home, 0});
        rally.push_back(point_towards(-home, open, dice));
        friend_layer.push_back(layers.back());
        enemy_layer.push_back(unit_layers ^ layers.back());
        teams[0].members.push_back(is_blue);
        teams[1].members.push_back(!is_blue);
    }
    for (std::size_t i = 0; i < loot; ++i) {
        const auto amount = static_cast<float>(dice.between(1, 200));
        add_thing(open.random_point(dice), loot_layer, amount);
    }
    for (Team& team : teams) {
        team.spotted.resize(thing_count());
        team.explored.resize(map.solid.size());
    }
}

std::uint64_t World::hash() const {
    // FNV-1a, a word at a time.
    std::uint64_t hash = 0xcbf29ce484222325U;
    const auto add = [&](std::uint64_t word) { hash = (hash ^ word) * 0x100000001b3U; };
    const auto add_all = [&](const auto& numbers) {
        for (const auto number : numbers)
            add(number);
        add(sl::no_index);
    };
    for (const std::span<const float> floats :
         {position.x(), position.y(), forward.x(), forward.y(), {health}})
        for (const float value : floats)
            add(std::bit_cast<std::uint32_t>(value));
    add_all(layers);
    add_all(enemy);
    add_all(alive);
    for (const Team& team : teams) {
        add_all(team.spotted);
        add_all(team.fog.visible());
        add_all(team.explored);
    }
    return hash;
}

} // namespace rts
