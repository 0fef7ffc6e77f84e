#include "skirmish.hpp"

#include "check.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace {

constexpr float wounds_to_fall = 25, gun_range = 30;

sl::Quat about_y(float radians) { return {0, std::sin(radians / 2), 0, std::cos(radians / 2)}; }

} // namespace

Skirmish::Skirmish(const sl::MeshOccluder& level, const Arena& start)
    : arena(start), shots(start.feet.size()) {
    world = {level, props_, bodies_, door_, van_, smoke_};

    // Every prop is an instance of one mesh. They never move, so they are set once.
    levels::Segments panels;
    for (const int i : {0, 1}) {
        panels.a.push_back(prop_corners[i]);
        panels.b.push_back(prop_corners[i + 1]);
    }
    const levels::Mesh mesh = levels::extruded(panels, 0, 2);
    check(barricade_.set(mesh.vertices, mesh.indices));
    sl::QuatBuffer rotation;
    for (const float radians : arena.prop_radians)
        rotation.push_back(about_y(radians));
    check(props_.set(sl::Shape3::mesh(barricade_), {.position = arena.props, .rotation = rotation}));

    const std::size_t count = arena.feet.size();
    eye = forward = body_centre_ = aim_point_ = sl::Vec3Buffer(count);
    wounds_ = enemy_distance_ = sl::FloatBuffer(count);
    standing.resize(count);
    enemy_.resize(count);
    for (const std::uint32_t team : arena.team)
        enemy_team_.push_back(~team);

    // Until it sees an enemy, each agent fires towards the door.
    check(sl::add(arena.feet, sl::Vec3{0, head_height, 0}, eye));
    check(sl::add(arena.centre, sl::Vec3{0, head_height, 0}, aim_point_));
    check(sl::direction(eye, aim_point_, forward));
}

void Skirmish::play(float time) {
    move_things(time);
    aim();
    shoot();
}

sl::Observers3 Skirmish::observers() const {
    return {.eye = eye,
            .forward = forward,
            .cone = sl::Cone::from_fov_degrees(100, 20),
            .sees_layers = enemy_team_,
            .occluders = world};
}

void Skirmish::move_things(float time) {
    // One who has fallen gets a NaN position, and so neither sees, is seen, blocks nor shoots.
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    check(sl::compare(wounds_, sl::Comparison::less, wounds_to_fall, standing));
    check(sl::select(standing, eye, sl::Vec3{nan, nan, nan}, eye));
    check(sl::add(eye, sl::Vec3{0, body_height / 2 - head_height, 0}, body_centre_));
    check(bodies_.set(sl::Shape3::capsule(body_radius, body_height), {.position = body_centre_}));

    // A shape turns about its centre, so the door's centre goes round the hinge.
    door_radians = time * std::numbers::pi_v<float> / 2;
    door_centre = {arena.centre.x + std::sin(door_radians) * door_size.z / 2,
                   arena.centre.y + door_size.y / 2,
                   arena.centre.z + (std::cos(door_radians) - 1) * door_size.z / 2};
    check(
        door_.set(sl::Shape3::box(door_size), {.position = door_centre, .rotation = about_y(door_radians)}));

    van_centre = {arena.van_start.x, arena.van_start.y + van_size.y / 2,
                  std::lerp(arena.van_start.z, arena.van_end.z, time)};
    check(van_.set(sl::Shape3::box(van_size), {.position = van_centre}));

    smoke_centre = {arena.grenade.x, arena.grenade.y + 1, arena.grenade.z};
    smoke_radius = std::lerp(0.2F, 3.0F, time);
    check(smoke_.set(sl::Shape3::sphere(smoke_radius).with_sight_depth(2.5F), {.position = smoke_centre}));
}

void Skirmish::aim() {
    check(sight.update(observers(), targets()));
    check(sl::nearest_target(sight, eye, targets(), enemy_, enemy_distance_));
    check(sl::gather_or(eye, enemy_, aim_point_, aim_point_));
    check(sl::turn_to_face(forward, eye, aim_point_, 0.2F, forward));
}

void Skirmish::shoot() {
    shots.from = eye;
    check(sl::add_scaled(eye, forward, gun_range, shots.to));
    const auto scatter = [&](std::span<float> axis, float metres) {
        for (float& coordinate : axis)
            coordinate += metres * (dice_.fraction() - 0.5F);
    };
    scatter(shots.to.x(), 6);
    scatter(shots.to.y(), 1.5F);
    scatter(shots.to.z(), 6);

    // A shot starts inside its shooter's capsule, which therefore does not stop it.
    check(sl::cast_rays(shots.from, shots.to, world, shots.fraction,
                        {.occluder = shots.thing, .element = shots.element}));
    check(sl::lerp(shots.from, shots.to, shots.fraction, shots.impact));
    for (const std::size_t i : standing)
        if (shots.thing[i] == the_bodies)
            wounds_.data()[shots.element[i]] += 1;
}
