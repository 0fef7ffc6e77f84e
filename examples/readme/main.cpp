#include <cstdio>
#include <sightlane/sightlane.hpp>
namespace sl = sightlane;

int main() {
    const std::uint8_t solid[] = {0, 1, 0, 0, 0, 0}; // two rows of three tiles, one of them a wall
    sl::TileOccluder walls;
    if (walls.set({.width = 3, .height = 2, .cell_size = 4}, solid) != sl::Status::ok)
        return 1;
    const float x[] = {1, 6}, y[] = {1, 7}; // two guards
    const sl::Vec2 player{10, 6};
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, /*range=*/20);
    sl::Perception2 sight;
    if (sight.update({.eye = sl::Vec2View(x, y, 2), .forward = {1, 0}, .cone = cone, .occluders = walls},
                     {.position = player}) != sl::Status::ok)
        return 1;
    for (unsigned guard = 0; guard < 2; ++guard)
        std::puts(sight.targets_of(guard).empty() ? "hidden" : "seen"); // hidden, then seen
}
