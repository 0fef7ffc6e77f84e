#include <cstdio>
#include <sightlane/sightlane.hpp>
namespace sl = sightlane;

int main() {
    const float x[] = {0, 10, 10, 40}, y[] = {0, 2, -15, 0};
    const sl::Vec2View agents(x, y, 4);
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, /*range=*/20);
    sl::Perception2 sight;
    const sl::Status status = sight.update(
        {.eye = agents, .forward = {1, 0}, .cone = cone, .self = sl::same_index}, {.position = agents});
    for (const unsigned target : sight.targets_of(0))
        std::printf("agent 0 sees agent %u\n", target); // agent 0 sees agent 1
    return status == sl::Status::ok ? 0 : 1;
}
