// Targets with a radius behind walls: the cases with known answers, and the leaks that a rim could bring.
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace support {
namespace {

const sl::Cone all_round = sl::Cone::from_fov_degrees(360);

/// For one observer and one target. It also checks that `nearest`, the general search and `explain` agree.
template <int D>
bool shows(const sl::Observers<D>& observer, sl::Vec<D> centre, float radius) {
    const sl::Targets<D> one{.position = centre, .radius = radius};
    sl::Perception<D> sight;
    EXPECT_OK(sight.update(observer, one));
    const bool seen = sight.pair_count() != 0;
    const std::vector<float> radii(20, radius);
    for (const std::uint32_t nearest : {0U, 1U}) {
        EXPECT_OK(sight.update(observer, {.position = centre, .radius = radii}, {.nearest = nearest}));
        EXPECT_EQ(sight.pair_count() != 0, seen);
    }
    sl::Explanation why;
    EXPECT_OK(sl::explain(observer, one, 0, 0, why));
    EXPECT_EQ(why.reason == sl::SightReason::seen, seen);
    return seen;
}

bool shows_from(sl::Vec2 eye, const sl::Occluders2& walls, sl::Vec2 centre, float radius) {
    return shows<2>({.eye = eye, .cone = all_round, .occluders = walls}, centre, radius);
}

bool shows_from_3d(sl::Vec3 eye, const sl::Occluders3& walls, sl::Vec3 centre, float radius) {
    return shows<3>({.eye = eye, .cone = all_round, .occluders = walls}, centre, radius);
}

template <class IsSolid>
sl::TileOccluder tiles_where(IsSolid is_solid) {
    std::vector<std::uint8_t> solid;
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x < 40; ++x)
            solid.push_back(is_solid(x, y) ? 1 : 0);
    sl::TileOccluder tiles;
    EXPECT_OK(tiles.set({.width = 40, .height = 40}, solid));
    return tiles;
}

/// A line through the corners.
sl::SegmentOccluder fence_along(const std::vector<sl::Vec2>& corners) {
    sl::Vec2Buffer points;
    for (const sl::Vec2 corner : corners)
        points.push_back(corner);
    const sl::Vec2View view = points;
    sl::SegmentOccluder fence;
    EXPECT_OK(fence.set(view.subspan(0, view.size() - 1), view.subspan(1, view.size() - 1)));
    return fence;
}

/// Each four corners are a quad.
sl::MeshOccluder quads_of(const std::vector<sl::Vec3>& corners) {
    sl::Vec3Buffer points;
    for (const sl::Vec3 corner : corners)
        points.push_back(corner);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < corners.size(); first += 4)
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
            indices.push_back(first + corner);
    sl::MeshOccluder mesh;
    EXPECT_OK(mesh.set(points, indices));
    return mesh;
}

template <int D>
std::size_t pairs_between(const sl::VecBuffer<D>& eyes, const sl::Occluders<D>& walls,
                          const sl::VecBuffer<D>& centres, const sl::FloatIn& radius) {
    sl::Perception<D> sight;
    EXPECT_OK(sight.update({.eye = eyes, .cone = all_round, .occluders = walls},
                           {.position = centres, .radius = radius}));
    return sight.pair_count();
}

/// The building's lowest tile is (18, 18). The wall fills column `wall`, to its left.
void expect_seen_but_not_through_wall(int width, int height, float radius, int wall) {
    const auto in_building = [&](int x, int y) {
        return x >= 18 && x < 18 + width && y >= 18 && y < 18 + height;
    };
    const sl::TileOccluder alone = tiles_where(in_building);
    const sl::TileOccluder walled = tiles_where([&](int x, int y) { return in_building(x, y) || x == wall; });
    const sl::Vec2 centre{18 + static_cast<float>(width) / 2, 18 + static_cast<float>(height) / 2};
    for (int step = 0; step < 24; ++step) {
        SCOPED_TRACE(testing::Message() << width << " by " << height << ", radius " << radius << ", wall "
                                        << wall << ", step " << step);
        const float turn = static_cast<float>(step) * 3.14159265F / 12;
        const sl::Vec2 eye{centre.x + 12 * std::cos(turn), centre.y + 12 * std::sin(turn)};
        EXPECT_TRUE(shows_from(eye, alone, centre, radius));
        EXPECT_TRUE(shows_from_3d({eye.x, 2, eye.y}, alone, {centre.x, 0, centre.y}, radius));
        const float past_wall = eye.x - static_cast<float>(wall);
        if (past_wall >= 0 && past_wall <= 1)
            continue;
        EXPECT_EQ(shows_from(eye, walled, centre, radius), past_wall > 1);
        EXPECT_EQ(shows_from_3d({eye.x, 2, eye.y}, walled, {centre.x, 0, centre.y}, radius), past_wall > 1);
    }
}

