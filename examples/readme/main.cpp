#include <cstdio>
#include <sightlane/sightlane.hpp>
namespace sl = sightlane;

int main() {
    const std::uint8_t solid[] = {0, 1, 0, 0, 0, 0}; // two rows of three tiles, one of them a wall
    sl::TileOccluder walls;
    if (walls.set({.width = 3, .height = 2, .cell_size = 4}, solid) != sl::Status::ok)
        return 1;

    const float x[] = {1, 6, 10}, y[] = {3, 7, 2}; // agent 2 is behind the wall
    const sl::Vec2View agents(x, y, 3);
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, /*range=*/20);
    sl::Perception2 sight;
    const sl::Status status = sight.update(
        {.eye = agents, .forward = {1, 0}, .cone = cone, .self = sl::same_index, .occluders = walls},
        {.position = agents});
    for (const unsigned target : sight.targets_of(0))
        std::printf("agent 0 sees agent %u\n", target); // agent 0 sees agent 1
    return status == sl::Status::ok ? 0 : 1;
}
