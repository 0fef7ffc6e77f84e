// Outlines whose corners and areas are known.
#include "outline/outline_levels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace outline_test {
namespace {

constexpr double pi = std::numbers::pi;

sl::Cone cone_of(float degrees, float range) { return sl::Cone::from_fov_degrees(degrees, range); }

template <int D>
sl::VecBuffer<D> buffer_of(std::initializer_list<sl::Vec<D>> values) {
    sl::VecBuffer<D> buffer;
    for (const sl::Vec<D> value : values)
        buffer.push_back(value);
    return buffer;
}

double distance_of(sl::Vec2 a, sl::Vec2 b) { return std::hypot(double{a.x} - b.x, double{a.y} - b.y); }

/// The sum of the triangles' areas, which is too large if any overlap or are flipped.
template <int D>
double area_of(std::span<const sl::Vec<D>> fan) {
    double area = 0;
    for (std::size_t i = 2; i < fan.size(); ++i) {
        const auto side = [&](std::size_t k) {
            std::array<double, 3> d{double{fan[k].x} - fan[0].x, double{fan[k].y} - fan[0].y, 0};
            if constexpr (D == 3)
                d[2] = double{fan[k].z} - fan[0].z;
            return d;
        };
        const auto a = side(i - 1), b = side(i);
        area +=
            std::hypot(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]) / 2;
    }
    return area;
}

template <int D>
double area_seen(sl::Vec<D> eye, sl::Vec<D> forward, sl::Cone cone, const sl::Occluders<D>& walls = {},
                 const sl::OutlineOptions<D>& options = {}) {
    sl::ViewOutline<D> outline;
    EXPECT_OK(outline.update(eye, forward, cone, walls, options));
    return area_of(outline.points_of(0));
}

void expect_corners(std::span<const sl::Vec2> points, const std::vector<sl::Vec2>& corners, double within) {
    ASSERT_EQ(points.size(), corners.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        EXPECT_LE(distance_of(points[i], corners[i]), within)
            << i << ": " << points[i].x << ", " << points[i].y;
}

/// Its floor is 10 by 6 tiles, and starts one tile from the origin.
sl::TileOccluder room_at(sl::Vec2 origin) {
    std::vector<std::uint8_t> solid;
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 12; ++x)
            solid.push_back(x % 11 == 0 || y % 7 == 0 ? 1 : 0);
    sl::TileOccluder tiles;
    EXPECT_OK(tiles.set({.width = 12, .height = 8, .origin = origin}, solid));
    return tiles;
}

TEST(OutlineShape, ARoomIsItsFourCornersWhicheverWayTheEyeFaces) {
    support::Random random(3);
    sl::ViewOutline2 outline;
    for (const float o : {0.0F, 4096.0F})
        for (int trial = 0; trial < 12; ++trial) {
            const sl::TileOccluder room = room_at({o, o});
            const sl::Vec2 eye{o + 1.3F + random.positive(2), o + 1.3F + random.positive(1)};
            const sl::Vec2 forward = trial == 0   ? sl::Vec2{}
                                     : trial == 1 ? sl::Vec2{1, 0}
                                                  : draw_vector<2>(random);
            ASSERT_OK(outline.update(eye, forward, cone_of(360, 16), room));
            expect_corners(
                outline.points_of(0),
                {eye, {o + 11, o + 7}, {o + 1, o + 7}, {o + 1, o + 1}, {o + 11, o + 1}, {o + 11, o + 7}},
                1.0 / 32);
            EXPECT_EQ(distance_of(outline.points_of(0)[1], outline.points_of(0).back()), 0);
        }
}

TEST(OutlineShape, AShadowHasSharpSides) {
    const auto a = buffer_of<2>({{2, -1}, {6, -20}}), b = buffer_of<2>({{2, 0.5F}, {6, 20}});
    sl::SegmentOccluder walls;
    ASSERT_OK(walls.set(a, b));
    sl::ViewOutline2 outline;
    for (const float tolerance : {0.25F, 0.04F, 0.001F}) {
        ASSERT_OK(outline.update({0, 0}, {1, 0}, cone_of(90, 10), walls, {.tolerance = tolerance}));
        expect_corners(outline.points_of(0),
                       {{0, 0}, {6, -6}, {6, -3}, {2, -1}, {2, 0.5F}, {6, 1.5F}, {6, 6}}, tolerance / 4);
    }
}

TEST(OutlineShape, AnOpenConeHasItsOwnAreaAtAnyScale) {
    for (const float range : {1e-20F, 1.0F, 1e20F})
        for (const float degrees : {0.0F, 1.0F, 90.0F, 180.0F, 181.0F, 300.0F, 360.0F})
            for (const float near_share : {0.0F, 0.5F, 2.0F}) {
                const double inner = std::min(near_share, 1.0F);
                const double area = pi * (degrees + (360 - degrees) * inner * inner) / 360;
                const sl::Cone cone = cone_of(degrees, range).with_near_radius(near_share * range);
                EXPECT_NEAR(area_seen<2>({}, {-3e-30F, 4e-30F}, cone) / range / range, area, area / 128)
                    << degrees << ", " << near_share;
            }
    EXPECT_NEAR(area_seen<2>({}, {}, cone_of(300, 4).with_near_radius(2)), 4 * pi, 0.1);
    EXPECT_GT(area_seen<2>({}, {1, 0}, cone_of(360, 1), {}, {.tolerance = sl::unlimited}), 0.9 * pi);
}

