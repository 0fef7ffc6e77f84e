// The recipes of docs/cookbook.md. `expect` prints a result, and fails the program if it is wrong.
#include "check.hpp"
#include "report.hpp"

#include <sightlane/sightlane.hpp>

#include <cstdio>
#include <string_view>
#include <vector>

namespace {

/// One eye looks at many targets. Target 1 is too far to the side, 2 is behind and 3 is out of range.
void vision_cone() {
    const float x[] = {1, 2, 0, 0}, y[] = {0, 0, 0, 0}, z[] = {2, 1, -1, 30};
    const sl::Vec3View targets(x, y, z, 4);
    const sl::Vec3 eye{0, 0, 0}, forward{0, 0, 5};
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, /*range=*/20);

    sl::MaskBuffer seen(targets.size());
    check(sl::in_cone(eye, forward, cone, targets, seen));
    expect("seen", seen, {0});

    check(sl::in_cone(eye, forward, cone.with_near_radius(1.5F), targets, seen));
    expect("seen, or sensed close by", seen, {0, 2});
}

/// Guard 0 faces the player through a wall, guard 1 has a clear view, and guard 2 has its back turned.
void line_of_sight() {
    const std::uint8_t solid[] = {0, 1, 0, 0, 0, 0}; // Two rows of three tiles.
    sl::TileOccluder walls;
    check(walls.set({.width = 3, .height = 2, .cell_size = 4}, solid));
    const float x[] = {1, 6, 11}, y[] = {1, 7, 7};
    const sl::Vec2View guards(x, y, 3);
    const sl::Vec2 player{10, 6};

    sl::MaskBuffer sees(guards.size()), clear(guards.size());
    check(sl::in_cone(guards, /*forward=*/{1, 0}, sl::Cone::from_fov_degrees(90, 20), player, sees));
    check(sl::line_of_sight(guards, player, walls, clear));
    check(sl::mask_and(sees, clear, sees));
    expect("see the player", sees, {1});
}

/// Turrets that see the player turn, and shoot once the player is inside a second, narrow cone.
/// `from_cosine(t)` is the familiar test "the dot product of the two unit vectors is above t".
void turn_and_shoot() {
    const float x[] = {-10, -10, 1}, y[] = {-7, -8, -2};
    const sl::Vec2View turrets(x, y, 3);
    const sl::Vec2 player{0, 0};
    sl::Vec2Buffer forward(turrets.size());
    check(sl::direction_from_degrees(0, forward));

    sl::MaskBuffer sees(turrets.size()), shoots(turrets.size());
    check(sl::in_cone(turrets, forward, sl::Cone::from_cosine(-0.5F), player, sees));
    expect("see the player, cosine above -0.5", sees, {0, 1, 2});

    int frames = 0;
    for (; frames < 60 && !shoots.any(); ++frames) {
        check(sl::in_cone(turrets, forward, sl::Cone::from_cosine(0.8F), player, sees));
        check(sl::turn_to_face(forward, turrets, player, /*max_radians=*/0.1F, forward, {.where = sees}));
        check(sl::in_cone(turrets, forward, sl::Cone::from_fov_degrees(5), player, shoots));
    }
    expect("see the player, cosine above 0.8", sees, {0});
    expect("shoot", shoots, {0});
    expect("frames to take aim", frames, 6);
}

/// The cheapest sight: anything ahead of the shoulders. Target 1 is exactly sideways, which is not in front.
/// `lengthdir` follows GameMaker, where y points down and 90 degrees is up the screen.
void half_plane() {
    sl::Vec2Buffer facing(1);
    check(sl::lengthdir(1, /*degrees=*/90, facing));
    expect("facing", facing[0], {0, -1});

    const float x[] = {3, 3, 3}, y[] = {-1, 0, 1};
    const sl::Vec2View targets(x, y, 3);
    sl::MaskBuffer seen(targets.size());
    check(sl::in_front({0, 0}, facing[0], targets, seen));
    expect("in front", seen, {0});
}

/// Splits a velocity into the part along a rail and the part across it. To slide along a wall, `reject` the
/// velocity from the wall's normal.
void projection() {
    const float velocity_x[] = {2, 2, 0}, velocity_y[] = {3, 3, 3};
    const float rail_x[] = {4, 1, 4}, rail_y[] = {0, 1, 0};
    const sl::Vec2View velocity(velocity_x, velocity_y, 3), rail(rail_x, rail_y, 3);

    sl::Vec2Buffer along(3), across(3);
    sl::FloatBuffer speed(3);
    check(sl::project(velocity, rail, along));
    check(sl::reject(velocity, rail, across));
    check(sl::scalar_project(velocity, rail, speed));
    expect("(2, 3) along (4, 0)", along[0], {2, 0});
    expect("(2, 3) along (1, 1)", along[1], {2.5F, 2.5F}, 3e-6);
    expect("(0, 3) along (4, 0)", along[2], {0, 0});
    expect("(2, 3) across (4, 0)", across[0], {0, 3});
    expect("speed of (2, 3) along (4, 0)", speed[0], 2);
}

