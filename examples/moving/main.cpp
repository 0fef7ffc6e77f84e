// The code of docs/moving.md. It fails if an answer is not the one that the page gives.
#include "claims.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>

namespace sl = sightlane;

namespace {

bool about(float value, float wanted) { return std::abs(value - wanted) < 0.01F; }

void line_of_fire(sl::Vec2View agents, const sl::ShapeOccluder2& things, const sl::ShapeOccluder2& bodies) {
    const sl::Vec2View enemies = agents.subspan(2, 2);
    float fraction[2];
    std::uint32_t occluder[2], element[2];
    check(sl::cast_rays(agents[0], enemies, {things, bodies}, fraction,
                        {.occluder = occluder, .element = element}));
    expect(occluder[0] == 1 && element[0] == 1, "A shot at agent 2 would hit agent 1");
    expect(occluder[1] == 1 && element[1] == 3, "The line of fire to agent 3 is clear");

    sl::Vec2Buffer impact(enemies.size());
    check(sl::lerp(agents[0], enemies, fraction, impact));
    expect(about(impact[0].x, 3.5F), "The first shot stops at the near side of the body");
}

void cover(sl::Vec2View agents, const sl::ShapeOccluder2& things) {
    const sl::Vec2View threats = agents.subspan(2, 2);
    const float spot_x[] = {2, 7.5F, 12}, spot_y[] = {-6, -6, -6};
    const sl::Targets2 spots{.position = sl::Vec2View(spot_x, spot_y, 3), .radius = 0.5F};
    const sl::Cone all_round = sl::Cone::from_fov_degrees(360, 50);
    sl::Perception2 danger;
    check(danger.update({.eye = threats, .cone = all_round, .occluders = things}, spots));
    sl::MaskBuffer exposed(3);
    check(sl::seen_by_any(danger, threats, spots, exposed));
    expect(exposed[0] && !exposed[1] && exposed[2], "Only spot 1, behind the van, is cover");
}

void street() {
    const float x[] = {0, 4, 8, 8}, y[] = {0, 0, 0, 3};
    const sl::Vec2View agents(x, y, 4);
    sl::ShapeOccluder2 bodies;
    check(bodies.set(sl::Shape2::circle(0.5F), {.position = agents}));
    expect(is_clear(agents[0], agents[1], {bodies}), "Agent 0 sees agent 1");
    expect(!is_clear(agents[0], agents[2], {bodies}), "Agent 1 hides agent 2");

    const sl::Shape2 kinds[] = {sl::Shape2::box({5, 2}), sl::Shape2::circle(1)}; // A van, and a barrel.
    const std::uint32_t kind[] = {0, 1, 1};
    const float thing_x[] = {8, -3, -3}, thing_y[] = {-4, 2, 5};
    sl::ShapeOccluder2 things;
    check(things.set(kinds, {.kind = kind, .position = sl::Vec2View(thing_x, thing_y, 3)}));

    line_of_fire(agents, things, bodies);
    cover(agents, things);
}

void smoke() {
    sl::ShapeOccluder3 smoke;
    const sl::Shape3 cloud = sl::Shape3::sphere(1).with_sight_depth(4);
    const sl::Vec3 eye{0, 0, 0}, grenade{5, 0, 0}, target{10, 0, 0};
    float clarity[1];
    check(smoke.set(cloud, {.position = grenade}));
    check(sl::clarity(eye, target, smoke, clarity));
    expect(about(clarity[0], 0.5F), "Two metres of this smoke take half of the sight");
    check(smoke.set(cloud, {.position = grenade, .scale = 3.0F}));
    expect(!is_clear(eye, target, {smoke}), "Six metres hide the target");
}

void cone() {
    sl::ShapeOccluder2 wall;
    check(wall.set(sl::Shape2::box({2, 40}), {.position = {6, 0}}));
    float area = 0;
    const auto draw_triangle = [&](sl::Vec2 a, sl::Vec2 b, sl::Vec2 c) {
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    };

    const sl::Vec2 eye{0, 0}, forward{1, 0};
    sl::ViewOutline2 outline;
    check(outline.update(eye, forward, sl::Cone::from_fov_degrees(90, 20), wall));
    const std::span<const sl::Vec2> fan = outline.points_of(0);
    for (std::size_t i = 2; i < fan.size(); ++i)
        draw_triangle(fan[0], fan[i - 1], fan[i]);
    expect(about(area / 25, 1), "A wall five metres ahead cuts the cone to 25 square metres");
}

void chunks() {
    const float x[] = {8, 8, 8}, y[] = {0, 0, 9}, z[] = {0, 16, 8};
    const sl::Vec3View triangles(x, y, z, 3);

    sl::MeshOccluder chunk[2]; // Each is built once, about its own origin.
    check(chunk[0].set_triangles(triangles));
    check(chunk[1].set_triangles(triangles));
    std::vector<sl::Shape3> loaded;
    sl::Vec3Buffer origin;
    sl::ShapeOccluder3 world;
    for (const int i : {0, 1}) {
        loaded.push_back(sl::Shape3::mesh(chunk[i]));
        origin.push_back({16.0F * static_cast<float>(i), 0, 0});
        check(world.set(loaded, {.position = origin}));
    }
    expect(!is_clear<3>({20, 1, 8}, {30, 1, 8}, world), "The second chunk's wall blocks");
    loaded.pop_back();
    origin.resize(1);
    check(world.set(loaded, {.position = origin}));
    expect(is_clear<3>({20, 1, 8}, {30, 1, 8}, world), "Unloaded, it does not");
}

void high_ground() {
    const std::uint8_t cliff_tiles[] = {0, 0, 1, 0, 0, 0, 0}, wall_tiles[] = {0, 0, 0, 0, 0, 1, 0};
    const std::uint8_t both_tiles[] = {0, 0, 1, 0, 0, 1, 0};
    const sl::GroundGrid grid{.width = 7, .height = 1};
    sl::TileOccluder cliffs, walls, cliffs_and_walls;
    check(cliffs.set(grid, cliff_tiles));
    check(walls.set(grid, wall_tiles));
    check(cliffs_and_walls.set(grid, both_tiles));
    const sl::Cone cone = sl::Cone::from_fov_degrees(360, 20);

    const float x[] = {0.5F, 1.5F}, y[] = {0.5F, 0.5F};
    const sl::Vec2View units(x, y, 2);
    const std::uint32_t sees_through[] = {0, 1U << 0}; // Unit 1 is on a tower, and ignores entry 0.
    const sl::Vec2 enemy{4.5F, 0.5F};
    sl::Perception2 sight;
    check(
        sight.update({.eye = units, .cone = cone, .occluders = {cliffs, walls}, .sees_through = sees_through},
                     {.position = enemy}));
    expect(sight.targets_of(0).empty() && sight.targets_of(1).size() == 1, "Only unit 1 sees over the cliff");

    const sl::Vec2 forward{1, 0};
    sl::TileFog low, high;
    check(low.update(cliffs_and_walls, units.subspan(0, 1), forward, cone));
    check(high.update(walls, units.subspan(1, 1), forward, cone));
    sl::MaskBuffer lit(low.visible().size());
    check(sl::mask_or(low.visible(), high.visible(), lit));
    expect(!low.visible()[4] && lit[4] && !lit[6], "The tower lights the tiles as far as the wall");
}

} // namespace

int main() try {
    street();
    smoke();
    cone();
    chunks();
    high_ground();
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "moving: %s\n", error.what());
    return 1;
}