TEST_ON_EVERY_BACKEND(Rim, ABuildingIsSeenFromEverySideButNotThroughAWallBesideIt) {
    for (int width = 2; width <= 5; ++width)
        for (int height = 2; height <= 5; ++height)
            for (const float slack : {1.001F, 1.25F, 2.0F})
                for (const int wall : {17, 16})
                    expect_seen_but_not_through_wall(
                        width, height,
                        std::hypot(static_cast<float>(width), static_cast<float>(height)) / 2 * slack, wall);
}

TEST_ON_EVERY_BACKEND(Rim, AGateInAThickWallAndABuildingOffItsCentreAreSeen) {
    const sl::TileOccluder rampart = tiles_where([](int x, int /*y*/) { return x >= 18 && x < 21; });
    const sl::TileOccluder hut = tiles_where([](int x, int y) { return x / 2 == 9 && y / 2 == 9; });
    for (const sl::Vec2 eye : {sl::Vec2{5, 19.5F}, sl::Vec2{35, 19.5F}})
        EXPECT_TRUE(shows_from(eye, rampart, {19.5F, 19.5F}, 2.2F)) << eye.x;
    EXPECT_TRUE(shows_from({30, 30}, hut, {18.5F, 18.5F}, 2.2F));
}

// The corner is at (10, 10), and its shadow's edge runs along y = 10.
TEST_ON_EVERY_BACKEND(Rim, ATruckShowsPastACorner) {
    const sl::TileOccluder tiles = tiles_where([](int x, int y) { return x == 10 && y < 10; });
    const sl::SegmentOccluder fence = fence_along({{10, 0}, {10, 10}});
    const sl::MeshOccluder wall = quads_of({{10, -9, 0}, {10, -9, 10}, {10, 9, 10}, {10, 9, 0}});
    for (const float radius : {0.0F, 0.9F, 2.0F}) {
        EXPECT_EQ(shows_from({2, 10}, tiles, {20, 9}, radius), radius > 1);
        EXPECT_EQ(shows_from({2, 10}, fence, {20, 9}, radius), radius > 1);
        EXPECT_EQ(shows_from_3d({2, 1, 10}, tiles, {20, 1, 9}, radius), radius > 1);
        EXPECT_EQ(shows_from_3d({2, 1, 10}, wall, {20, 1, 9}, radius), radius > 1);
    }
}

// Were y taken for up, the rim would have no point towards -y.
TEST_ON_EVERY_BACKEND(Rim, TheWallsSayWhichWayIsUpIfTheObserverDoesNot) {
    const std::uint8_t solid[] = {1};
    sl::TileOccluder tower;
    ASSERT_OK(tower.set({.width = 1, .height = 1, .cell_size = 5, .up = sl::UpAxis::z}, solid));
    sl::Observers3 guard{.eye = {-9, 0, 0}, .cone = all_round, .occluders = tower};
    EXPECT_TRUE(shows<3>(guard, {9, 1, 0}, 2));
    for (const float junk : {0.0F, not_a_number}) {
        guard.up = sl::Vec3{0, junk, 0};
        EXPECT_TRUE(shows<3>(guard, {9, 1, 0}, 2));
    }
}

