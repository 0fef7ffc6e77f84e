// Prints the hash of each frame of a crowd among walls and smoke. frame.js plays the same frames in
// JavaScript.
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <cstdlib>
#include <iostream>
#include <vector>

namespace sl = sightlane;

namespace {

void check(sl::Status status) {
    if (status == sl::Status::ok)
        return;
    std::cerr << sl::last_failure().cause << '\n';
    std::abort();
}

/// Of all that it remembers.
std::uint64_t hash_of(const sl::Tracker2& tracker) {
    std::vector<std::byte> bytes(tracker.saved_size());
    check(tracker.save(bytes));
    std::uint64_t hash = 0;
    for (const std::byte byte : bytes)
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    return hash;
}

} // namespace

int main() {
    constexpr std::size_t side = 64;
    constexpr std::size_t count = 1000;
    support::Random random(25);
    std::vector<std::uint8_t> solid(side * side);
    for (std::uint8_t& tile : solid)
        tile = random.one_in(12) ? 1 : 0;
    sl::Vec2Buffer position(count);
    sl::Vec2Buffer forward(count);
    std::vector<std::uint64_t> ids(count);
    for (std::size_t i = 0; i < count; ++i) {
        position.set(i, {random.positive(6), random.positive(6)});
        forward.set(i, {random.symmetric(0), random.symmetric(0)});
        ids[i] = random.next() >> 11;
    }
    sl::TileOccluder walls;
    sl::ShapeOccluder2 smoke;
    check(walls.set({.width = side, .height = side}, solid));
    check(smoke.set(sl::Shape2::circle(12).with_sight_depth(4), {.position = sl::Vec2{32, 32}}));

    sl::Tracker2 tracker;
    const sl::Observers2 observers{.eye = position,
                                   .forward = forward,
                                   .cone = sl::Cone::from_fov_degrees(110, 6),
                                   .self = sl::same_index,
                                   .occluders = {walls, smoke}};
    for (int frame = 0; frame < 10; ++frame) {
        check(sl::add_scaled(position, forward, 0.25F, position));
        check(sl::turn_to_face(forward, position, sl::Vec2{32, 32}, 0.125F, forward));
        check(tracker.update(observers, {position}, {frame / 8.0, ids, ids}, {.memory_seconds = 0.5F}));
        std::cout << "frame\t" << tracker.pair_count() << ' ' << hash_of(tracker) << '\n';
    }
}
