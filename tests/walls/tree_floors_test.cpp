// A point on a mesh's floor is above it, and the lift that makes it so opens no leak.
#include "walls/tree_checks.hpp"

#include <bit>
#include <cmath>

namespace tree_checks {
namespace {

using Spot = support::Corner<3>;

void add_quad(std::vector<Wall<3>>& walls, Spot a, Spot b, Spot c, Spot d) {
    walls.push_back({a, b, c});
    walls.push_back({a, c, d});
}

/// Level, and centred on the y axis.
std::vector<Wall<3>> sheet_at(float y, float reach = 50) {
    std::vector<Wall<3>> walls;
    add_quad(walls, {-reach, y, -reach}, {-reach, y, reach}, {reach, y, reach}, {reach, y, -reach});
    return walls;
}

/// The scene has y up. It is also tried with y and z swapped, and z up.
void expect_every_ray(WallScene<3> scene, bool blocked) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
        sl::MeshOccluder mesh;
        ASSERT_OK(support::set_walls<3>(mesh, scene.walls, up));
        expect_blocked<3>(mesh, scene.rays, std::vector(scene.rays.size(), blocked));
        for (Wall<3>& wall : scene.walls)
            for (Spot& corner : wall)
                std::swap(corner[1], corner[2]);
        for (WallRay<3>& ray : scene.rays) {
            std::swap(ray.from[1], ray.from[2]);
            std::swap(ray.to[1], ray.to[2]);
        }
    }
}

/// A square that rises along x and z alike.
struct Ramp {
    float centre, reach, slope;

    [[nodiscard]] float rise(float x, float z) const { return slope * (0.6F * x + 0.8F * z); }

    [[nodiscard]] std::vector<Wall<3>> walls() const {
        const auto at = [&](float x, float z) { return Spot{centre + x, rise(x, z), centre + z}; };
        std::vector<Wall<3>> quad;
        add_quad(quad, at(-reach, -reach), at(-reach, reach), at(reach, reach), at(reach, -reach));
        return quad;
    }

    /// Mixed from a triangle's corners in floats, as a game would. Half are close to the middle.
    [[nodiscard]] Spot foot(support::Random& random) const {
        const float spread = random.one_in(2) ? 0.8F : 0.002F;
        float s = 0.5F + spread * random.symmetric(-1), t = 0.5F + spread * random.symmetric(-1);
        const std::vector<Wall<3>> quad = walls();
        const Spot &a = quad[0][0], &b = s < t ? quad[0][1] : quad[1][2], &c = quad[0][2];
        if (s < t)
            std::swap(s, t);
        Spot point;
        for (std::size_t i = 0; i < 3; ++i)
            point[i] = a[i] + s * (b[i] - a[i]) + t * (c[i] - b[i]);
        return point;
    }

    /// From eyes that are `height` above the ramp, and as far aside, to feet on it.
    [[nodiscard]] WallScene<3> seen_from(float height) const {
        support::Random random(11);
        WallScene<3> scene{walls(), {}};
        while (scene.rays.size() < support::scaled(60, 20)) {
            const Spot to = foot(random);
            const float x = height * random.symmetric(0), z = height * random.symmetric(0);
            scene.rays.push_back({{to[0] + x, to[1] + rise(x, z) + height, to[2] + z}, to});
        }
        return scene;
    }
};