TEST_ON_EVERY_BACKEND(Rim, TheTopShowsOverARidge) {
    const float heights[] = {0, 2, 0, 0, 2, 0};
    sl::TerrainOccluder ridge;
    ASSERT_OK(ridge.set({.width = 3, .height = 2, .cell_size = 10}, heights));
    for (const float radius : {0.8F, 1.2F})
        EXPECT_EQ(shows_from_3d({1, 2, 5}, ridge, {19, 1, 5}, radius), radius > 1);
    const sl::Observers3 guard{
        .eye = {1, 2, 5}, .cone = all_round, .vertical_fov_degrees = 10.0F, .occluders = ridge};
    EXPECT_TRUE(shows<3>(guard, {19, 1, 5}, 2));
    EXPECT_FALSE(shows<3>(guard, {19, 1, 5}, 4)) << "the top is above the vertical limit";
}

TEST_ON_EVERY_BACKEND(Rim, APointCountsOnlyWithinTheAngleOrTheNearRadius) {
    const sl::SegmentOccluder fence = fence_along({{10, 0}, {10, 10}});
    const auto shows_to = [&](sl::Vec2 forward, sl::Cone cone) {
        return shows<2>({.eye = {2, 10}, .forward = forward, .cone = cone, .occluders = fence}, {20, 9}, 2);
    };
    const sl::Cone quarter = sl::Cone::from_fov_degrees(90);
    EXPECT_FALSE(shows_to({1, -1}, quarter)) << "the cone holds only the hidden part";
    EXPECT_TRUE(shows_to({1, 1}, quarter)) << "the cone holds only the part that shows";
    EXPECT_TRUE(shows_to({-1, 0}, quarter.with_near_radius(17)));
    EXPECT_TRUE(shows_to({1, 0}, sl::Cone::from_fov_degrees(90, 17))) << "its near side is in range";
    EXPECT_FALSE(shows_to({1, 0}, sl::Cone::from_fov_degrees(90, 16)));
}

TEST_ON_EVERY_BACKEND(Rim, ATargetStraightAboveOrBelowHasARim) {
    const sl::MeshOccluder lid =
        quads_of({{-0.2F, 5, -0.2F}, {0.2F, 5, -0.2F}, {0.2F, 5, 0.2F}, {-0.2F, 5, 0.2F}});
    for (const float off : {0.0F, 1e-30F, 1e-6F, 1e-2F})
        for (const float radius : {0.3F, 1.0F}) {
            EXPECT_EQ(shows_from_3d({off, 10, 0}, lid, {0, 0, 0}, radius), radius > 0.5F) << off;
            EXPECT_EQ(shows_from_3d({0, 0, off}, lid, {0, 10, 0}, radius), radius > 0.5F) << off;
        }
}

TEST_ON_EVERY_BACKEND(Rim, WorksAtAnyScaleAndGivesACallbackOnlyFiniteRays) {
    const sl::Occluder2 insists_on_finite{
        [](void* /*context*/, const sl::RayBlock2& rays, sl::MaskSpan /*clear*/) {
            for (std::size_t i = 0; i < rays.size(); ++i)
                for (const float value : {rays.from[i].x, rays.from[i].y, rays.to[i].x, rays.to[i].y})
                    EXPECT_TRUE(std::isfinite(value));
        }};
    for (const int exponent : {-100, -30, 30, 100, 123}) {
        const float unit = fixed_point(1, exponent);
        const sl::SegmentOccluder fence = fence_along({{10 * unit, 0}, {10 * unit, 10 * unit}});
        for (const float radius : {0.9F, 2.0F})
            EXPECT_EQ(shows_from({2 * unit, 10 * unit}, fence, {20 * unit, 9 * unit}, radius * unit),
                      radius > 1);
    }
    // The point that would show is beyond the largest float, and then only the end of its spoke is.
    const sl::SegmentOccluder fence = fence_along({{0, -3.4e38F}, {0, 2.5e38F}});
    const sl::TileOccluder tiles = tiles_where([](int x, int y) { return x == y; });
    for (const float radius : {3e38F, 1.39e38F, 1.3e38F})
        EXPECT_EQ(shows_from({-1e38F, 2e38F}, {insists_on_finite, tiles, fence}, {1e38F, 2e38F}, radius),
                  radius < 1.35e38F);
}

