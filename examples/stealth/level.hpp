// The engine's side: rooms and bodies in a Box2D world. Units are metres, with y down.
#pragma once

#include <box2d/box2d.h>
#include <sightlane/occlusion.hpp>

namespace sl = sightlane;

struct Box {
    sl::Vec2 low, high;
};

inline constexpr sl::Vec2 level_size{24, 14};
inline constexpr float body_radius = 0.3F;

inline constexpr Box walls[] = {
    {{0, 0}, {24, 0.3F}},          {{0, 13.7F}, {24, 14}},         {{0, 0}, {0.3F, 14}},
    {{23.7F, 0}, {24, 14}},        {{7.85F, 0}, {8.15F, 9.5F}},    {{7.85F, 12}, {8.15F, 14}},
    {{15.85F, 0}, {16.15F, 2}},    {{15.85F, 4.5F}, {16.15F, 14}}, {{0, 6.85F}, {5.5F, 7.15F}},
    {{18.5F, 6.85F}, {24, 7.15F}}, {{11, 5.5F}, {13, 8.5F}},       {{19.5F, 9.5F}, {21.5F, 10.5F}},
};

/// The rooms are lit, but for these.
inline constexpr Box shadows[] = {{{0.3F, 7.15F}, {7.85F, 13.7F}}, {{16.15F, 10.5F}, {23.7F, 13.7F}}};

float light_at(sl::Vec2 position);

class Level {
public:
    Level();

    /// A disc that slides along walls.
    b2Body* add_walker(sl::Vec2 position);

    /// How much of the line comes before the first wall: 1 if it is clear.
    [[nodiscard]] float cast_ray(sl::Vec2 from, sl::Vec2 to) const;

    /// The walls, for Sightlane. It points at this level.
    [[nodiscard]] sl::Occluder2 occluder();

    void step(float seconds) { world_.Step(seconds, 6, 2); }

private:
    b2World world_{{0, 0}};
};
