// Prints the hash that project/suites/same_bits.gd must get from Godot for the same scene.
#include <sightlane/sightlane.hpp>

#include <bit>
#include <cstdio>
#include <vector>

namespace sl = sightlane;

int main() {
    std::uint32_t state = 1, hash = 0;
    const auto roll = [&](std::uint32_t sides) {
        return ((state = state * 1664525 + 1013904223) >> 8) % sides;
    };
    const auto point = [&](float shift) {
        const float x = static_cast<float>(roll(6400)) / 128 + shift;
        return sl::Vec2{x, static_cast<float>(roll(6400)) / 128 + shift};
    };
    const auto add = [&](auto word) { hash = hash * 31 + std::bit_cast<std::uint32_t>(word); };

    std::vector<std::uint8_t> solid(std::size_t{50} * 50);
    for (std::uint8_t& tile : solid)
        tile = roll(12) == 0 ? 1 : 0;
    sl::Vec2Buffer position, forward;
    for (int i = 0; i < 500; ++i) {
        position.push_back(point(0));
        forward.push_back(point(-25));
    }

    const sl::Cone cone = sl::Cone::from_fov_degrees(100, 12);
    sl::TileOccluder tiles;
    sl::Perception2 sight;
    sl::TileFog fog;
    sl::Vec2Buffer units(forward.size());
    std::vector<float> fraction(position.size());
    for (const sl::Status status :
         {tiles.set({.width = 50, .height = 50}, solid),
          sight.update(
              {.eye = position, .forward = forward, .cone = cone, .self = sl::same_index, .occluders = tiles},
              {.position = position}),
          sl::normalize(forward, units), sl::cast_rays(position, sl::Vec2{25, 25}, tiles, fraction),
          fog.update(tiles, position.subspan(0, 20), forward.subspan(0, 20), cone)})
        if (status != sl::Status::ok)
            return 1;
    for (std::size_t i = 0; i < position.size(); ++i) {
        for (const std::uint32_t target : sight.targets_of(i))
            add(target);
        add(units[i].x);
        add(fraction[i]);
    }
    for (const std::size_t tile : fog.visible())
        add(static_cast<std::uint32_t>(tile));
    std::printf("%u\n", hash);
}