TEST_ON_EVERY_BACKEND(Rim, AUnitAgainstTheFarSideOfALongWallStaysHidden) {
    const sl::TileOccluder tiles = tiles_where([](int x, int /*y*/) { return x == 20; });
    const sl::SegmentOccluder fence = fence_along({{21, 0}, {21, 40}});
    const sl::MeshOccluder wall = quads_of({{21, -9, 0}, {21, -9, 40}, {21, 9, 40}, {21, 9, 0}});
    sl::Vec2Buffer eyes, centres;
    sl::Vec3Buffer eyes_3d, centres_3d;
    // Some eyes are inside the radius.
    for (const float x : {10.0F, 19.0F, 19.5F, 19.99F, 20.0F})
        for (int y = 8; y < 72; ++y) {
            eyes.push_back({x, static_cast<float>(y) / 2});
            eyes_3d.push_back({x, 1.7F, static_cast<float>(y) / 2});
        }
    for (const float x : {21.001F, 21.25F, 21.5F, 22.2F, 22.5F}) {
        centres.push_back({x, 20});
        centres_3d.push_back({x, 0, 20});
    }
    EXPECT_EQ(pairs_between<2>(eyes, tiles, centres, 1.5F), 0U);
    EXPECT_EQ(pairs_between<2>(eyes, fence, centres, 1.5F), 0U);
    EXPECT_EQ(pairs_between<3>(eyes_3d, tiles, centres_3d, 1.5F), 0U);
    EXPECT_EQ(pairs_between<3>(eyes_3d, wall, centres_3d, 1.5F), 0U);
}

// The rim point is (8, 2), and a wall that an end lies on does not block.
TEST_ON_EVERY_BACKEND(Rim, ARimThatEndsExactlyOnAWallIsNotSeenThroughIt) {
    const sl::SegmentOccluder fence = fence_along({{-4, -4}, {16, 6}});
    EXPECT_FALSE(shows_from({0, 0}, fence, {8, 0}, 2));
}

// Tiles (20, 19) and (19, 20) meet at a corner. The rim is just inside the first, so it belongs to the open
// tile above. The end of its spoke lies deeper, and the tile that holds an end does not block.
TEST_ON_EVERY_BACKEND(Rim, ASpokeThatEndsInATileDoesNotPassThroughIt) {
    const sl::TileOccluder tiles = tiles_where([](int x, int y) { return x + y == 39; });
    sl::Vec2Buffer eyes, centre;
    for (int i = 0; i < 1000; ++i)
        eyes.push_back({19.5F + static_cast<float>(i) * 0x1p-15F, 30});
    centre.push_back({19.5F, 19.9995F});
    EXPECT_EQ(pairs_between<2>(eyes, tiles, centre, 1.0F), 0U);
}

TEST(Rim, NothingShowsOutOfAClosedRoom) {
    const sl::TileOccluder square =
        tiles_where([](int x, int y) { return std::max(std::abs(x - 20), std::abs(y - 20)) == 3; });
    const sl::TileOccluder diamond =
        tiles_where([](int x, int y) { return std::abs(x - 20) + std::abs(y - 20) == 5; });
    const sl::SegmentOccluder fence =
        fence_along({{17.5F, 17}, {24, 17.5F}, {23.5F, 24}, {17, 23.5F}, {17.5F, 17}});
    Random random(1);
    const auto within = [&](int low, int high) {
        const int bits = random.one_in(2) ? 1 : 12;
        return fixed_point(random.between(low << bits, high << bits), -bits);
    };
    sl::Vec2Buffer eyes, centres;
    sl::Vec3Buffer eyes_3d, centres_3d;
    std::vector<float> radii;
    while (eyes.size() < scaled(600, 50)) {
        const sl::Vec2 eye{within(10, 31), within(10, 31)};
        if (std::max(std::abs(eye.x - 20.5F), std::abs(eye.y - 20.5F)) < 5.6F)
            continue;
        eyes.push_back(eye);
        eyes_3d.push_back({eye.x, within(0, 9), eye.y});
    }
    // The square room's faces and corners are among them.
    for (int i = 0; i < 400; ++i) {
        centres.push_back({within(18, 23), within(18, 23)});
        centres_3d.push_back({centres[centres.size() - 1].x, within(0, 3), centres[centres.size() - 1].y});
        radii.push_back(within(0, 8));
    }
    EXPECT_EQ(pairs_between<2>(eyes, square, centres, radii), 0U);
    EXPECT_EQ(pairs_between<3>(eyes_3d, square, centres_3d, radii), 0U);
    EXPECT_EQ(pairs_between<2>(eyes, fence, centres, radii), 0U);
    // Its corners are outside the diamond, so these keep away from them.
    for (std::size_t i = 0; i < centres.size(); ++i)
        centres.set(i, {within(19, 22), within(19, 22)});
    EXPECT_EQ(pairs_between<2>(eyes, diamond, centres, radii), 0U);
}

