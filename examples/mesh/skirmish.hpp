// Two teams that look, turn and shoot, among things that move. No step loops over pairs.
#pragma once

#include "arena.hpp"

#include <sightlane/sightlane.hpp>

inline constexpr float body_radius = 0.3F, body_height = 1.8F, head_height = 1.5F;
inline constexpr sl::Vec3 door_size{0.1F, 2.5F, 2};

/// A barricade from above, as x and z: two panels that meet at an angle.
inline constexpr sl::Vec2 prop_corners[] = {{-0.3F, -0.7F}, {0.3F, 0}, {-0.3F, 0.7F}};

/// The entries of `Skirmish::world`. A game needs only one `ShapeOccluder3` for all that moves. With one for
/// each sort of thing, a cast's `occluder` names the sort.
enum Thing : std::uint32_t { the_level, the_props, the_bodies, the_door, the_van, the_smoke, thing_count };

/// Each agent's shot in one frame.
struct Shots {
    explicit Shots(std::size_t n) : from(n), to(n), impact(n), fraction(n), thing(n), element(n) {}

    sl::Vec3Buffer from, to, impact;
    sl::FloatBuffer fraction;
    std::vector<std::uint32_t> thing, element;
};

/// It points at the level and the arena, and at its own members.
class Skirmish {
public:
    Skirmish(const sl::MeshOccluder& level, const Arena& start);
    Skirmish(const Skirmish&) = delete;

    /// One frame, with `time` from 0 at the start to 1 at the end.
    void play(float time);

    [[nodiscard]] sl::Observers3 observers() const;
    [[nodiscard]] sl::Targets3 targets() const { return {.position = eye, .layers = arena.team}; }

    const Arena& arena;
    sl::Occluders3 world;
    sl::Vec3Buffer eye, forward;
    sl::MaskBuffer standing;
    sl::Vec3 door_centre{}, van_centre{}, smoke_centre{};
    float door_radians = 0, smoke_radius = 0;
    sl::Perception3 sight;
    Shots shots;

private:
    void move_things(float time);
    void aim();
    void shoot();

    sl::MeshOccluder barricade_;
    sl::ShapeOccluder3 props_, bodies_, door_, van_, smoke_;
    std::vector<std::uint32_t> enemy_team_, enemy_;
    sl::Vec3Buffer body_centre_, aim_point_;
    sl::FloatBuffer wounds_, enemy_distance_;
    levels::Dice dice_{5};
};
