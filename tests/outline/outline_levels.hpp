// A random level of each kind, and observers in it. It does no float arithmetic, so a golden test can use it.
#pragma once

#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <vector>

namespace outline_test {

/// In sixteenths of a unit.
inline float draw_length(support::Random& random, int low, int high) {
    return support::fixed_point(random.between(low, high), -4);
}

/// Within 8 units of the origin, and in 3D within 1 of the plane where the up axis is 0.
template <int D>
sl::Vec<D> draw_place(support::Random& random, sl::UpAxis up) {
    const float x = random.symmetric(3), y = random.symmetric(3), height = random.symmetric(0);
    if constexpr (D == 2)
        return {x, y};
    else
        return up == sl::UpAxis::y ? sl::Vec3{x, height, y} : sl::Vec3{x, y, height};
}

template <int D>
sl::Vec<D> draw_vector(support::Random& random) {
    const sl::Vec3 v{random.symmetric(0), random.symmetric(0), random.symmetric(0)};
    if constexpr (D == 2)
        return {v.x, v.y};
    else
        return v;
}

template <int D>
struct Level {
    Level(support::Random& random, sl::UpAxis up) {
        const sl::GroundGrid grid{
            .width = 24, .height = 24, .cell_size = 0.75F, .origin = {-9, -9}, .up = up};
        std::vector<std::uint8_t> solid;
        std::vector<float> heights;
        for (std::uint32_t i = 0; i < grid.width * grid.height; ++i) {
            solid.push_back(random.one_in(16) ? 1 : 0);
            heights.push_back(random.one_in(12) ? draw_length(random, 0, 40) : draw_length(random, -40, -16));
        }
        EXPECT_OK(tiles.set(grid, solid));
        EXPECT_OK(terrain.set(grid, heights));

        sl::VecBuffer<D> a, b;
        for (int i = 0; i < 12; ++i) {
            a.push_back(draw_place<D>(random, up));
            b.push_back(draw_place<D>(random, up));
        }
        if constexpr (D == 2)
            EXPECT_OK(walls.set(a, b));
        else
            EXPECT_OK(walls.set_triangles(a, up));

        using Shape = sl::Shape<D>;
        Shape box = Shape::box({2, 1}), instance{.form = sl::ShapeForm::instance, .walls = &walls};
        if constexpr (D == 3)
            box.size.z = 1.5F;
        const Shape kinds[] = {{.radius = 0.9F}, Shape::capsule(0.5F, 2.5F), box, instance};
        const Shape clouds[] = {Shape{.radius = 3}.with_sight_depth(2), box.with_sight_depth(0.75F),
                                Shape::capsule(1, 6).with_sight_depth(5)};
        place(things, kinds, 0.5F, random, up);
        place(smoke, clouds, 1.25F, random, up);
    }

    /// Each kind alone, and then several at once.
    [[nodiscard]] std::vector<sl::Occluders<D>> lists() const {
        std::vector<sl::Occluders<D>> all{{}, {tiles}, {walls}, {things}, {smoke}, {smoke, tiles, things}};
        if constexpr (D == 3)
            all.emplace_back(terrain);
        return all;
    }

    sl::TileOccluder tiles;
    sl::TerrainOccluder terrain;
    typename sl::Shape<D>::Walls walls;
    sl::ShapeOccluder<D> things, smoke;

private:
    static void place(sl::ShapeOccluder<D>& shapes, std::span<const sl::Shape<D>> kinds, float scale,
                      support::Random& random, sl::UpAxis up) {
        std::vector<std::uint32_t> kind;
        sl::VecBuffer<D> position;
        sl::VecBuffer<D == 2 ? 2 : 4> turn;
        for (std::size_t i = 0; i < 15; ++i) {
            kind.push_back(static_cast<std::uint32_t>(i % kinds.size()));
            position.push_back(draw_place<D>(random, up));
            const sl::Vec3 v = draw_vector<3>(random);
            if constexpr (D == 2)
                turn.push_back({v.x, v.y});
            else
                turn.push_back({v.x, v.y, v.z, 0.5F});
        }
        EXPECT_OK(shapes.set(kinds, {kind, position, turn, scale}));
    }
};

template <int D>
struct Watchers {
    Watchers(support::Random& random, sl::UpAxis up, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            eye.push_back(draw_place<D>(random, up));
            forward.push_back(random.one_in(12) ? sl::Vec<D>{} : draw_vector<D>(random));
            const float angles[] = {0,
                                    180,
                                    360,
                                    draw_length(random, 160, 2880),
                                    draw_length(random, 160, 5760),
                                    draw_length(random, 2880, 5760)};
            const float degrees = angles[random.below(std::size(angles))],
                        range = draw_length(random, 64, 192);
            const float near_radius = random.one_in(3) ? draw_length(random, 4, 96) : 0;
            EXPECT_OK(
                cone.push_back(sl::Cone::from_fov_degrees(degrees, range).with_near_radius(near_radius)));
        }
    }

    sl::VecBuffer<D> eye, forward;
    sl::ConeBuffer cone;
};

} // namespace outline_test