TEST(Rim, FeetOnAFloorOrARampDoNotShowFromBelow) {
    Random random(2);
    for (const float offset : {0.0F, 100.0F, 3000.0F})
        for (const float slope : {0.0F, 0.3F}) {
            SCOPED_TRACE(testing::Message() << "offset " << offset << ", slope " << slope);
            const auto above_floor = [&](float x, float z, float height) {
                const float world_x = offset + x;
                const double floor = double{offset} + 3 + double{slope} * (double{world_x} - offset);
                return sl::Vec3{world_x, static_cast<float>(floor + height), offset + z};
            };
            const sl::MeshOccluder floor = quads_of({above_floor(-40, -40, 0), above_floor(40, -40, 0),
                                                     above_floor(40, 40, 0), above_floor(-40, 40, 0)});
            sl::Vec3Buffer below, above, feet;
            std::vector<float> radii;
            for (std::size_t i = 0; i < scaled(150, 30); ++i) {
                const float x = random.symmetric(3), z = random.symmetric(3);
                below.push_back(above_floor(x, z, -1.3F));
                above.push_back(above_floor(x, z, 1.7F));
                const float feet_x = random.symmetric(3);
                feet.push_back(above_floor(feet_x, random.symmetric(3), 0));
                radii.push_back(0.2F + random.positive(1));
            }
            EXPECT_EQ(pairs_between<3>(below, floor, feet, radii), 0U);
            EXPECT_EQ(pairs_between<3>(above, floor, feet, radii), above.size() * feet.size());
        }
}

TEST(Rim, ACallbackGetsTheRimsRaysUnderThePairsIndices) {
    struct Ray {
        float from_x, from_y, to_x, to_y;
        std::uint32_t observer, target;
        bool operator==(const Ray&) const = default;
    };
    std::vector<Ray> asked;
    const auto hides_the_left = [](void* context, const sl::RayBlock2& rays, sl::MaskSpan clear) {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            static_cast<std::vector<Ray>*>(context)->push_back({rays.from[i].x, rays.from[i].y, rays.to[i].x,
                                                                rays.to[i].y, rays.observer[i],
                                                                rays.target[i]});
            clear.set(i, rays.to[i].y < 0);
        }
    };
    const float x[] = {100, 100, 8}, y[] = {100, 100, 0}, radius[] = {1, 1, 2}, eye_x[] = {-100, 0},
                eye_y[] = {0, 0};
    sl::Perception2 sight;
    ASSERT_OK(sight.update({.eye = sl::Vec2View(eye_x, eye_y, 2),
                            .cone = sl::Cone::from_fov_degrees(360, 10),
                            .occluders = sl::Occluder2{hides_the_left, &asked}},
                           {.position = sl::Vec2View(x, y, 3), .radius = radius}));
    EXPECT_EQ(sight.pair_count(), 1U);
    EXPECT_TRUE(
        asked ==
        (std::vector<Ray>{
            {0, 0, 8, 0, 1, 2}, {0, 0, 8, 2, 1, 2}, {0, 0, 8, -2, 1, 2}, {8, 0, 8, -2.03125F, 1, 2}}));
}

} // namespace
} // namespace support