/// `velocity_towards` is for a physics engine that moves the body itself. `move_towards` moves it for you.
void walk() {
    sl::Vec2Buffer position;
    position.push_back({4, 4});
    const sl::Vec2 goal{9, 6};
    const float speed = 3, step_seconds = 1.0F / 60;

    sl::Vec2Buffer direction(position.size()), velocity(position.size());
    sl::FloatBuffer distance(position.size());
    check(sl::direction_and_distance(position, goal, direction, distance));
    check(sl::velocity_towards(position, goal, speed, velocity));
    expect("distance", distance[0], 5.3851648, 2e-6);
    expect("direction", direction[0], {0.9284767F, 0.3713907F}, 5e-7);
    expect("velocity", velocity[0], {2.7854301F, 1.1141720F}, 2e-6);

    sl::MaskBuffer arrived(position.size());
    int steps = 0;
    for (; steps < 600 && !arrived.all(); ++steps)
        check(sl::move_towards(position, goal, speed * step_seconds, position, {.arrived = arrived}));
    expect("steps", steps, 108);
    expect("arrives at", position[0], goal);

    check(sl::move_towards(position, goal, speed * step_seconds, position));
    expect("a step later", position[0], goal);
}

/// A volume fires for an agent that is inside and faces its way: agent 1 faces sideways, 2 faces back and 3
/// is outside. A fast agent can jump a volume, so a gate tests the whole step: agent 0 leaps through it, 1
/// comes from the front, 2 was already past and 3 goes by the post.
void one_way_trigger() {
    const float x[] = {1, 1, 1, 5}, y[] = {0, 0, 0, 0};
    const float facing_x[] = {1, 0, -1, 1}, facing_y[] = {1, 1, 0, 0};
    const sl::Vec2View position(x, y, 4), facing(facing_x, facing_y, 4);

    sl::MaskBuffer fired(position.size());
    check(sl::in_sphere_trigger(position, facing, {.center = {0, 0}, .forward = {1, 0}, .radius = 2}, fired));
    expect("inside, and facing the way through", fired, {0});

    const float previous_x[] = {-50, 50, 0.5F, -50}, previous_y[] = {0, 0, 0, 40};
    const sl::Vec2View previous(previous_x, previous_y, 4);
    check(
        sl::crossed_gate(previous, position, {.center = {0, 0}, .forward = {1, 0}, .half_width = 2}, fired));
    expect("crossed the gate forwards", fired, {0});
}

/// `pick_prompt` chooses the most central object in reach. Given last frame's choice and a margin, here 0.2
/// radians, it does not flicker between two.
void prompt() {
    const float x[] = {2, 2, -1, 9}, y[] = {1, -1, 0, 0};
    const sl::Vec2View objects(x, y, 4);
    const sl::Vec2 player{0, 0};
    const float reach = 3;

    sl::MaskBuffer usable(objects.size());
    check(sl::in_reach(player, {1, 0}, reach, objects, usable));
    expect("usable", usable, {0, 1});
    check(sl::in_reach({4, 0}, {-1, 0}, reach, objects, usable));
    expect("usable from the far side", usable, {0, 1});

    std::uint32_t offer = sl::no_index;
    const auto look = [&](sl::Vec2 forward) {
        check(sl::pick_prompt(player, forward, reach, objects, offer, {.current = offer, .margin = 0.2F}));
        return offer;
    };
    expect("offer, of two as good", look({1, 0}), 0);
    expect("offer after a slight turn", look({1, -0.05F}), 0);
    expect("offer after a clear turn", look({1, -0.5F}), 1);
}

/// Unit 1 is the enemy nearest to unit 0, but a wall hides it. Unit 4 sees nobody and gets `no_index`.
void nearest_enemy() {
    const float x[] = {0, 2, 0, 1, 50}, y[] = {0, 0, 3, 0, 0};
    const sl::Vec2View position(x, y, 5);
    const std::uint32_t red = 1, blue = 2;
    const std::uint32_t team[] = {red, blue, blue, red, red}, enemy_teams[] = {blue, red, red, blue, blue};
    const sl::Targets2 units{.position = position, .layers = team};

    const float wall_x[] = {1.5F, 1.5F}, wall_y[] = {-1, 1};
    sl::SegmentOccluder wall;
    check(wall.set(sl::Vec2View(wall_x, wall_y, 1), sl::Vec2View(wall_x + 1, wall_y + 1, 1)));

    sl::Perception2 sight;
    const sl::Cone all_round = sl::Cone::from_fov_degrees(360, /*range=*/10);
    check(
        sight.update({.eye = position, .cone = all_round, .self = sl::same_index, .occluders = wall}, units));

    std::vector<std::uint32_t> enemy(position.size());
    sl::FloatBuffer distance(position.size());
    check(sl::nearest_target(sight, position, units, enemy, distance, {.sees_layers = enemy_teams}));
    expect("unit 0 targets", enemy[0], 2);
    expect("at a distance of", distance[0], 3);

    sl::Vec2Buffer goal(position.size());
    check(sl::gather_or(position, enemy, /*fallback=*/position, goal));
    expect("unit 0 heads for", goal[0], {0, 3});
    expect("unit 4 stays at", goal[4], {50, 0});

    float health[] = {100, 100, 100, 100, 100};
    check(sl::scatter_add(-10.0F, enemy, health));
    expect("health of unit 2, shot by two", health[2], 80);
}