TEST(OutlineShape, ATiltedConeNarrowsOrCloses) {
    // Forward is 60 degrees above the plane, so a level direction's cosine with it is at most a half.
    const sl::Vec3 forward{1, std::sqrt(3.0F), 0};
    EXPECT_EQ(area_seen<3>({}, forward, sl::Cone::from_cosine(0.51F, 1)), 0);
    EXPECT_NEAR(area_seen<3>({}, forward, sl::Cone::from_cosine(0.25F, 1)), pi / 3, 0.01);
    EXPECT_NEAR(area_seen<3>({}, forward, sl::Cone::from_cosine(-0.25F, 1)), 2 * pi / 3, 0.01);
    EXPECT_NEAR(area_seen<3>({}, forward, sl::Cone::from_cosine(-0.51F, 1)), pi, 0.01);
    EXPECT_EQ(area_seen<3>({}, {0, 1, 0}, cone_of(180, 1)), 0);
    EXPECT_NEAR(area_seen<3>({}, {0, 1, 0}, cone_of(181, 1)), pi, 0.01);
}

TEST(OutlineShape, ItLiesSquareToAnyUpAndTurnsAboutIt) {
    sl::ViewOutline3 outline;
    const auto up = buffer_of<3>({{1, 2, -2}, {-1e30F, 0, 0}});
    ASSERT_OK(outline.update({0, 0, 0}, {0, 1, 1}, cone_of(100, 3), {}, {.up = up}));
    for (std::size_t i = 0; i < up.size(); ++i) {
        const std::span<const sl::Vec3> fan = outline.points_of(i);
        const auto height = [&](sl::Vec3 p) {
            return (double{p.x} * up[i].x + double{p.y} * up[i].y + double{p.z} * up[i].z) /
                   std::hypot(double{up[i].x}, double{up[i].y}, double{up[i].z});
        };
        EXPECT_NEAR(area_of(fan), 2.5 * pi, 0.05);
        for (std::size_t k = 2; k < fan.size(); ++k) {
            const sl::Vec3 a = fan[k - 1], b = fan[k];
            EXPECT_NEAR(height(b), 0, 1e-6);
            EXPECT_GT(height({a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}), 0);
        }
    }
}

TEST(OutlineShape, AnEyeOnAWallsFaceSeesTheRoom) {
    const sl::TileOccluder room = room_at({});
    for (const sl::Vec2 eye : {sl::Vec2{1, 3.5F}, {11, 3.5F}, {4, 1}, {4.2F, 7}, {1, 1}, {11, 7}})
        EXPECT_NEAR(area_seen<2>(eye, {1, 0}, cone_of(360, 16), room), 60, 0.3) << eye.x << ", " << eye.y;
}

TEST(OutlineShape, ACornerThatSightGrazesHidesTheWallBehindIt) {
    sl::TileOccluder room = room_at({});
    ASSERT_OK(room.set_tile(2, 4, true));
    // The rays of this narrow cone all miss the pillar, and pass within 1/256 of a tile of its corner.
    const sl::Vec2 eye{2 - 1.0F / 16, 4 + 1.0F / 16 - 1.0F / 256};
    sl::ViewOutline2 outline;
    ASSERT_OK(outline.update(eye, {1, -1}, cone_of(2, 16), room));
    for (const sl::Vec2 point : outline.points_of(0))
        EXPECT_LT(distance_of(eye, point), 0.125);
    ASSERT_OK(outline.update(eye, {1, -1.5F}, cone_of(2, 16), room));
    EXPECT_GT(distance_of(eye, outline.points_of(0).back()), 3);
}

TEST(OutlineShape, AnEyeSeesOutOfItsOwnBody) {
    sl::ShapeOccluder3 body;
    ASSERT_OK(body.set(sl::Shape3::capsule(0.3F, 1.8F), {}));
    EXPECT_NEAR(area_seen<3>({0, 0.7F, 0}, {1, 0, 0}, cone_of(360, 2), body), 4 * pi, 0.05);
}

TEST(OutlineShape, AnEyeOnTheFloorSeesAcrossItAndABuriedOneSeesNothing) {
    const float heights[] = {2, 2, 2, 2};
    sl::TerrainOccluder ground;
    ASSERT_OK(ground.set({.width = 2, .height = 2, .cell_size = 40, .origin = {-20, -20}}, heights));
    const auto corners = buffer_of<3>({{-30, 2, -30}, {30, 2, -30}, {0, 2, 30}});
    sl::MeshOccluder floor;
    ASSERT_OK(floor.set_triangles(corners));
    EXPECT_NEAR(area_seen<3>({1, 2, 1}, {1, 0, 0}, cone_of(360, 2), ground), 4 * pi, 0.05);
    EXPECT_NEAR(area_seen<3>({1, 2, 1}, {1, 0, 0}, cone_of(360, 2), floor), 4 * pi, 0.05);
    sl::ViewOutline3 outline;
    ASSERT_OK(outline.update({1, 1, 1}, {1, 0, 0}, cone_of(360, 2), ground));
    EXPECT_TRUE(outline.points_of(0).empty());
}

TEST(OutlineShape, SmokeEndsSightAtItsDepthUnlessTheObserverSeesThroughIt) {
    sl::ShapeOccluder2 bank;
    ASSERT_OK(bank.set(sl::Shape2::circle(50).with_sight_depth(1.5F), {}));
    const sl::TileOccluder room = room_at({});
    const std::uint32_t sees_through[] = {0, 1, 2, 3};
    const double areas[] = {2.25 * pi, 2.25 * pi, 60, 144 * pi};
    sl::ViewOutline2 outline;
    ASSERT_OK(outline.update({5, 4}, {1, 0}, cone_of(360, 12), {room, bank}, {.sees_through = sees_through}));
    ASSERT_EQ(outline.observer_count(), 4U);
    for (std::size_t i = 0; i < 4; ++i)
        EXPECT_NEAR(area_of(outline.points_of(i)), areas[i], areas[i] / 64) << i;
}

} // namespace
} // namespace outline_test