TEST(MeshFloors, FeetOnARampAreSeenFromAboveAndHiddenFromBelow) {
    for (const float centre : {0.0F, -37.0F, 1000.0F, 65'536.0F})
        for (const float reach : {5.0F, 100.0F})
            for (const float slope : {0.0F, 0.3F, 1.0F, 3.0F}) {
                SCOPED_TRACE(testing::Message() << centre << ", " << reach << ", " << slope);
                const Ramp ramp{centre, reach, slope};
                for (const float height : {1.7F, 300.0F, -1.7F})
                    expect_every_ray(ramp.seen_from(height), height < 0);
            }
}

/// A lift in proportion to the ray alone would be less than a float step here.
TEST(MeshFloors, AShortRayFarFromTheOriginSeesFeet) {
    for (const float centre : {1000.0F, -20'000.0F})
        expect_every_ray(Ramp{centre, 5, 0.5F}.seen_from(0.05F), false);
}

TEST(MeshFloors, FeetOnOneRampSeeEachOther) {
    for (const float centre : {0.0F, 5000.0F}) {
        const Ramp ramp{centre, 20, 0.5F};
        support::Random random(12);
        WallScene<3> scene{ramp.walls(), {}};
        const Spot far_corner = scene.walls[0][2];
        while (scene.rays.size() < 100)
            scene.rays.push_back({ramp.foot(random), random.one_in(4) ? far_corner : ramp.foot(random)});
        std::erase_if(scene.rays,
                      [](const WallRay<3>& ray) { return std::abs(ray.from[0] - ray.to[0]) < 0.5F; });
        expect_every_ray(scene, false);
    }
}

TEST(MeshFloors, FeetUpstairsAreHiddenFromTheStoreyBelow) {
    for (const float y : {0.0F, 3.0F, -4000.0F})
        for (const Spot feet : {Spot{0, y, 0}, Spot{7, y, 7}, Spot{1.3F, y, -9.1F}}) {
            expect_every_ray({sheet_at(y), {{{2, y - 1.3F, 1}, feet}, {{2, y - 3, 1}, feet}}}, true);
            expect_every_ray({sheet_at(y), {{{2, y + 1.7F, 1}, feet}, {{2, y, 1}, feet}}}, false);
        }
}

/// The second frame starts from the hints of the first.
TEST_ON_EVERY_BACKEND(MeshFloors, PerceptionSeesOnlyTheFeetOnItsOwnStorey) {
    std::vector<Wall<3>> walls = sheet_at(0);
    for (const Wall<3>& wall : sheet_at(3))
        walls.push_back(wall);
    sl::MeshOccluder mesh;
    ASSERT_OK(support::set_walls<3>(mesh, walls));
    for (const std::uint32_t count : {4U, 40U}) {
        sl::Vec3Buffer eyes, feet;
        for (std::uint32_t i = 0; i < count; ++i) {
            feet.push_back({static_cast<float>(i), i % 2 == 0 ? 0.0F : 3.0F, static_cast<float>(i % 7)});
            eyes.push_back({feet[i].x, feet[i].y + 1.7F, feet[i].z});
        }
        sl::Perception3 sight;
        for (int frame = 0; frame < 2; ++frame) {
            ASSERT_OK(sight.update({.eye = eyes,
                                    .forward = sl::Vec3{1, 0, 0},
                                    .cone = sl::Cone::from_fov_degrees(360, 100),
                                    .occluders = mesh},
                                   {.position = feet}));
            EXPECT_EQ(sight.pair_count(), count * count / 2);
            for (std::uint32_t i = 0; i < count; ++i)
                for (const std::uint32_t target : sight.targets_of(i))
                    EXPECT_EQ(target % 2, i % 2);
        }
    }
}

TEST(MeshFloors, FeetAreHiddenByAWallOnTheirFloorAndNotByOneUnderIt) {
    for (const float other_end : {0.0F, 6.0F}) {
        WallScene<3> scene{sheet_at(3), {{{-4, 3, 1}, {5, 3, -2}}}};
        add_quad(scene.walls, {0, 3, -9}, {0, 3, 9}, {0, other_end, 9}, {0, other_end, -9});
        expect_every_ray(scene, other_end > 3);
    }
}

TEST(MeshFloors, TheLiftIsAsStated) {
    struct Case {
        float x, length, lift;
    };
    for (const Case& stated : {Case{0, 1, 0x1p-15F}, Case{0, 16, 0x1p-11F}, Case{0, 1e6F, 0x1p-10F},
                               Case{64, 1, 0x1p-14F}, Case{-4096, 100, 0x1p-8F}})
        for (const float share : {0.99F, 1.01F}) {
            const WallRay<3> ray{{stated.x, stated.length, 0}, {stated.x, -share * stated.lift, 0}};
            expect_every_ray({sheet_at(0, 5000), {ray}}, share > 1);
        }
}

TEST(MeshFloors, AStrayVertexOrASkyboxOpensNoCeiling) {
    for (const float stray : {60.0F, 1e6F, 3e38F}) {
        WallScene<3> scene{sheet_at(3, 900), {}};
        scene.walls.push_back({{{0, -50, 0}, {1, -50, 0}, {stray, -stray, 0}}});
        for (const Wall<3>& sky : sheet_at(stray, stray))
            scene.walls.push_back(sky);
        const Spot under_ceiling{1, 2.998F, 2};
        scene.rays = {{under_ceiling, {3, 0, 1}}, {under_ceiling, {800, 2.998F, 0}}};
        expect_every_ray(scene, false);
        scene.rays = {{under_ceiling, {3, 3, 1}}, {under_ceiling, {800, 4, 0}}};
        expect_every_ray(scene, true);
    }
}

/// A shutter stands on the sill of a far larger level. Lifts that differed would part them.
TEST(MeshFloors, TwoMeshesThatMeetAreWatertight) {
    std::vector<Wall<3>> level = sheet_at(0, 4000), shutter;
    add_quad(level, {0, 0, -1}, {0, 0, 1}, {0, 1, 1}, {0, 1, -1});
    add_quad(shutter, {0, 1, -1}, {0, 1, 1}, {0, 2, 1}, {0, 2, -1});
    sl::MeshOccluder large, small;
    ASSERT_OK(support::set_walls<3>(large, level));
    ASSERT_OK(support::set_walls<3>(small, shutter));
    sl::Vec3Buffer targets;
    for (int step = -500; step < 500; ++step)
        targets.push_back({20, 1 + static_cast<float>(step) * 2e-5F, 0.3F});
    support::on_every_backend([&] {
        sl::MaskBuffer clear(targets.size());
        ASSERT_OK(sl::line_of_sight(sl::Vec3{-20, 1, 0}, targets, {large, small}, clear));
        EXPECT_EQ(clear.count(), 0U);
        ASSERT_OK(sl::line_of_sight(sl::Vec3{-20, 1, 0}, targets, large, clear));
        EXPECT_GT(clear.count(), 400U);
        EXPECT_LT(clear.count(), 600U);
    });
}

TEST(MeshFloors, TheLiftMovesNoEndAcrossAnUprightWall) {
    std::vector<Wall<3>> wall;
    add_quad(wall, {1, 0, -9}, {1, 0, 9}, {1, 3, 9}, {1, 3, -9});
    const Spot on{1, 1, 0}, behind{std::nextafter(1.0F, 0.0F), 1, 0};
    expect_every_ray({wall, {{on, {5, 2, 1}}, {on, {-5, 2, 1}}, {behind, {-5, 2, 1}}}}, false);
    expect_every_ray({wall, {{behind, {5, 2, 1}}}}, true);
}

TEST(MeshFloors, TheLargestFloatIsNotRaisedToInfinity) {
    constexpr float most = std::numeric_limits<float>::max();
    expect_every_ray({sheet_at(3), {{{0, 0, 0}, {0, most, 0}}, {{1, -most, 2}, {1, most, 2}}}}, true);
}

/// These rays are not lowered first, so many of their ends start on a triangle.
TEST(MeshFloors, DegenerateLevelsFollowTheOracle) {
    support::Random random(13);
    std::size_t moved_by_up = 0;
    for (const WallStyle style : support::wall_styles)
        for (const int exponent : {-104, -84, -81, -24, -3, 0, 9, 99}) {
            WallScene<3> scene =
                support::draw_wall_scene<3>({style, exponent, 8, support::scaled(150, 40)}, random);
            std::vector<std::vector<bool>> answers;
            sl::MeshOccluder mesh;
            for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
                scene.up = up;
                answers.push_back(support::truly_blocked_rays(scene));
                ASSERT_OK(support::set_walls<3>(mesh, scene.walls, up));
                expect_blocked<3>(mesh, scene.rays, answers.back());
            }
            moved_by_up += answers[0] != answers[1] ? 1U : 0U;
        }
    EXPECT_GT(moved_by_up, 12U);
}

/// Otherwise the tests of exactness would aim beside the edges and corners that they are about.
TEST(MeshFloors, TheOracleRaisesMostLoweredRaysBackExactly) {
    support::Random random(14);
    for (const WallStyle style : {WallStyle::lattice, WallStyle::far_lattice, WallStyle::grazing}) {
        const WallScene<3> scene = support::draw_wall_scene<3>({style, 0, 20, 400}, random);
        const WallScene<3> lowered = support::with_lowered_rays(scene);
        std::size_t alike = 0;
        for (std::size_t i = 0; i < scene.rays.size(); ++i) {
            const WallRay<3> back = support::raised(lowered.rays[i], scene.up);
            alike += back.from == scene.rays[i].from && back.to == scene.rays[i].to ? 1U : 0U;
        }
        EXPECT_GT(alike, 340U) << static_cast<int>(style);
    }
}

} // namespace
} // namespace tree_checks