/// The search does not set `self`, so each bird sees itself. A bird alone is then its own centre and keeps
/// its velocity, where a mean of nothing would pull it to the origin.
void flocking() {
    const float x[] = {0, 1, 0}, y[] = {0, 0, 4};
    const sl::Vec2View position(x, y, 3);
    const sl::Targets2 flock{.position = position};
    float velocity_x[] = {0, 2, 0}, velocity_y[] = {0, 0, 2};
    const sl::Vec2Span velocity(velocity_x, velocity_y, 3);

    sl::Perception2 sight;
    const sl::Cone all_round = sl::Cone::from_fov_degrees(360, /*range=*/5);
    check(sight.update({.eye = position, .cone = all_round}, flock, {.sorted = true}));

    sl::Vec2Buffer centre(3), heading(3), push(3);
    check(sl::mean_over_targets(sight, position, flock, position, centre));
    check(sl::mean_over_targets(sight, position, flock, velocity, heading));
    check(sl::separation(sight, position, flock, /*min_distance=*/0.5F, push, {.range = 2.0F}));
    expect("centre of bird 0's flock", centre[0], {0.333333F, 1.333333F}, 1e-5);
    expect("push on bird 0", push[0], {-1, 0});

    check(sl::subtract(centre, position, centre));
    check(sl::lerp(velocity, heading, 0.3F, velocity));
    check(sl::add_scaled(velocity, centre, 0.3F, velocity));
    check(sl::add_scaled(velocity, push, 0.5F, velocity));
    expect("new velocity of bird 0", velocity[0], {-0.2F, 0.6F}, 1e-5);
}

void fog_of_war() {
    const std::uint8_t solid[] = {0, 0, 1, 0, 0, 0};
    sl::TileOccluder corridor;
    check(corridor.set({.width = 6, .height = 1}, solid));
    const sl::Cone all_round = sl::Cone::from_fov_degrees(360, /*range=*/10);
    sl::TileFog fog;
    sl::MaskBuffer explored(std::size(solid));

    check(fog.update(corridor, /*eye=*/{0.5F, 0.5F}, /*forward=*/{1, 0}, all_round));
    check(sl::mask_or(explored, fog.visible(), explored));
    expect("visible tiles, up to the wall", fog.visible(), {0, 1, 2});

    const float enemy_x[] = {1.5F, 4.5F}, enemy_y[] = {0.5F, 0.5F};
    sl::MaskBuffer drawn(2);
    check(fog.visible_at(sl::Vec2View(enemy_x, enemy_y, 2), drawn));
    expect("enemies to draw", drawn, {0});

    check(fog.update(corridor, {5.5F, 0.5F}, {1, 0}, all_round));
    check(sl::mask_or(explored, fog.visible(), explored));
    expect("visible from the other end", fog.visible(), {2, 3, 4, 5});
    expect("explored", explored, {0, 1, 2, 3, 4, 5});
}

struct Recipe {
    const char* name;
    void (*run)();
};

constexpr Recipe recipes[] = {
    {"vision-cone", vision_cone},         {"line-of-sight", line_of_sight},
    {"turn-and-shoot", turn_and_shoot},   {"half-plane", half_plane},
    {"projection", projection},           {"walk", walk},
    {"one-way-trigger", one_way_trigger}, {"prompt", prompt},
    {"nearest-enemy", nearest_enemy},     {"flocking", flocking},
    {"fog-of-war", fog_of_war},
};

} // namespace

int main(int argc, char** argv) try {
    bool found = false;
    for (const Recipe& recipe : recipes) {
        if (argc == 1 || (argc == 2 && std::string_view(argv[1]) == recipe.name)) {
            std::printf("%s\n", recipe.name);
            recipe.run();
            found = true;
        }
    }
    if (found)
        return all_were_right() ? 0 : 1;

    std::fprintf(stderr, "Give no argument to run every recipe, or one of these names:\n");
    for (const Recipe& recipe : recipes)
        std::fprintf(stderr, "  %s\n", recipe.name);
    return 2;
} catch (const FailedCall& error) {
    std::fprintf(stderr, "cookbook: %s\n", error.what());
    return 1;
}
