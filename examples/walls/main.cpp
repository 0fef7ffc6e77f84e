// The code of docs/walls.md. It fails if an answer is not the one that the page gives.
#include "claims.hpp"

#include <sightlane/sightlane.hpp>

#include <cstdio>

namespace sl = sightlane;

namespace {

void rooms() {
    // clang-format off
    const std::uint8_t solid[] = {0, 0, 1, 0, 0,
                                  0, 0, 0, 0, 0,  // The doorway is tile (2, 1).
                                  0, 0, 1, 0, 0};
    sl::TileOccluder tiles;
    check(tiles.set({.width = 5, .height = 3, .cell_size = 1}, solid));
    // clang-format on

    const sl::Vec2 guard{0.5F, 1.5F};
    const float x[] = {3.2F, 4.5F}, y[] = {0.2F, 1.5F}; // One is behind the wall, and one beyond the doorway.
    const sl::Vec2View enemies(x, y, 2);
    sl::MaskBuffer clear(enemies.size());
    check(sl::line_of_sight(guard, enemies, tiles, clear));
    expect(!clear[0] && clear[1], "The wall hides enemy 0, and enemy 1 is in plain sight");

    const sl::Cone cone = sl::Cone::from_fov_degrees(120, 20);
    sl::Perception2 sight;
    check(sight.update({.eye = guard, .forward = {1, 0}, .cone = cone, .occluders = tiles},
                       {.position = enemies}, {.nearest = 1}));
    expect(sight.pair_count() == 1 && sight.targets_of(0)[0] == 1, "So enemy 1 is the nearest seen");

    const float door_x[] = {2.5F}, hinge_y[] = {1}, latch_y[] = {2}; // From one wall to the other.
    sl::SegmentOccluder doors;
    check(doors.set(sl::Vec2View(door_x, hinge_y, 1), sl::Vec2View(door_x, latch_y, 1)));
    expect(!is_clear(guard, enemies[1], {tiles, doors}), "The shut door hides it");
    check(doors.set_enabled(/*first=*/0, /*count=*/1, false));
    expect(is_clear(guard, enemies[1], {tiles, doors}), "The open door does not");
    check(tiles.set_tile(2, 1, /*solid=*/true));
    expect(!is_clear(guard, enemies[1], {tiles, doors}), "A tile in the doorway does");
}

void building() {
    // clang-format off
    const std::uint8_t solid[] = {0, 0, 1, 1, 1,
                                  0, 0, 1, 1, 1,  // The barracks are three tiles by three.
                                  0, 0, 1, 1, 1};
    sl::TileOccluder tiles;
    check(tiles.set({.width = 5, .height = 3}, solid));
    // clang-format on

    const sl::Cone all_round = sl::Cone::from_fov_degrees(360, 20);
    sl::Perception2 sight;
    check(sight.update({.eye = {0.5F, 0.5F}, .cone = all_round, .occluders = tiles},
                       {.position = {3.5F, 1.5F}, .radius = 2.2F}));
    expect(sight.pair_count() == 1, "A building's own tiles do not hide it");
}

void hill() {
    const float heights[] = {0, 1, 0, 0, 1, 0}; // A ridge, one metre high, along x = 5.
    sl::TerrainOccluder ground;
    check(ground.set({.width = 3, .height = 2, .cell_size = 5}, heights));

    const sl::Vec3 eye{0, 1.7F, 2};
    const float x[] = {10}, y[] = {0}, z[] = {2};
    const sl::Vec3View feet(x, y, z, 1);
    sl::Vec3Buffer chests(feet.size());
    check(sl::add(feet, sl::Vec3{0, 1.3F, 0}, chests));
    expect(!is_clear(eye, feet[0], {ground}), "The ridge hides the feet");
    expect(is_clear(eye, chests[0], {ground}), "The chest shows above it");
    expect(is_clear(eye, {3, 0.6F, 2}, {ground}), "Feet on the near slope are seen");
}

} // namespace

int main() try {
    rooms();
    building();
    hill();
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "walls: %s\n", error.what());
    return 1;
}
