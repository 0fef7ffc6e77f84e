#include "scenes.hpp"

#include "harness/random.hpp"

#include <sightlane/arithmetic.hpp>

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

/// Two teams, each of which sees only the other.
template <class InFirst>
Scene with_teams(Scene scene, InFirst in_first_team) {
    for (std::size_t i = 0; i < scene.position.size(); ++i) {
        scene.layers.push_back(in_first_team(i) ? 1 : 2);
        scene.sees_layers.push_back(scene.layers.back() ^ 3);
    }
    return scene;
}

Scene wanting_the_nearest(Scene scene, sl::Cone cone = Scene().cone) {
    scene.cone = cone;
    scene.nearest = 1;
    return scene;
}

/// Every other agent is in one of eight towers, 20 wide, at a height that keeps about 32 in its range.
template <class Place>
Scene with_towers(std::size_t n, Place place) {
    const float side = square_side(n / 2);
    const float height = 1.15F * static_cast<float>(n) / 16;
    Scene scene = square_scene(n, side);
    Random random(3);
    for (std::size_t i = 1; i < n; i += 2) {
        const std::uint32_t tower = random.below(8);
        const auto centre = [&](std::uint32_t slot) { return side * (static_cast<float>(slot) + 0.5F) / 8; };
        scene.position.set(i,
                           place(sl::Vec3{centre(tower) + random.uniform(-10, 10), random.uniform(0, height),
                                          centre(tower * 3 % 8) + random.uniform(-10, 10)}));
    }
    return scene;
}

} // namespace

Gait::Gait(std::size_t n, float frame_seconds) {
    Random random(2);
    for (std::size_t i = 0; i < n; ++i) {
        stride_.push_back(random.uniform(1, 5) * frame_seconds);
        const float speed = random.uniform(0.2F, 1);
        const float turn = speed * (random.coin() ? frame_seconds : -frame_seconds);
        turn_.push_back({std::cos(turn), std::sin(turn)});
    }
}

void Gait::step(Scene& scene) const {
    if (scene.in_step)
        must(sl::add(scene.position, sl::Vec3{1, 0, 1}, scene.position));
    else
        must(sl::add_scaled(scene.position, scene.forward, stride_, scene.position));
    if (!scene.others.empty())
        must(sl::add(scene.others, sl::Vec3{stride_[0], 0, 0}, scene.others));
    const std::span<float> x = scene.forward.x(), z = scene.forward.z();
    for (std::size_t i = 0; i < x.size(); ++i) {
        const float turned = x[i] * turn_[i].x - z[i] * turn_[i].y;
        z[i] = x[i] * turn_[i].y + z[i] * turn_[i].x;
        x[i] = turned;
    }
}

std::vector<Scene> frames_of(Scene scene) {
    const std::size_t count = std::clamp<std::size_t>(50'000 / scene.agent_count(), 2, 64);
    const Gait gait(scene.position.size(), 1.0F / 60);
    std::vector<Scene> frames;
    frames.push_back(std::move(scene));
    while (frames.size() < count) {
        frames.push_back(frames.back());
        gait.step(frames.back());
    }
    return frames;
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

Scene nearest_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    scene.nearest = 4;
    return scene;
}

Scene layers_scene(std::size_t n) {
    return with_teams(uniform_scene(n), [](std::size_t i) { return i % 2 == 0; });
}

Scene radii_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    Random random(3);
    for (std::size_t i = 0; i < n; ++i)
        scene.radius.push_back(random.uniform(0.25F, 1));
    return scene;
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
    scene.in_step = true;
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
    scene.in_step = true;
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

// Four players among zombies.
Scene zombies_scene(std::size_t n) {
    return wanting_the_nearest(with_teams(uniform_scene(n), [](std::size_t i) { return i < 4; }),
                               sl::Cone::from_fov_degrees(360, sl::unlimited));
}

// Two squares 10 apart, with a square unit for each soldier.
Scene armies_scene(std::size_t n) {
    const float side = std::sqrt(static_cast<float>(n) / 2);
    Scene scene = with_teams(square_scene(n, side), [](std::size_t i) { return i % 2 == 0; });
    for (std::size_t i = 1; i < n; i += 2)
        scene.position.x()[i] += side + 10;
    return wanting_the_nearest(std::move(scene), sl::Cone::from_fov_degrees(360, sl::unlimited));
}

Scene armies_at_100_scene(std::size_t n) {
    return wanting_the_nearest(armies_scene(n), sl::Cone::from_fov_degrees(360, 100));
}

// Half of the crowd stands in one Gaussian blob.
Scene blob_scene(std::size_t n) {
    constexpr float sigma = 5;
    const float middle = square_side(n) / 2;
    Scene scene = uniform_scene(n);
    Random random(3);
    for (std::size_t i = 1; i < n; i += 2)
        scene.position.set(
            i, {middle + random.gaussian(sigma), scene.position[i].y, middle + random.gaussian(sigma)});
    return wanting_the_nearest(std::move(scene));
}

Scene nearest_on_one_point_scene(std::size_t n) { return wanting_the_nearest(one_point_scene(n)); }

// Two roads 4 wide that cross, with 11.5 pairs an agent.
Scene roads_scene(std::size_t n) {
    const float half_length = 0.29F * static_cast<float>(n);
    Random random;
    return level_scene(n, random, [&] {
        const sl::Vec2 place{random.uniform(-half_length, half_length), random.uniform(-2, 2)};
        return random.coin() ? place : sl::Vec2{place.y, place.x};
    });
}

Scene towers_scene(std::size_t n) {
    return with_towers(n, [](sl::Vec3 place) { return place; });
}

// Seen from above, a tower would be a heap with a quadratic count of pairs. So these lie out from the edge.
Scene flat_towers_scene(std::size_t n) {
    return with_towers(n, [](sl::Vec3 place) { return sl::Vec3{place.x, 0, -place.y}; });
}

// One target in 100 has a radius of 100.
Scene giants_scene(std::size_t n) {
    Scene scene = uniform_scene(n);
    for (std::size_t i = 0; i < n; ++i)
        scene.radius.push_back(i % 100 == 0 ? 100 : 0);
    return scene;
}

} // namespace bench
