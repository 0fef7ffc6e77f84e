#include "scenes.hpp"

#include "harness/random.hpp"

#include <algorithm>
#include <numbers>

namespace bench {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float neighbours = 32;

float square_side(std::size_t n) {
    return Scene().cone.range() * std::sqrt(pi * static_cast<float>(n) / neighbours);
}

template <class Place>
Scene level_scene(std::size_t n, Random& random, Place place) {
    Scene scene;
    for (std::size_t i = 0; i < n; ++i) {
        const sl::Vec2 ground = place();
        scene.position.push_back({ground.x, random.uniform(0, 4), ground.y});
        const float heading = random.radians();
        scene.forward.push_back({std::cos(heading), 0, std::sin(heading)});
    }
    return scene;
}

Scene square_scene(std::size_t n, float side) {
    Random random;
    return level_scene(n, random, [&] { return sl::Vec2{random.uniform(0, side), random.uniform(0, side)}; });
}

template <class Range>
Scene with_ranges(Scene scene, Range range_of) {
    for (std::size_t i = 0; i < scene.position.size(); ++i)
        must(scene.cones.push_back(sl::Cone::from_cosine(scene.cone.min_cosine(), range_of(i))));
    return scene;
}

} // namespace

sl::Observers3 Scene::observers() const {
    return {.eye = position,
            .forward = forward,
            .cone = cones.empty() ? sl::ConeIn(cone) : sl::ConeIn(cones),
            .self = others.empty() ? sl::Self(sl::same_index) : sl::Self()};
}

Scene uniform_scene(std::size_t n) { return square_scene(n, square_side(n)); }

Scene clustered_scene(std::size_t n) {
    constexpr std::size_t crowd_size = 1000;
    constexpr float sigma = 40;
    const float side = 4 * square_side(n);
    Random random;
    std::vector<sl::Vec2> places;
    while (places.size() < n) {
        const sl::Vec2 centre{random.uniform(0, side), random.uniform(0, side)};
        for (std::size_t i = 0; i < crowd_size; ++i) {
            places.push_back({centre.x + random.gaussian(sigma), centre.y + random.gaussian(sigma)});
            std::swap(places.back(), places[random.below(places.size())]);
        }
    }
    std::size_t next = 0;
    return level_scene(n, random, [&] { return places[next++]; });
}

Scene volume_scene(std::size_t n) {
    Scene scene;
    const float side = scene.cone.range() * std::cbrt(4 * pi / 3 * static_cast<float>(n) / neighbours);
    Random random;
    for (std::size_t i = 0; i < n; ++i) {
        scene.position.push_back({random.uniform(0, side), random.uniform(0, side), random.uniform(0, side)});
        scene.forward.push_back({random.gaussian(1), random.gaussian(1), random.gaussian(1)});
    }
    return scene;
}

Scene z_up_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    for (sl::Vec3Buffer* vectors : {&scene.position, &scene.forward})
        std::swap_ranges(vectors->y().begin(), vectors->y().end(), vectors->z().begin());
    return scene;
}

Scene far_crowds_scene(std::size_t n) {
    constexpr float shift = 1e6F / std::numbers::sqrt2_v<float>;
    Scene scene = square_scene(n, square_side(n / 2));
    Random random;
    for (std::size_t i = 0; i < n; ++i)
        if (random.coin()) {
            scene.position.x()[i] += shift;
            scene.position.z()[i] += shift;
        }
    return scene;
}

Scene stray_agent_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    scene.position.set(n / 2, {1e30F, 1e30F, 1e30F});
    return scene;
}

// As many from 2 to 20 as from 20 to 200, so that no one cell size suits.
Scene mixed_ranges_scene(std::size_t n) {
    Random random;
    return with_ranges(uniform_scene(n),
                       [&](std::size_t) { return 2 * std::pow(100.0F, random.uniform(0, 1)); });
}

Scene one_unlimited_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    const float range = scene.cone.range();
    scene.position.set(n / 2, {square_side(n) / 2, 2, square_side(n) / 2});
    return with_ranges(std::move(scene), [&](std::size_t i) { return i == n / 2 ? sl::unlimited : range; });
}

Scene ten_observers_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    scene.others = scene.position;
    scene.position.resize(10);
    scene.forward.resize(10);
    return scene;
}

Scene one_target_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    scene.others.push_back({square_side(n) / 2, 2, square_side(n) / 2});
    return scene;
}

Scene one_point_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    for (std::size_t i = 0; i < n; ++i)
        scene.position.set(i, {5, 2, 5});
    return scene;
}

// The targets stand in a square of 25, well out of everyone's range.
Scene distant_camp_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    scene.others = square_scene(n, 25).position;
    for (float& x : scene.others.x())
        x += 4 * square_side(n);
    return scene;
}

// Whole-number positions and a range of 0.
Scene own_tile_scene(std::size_t n) {
    Scene scene = square_scene(n, std::sqrt(static_cast<float>(n)));
    for (std::size_t i = 0; i < n; ++i)
        scene.position.set(i, {std::floor(scene.position[i].x), 0, std::floor(scene.position[i].z)});
    scene.cone = sl::Cone::from_fov_degrees(360, 0);
    return scene;
}

// One target in 500 is alive, and the rest are parked at infinity.
Scene dead_pool_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    scene.others = scene.position;
    for (std::size_t i = 0; i < n; ++i)
        if (i % 500 != 0)
            scene.others.set(i, {sl::unlimited, sl::unlimited, sl::unlimited});
    return scene;
}

} // namespace bench
