// The rays of one eye share work, and must still get the answers of lone rays and of big integers.
#include "walls/tree_checks.hpp"

#include <bit>

namespace tree_checks {
namespace {

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeFans, OfAnyLengthAreExact) {
    support::Random random(7);
    std::size_t blocked = 0, rays = 0;
    for (const WallStyle style : support::wall_styles)
        for (std::size_t round = 0; round < support::scaled(60, 12); ++round) {
            const int exponent = round % 2 == 0 ? 0 : random.between(-125, 99);
            const std::size_t count = 1 + random.below(round % 4 == 0 ? 300 : 40);
            auto scene = support::draw_wall_scene<D>({style, exponent, 1 + random.below(30), count}, random);
            scene = support::with_lowered_rays(scene);
            // An eye on a corner is on the lines of some walls.
            scene.rays = from_one_eye<D>(scene.rays, round % 3 == 0 ? scene.walls[0][0] : scene.rays[0].from);
            WallOccluder<D> walls;
            ASSERT_OK(support::set_walls<D>(walls, scene.walls));
            const std::vector<bool> expected = support::truly_blocked_rays(scene);
            support::on_every_backend([&] { EXPECT_EQ(blocked_in_fan<D>(walls, scene.rays), expected); });
            blocked += static_cast<std::size_t>(std::count(expected.begin(), expected.end(), true));
            rays += count;
        }
    EXPECT_GT(blocked, rays / 10);
    EXPECT_LT(blocked, rays - rays / 10);
}

TEST(TreeFans, ARayThatIsNotFiniteOrHasNoLengthLeavesTheOthersAlone) {
    sl::SegmentOccluder walls;
    ASSERT_OK(support::set_walls<2>(walls, {{{{1, -1}, {1, 1}}}}));
    for (const float odd : {not_a_number, sl::unlimited, -3e38F, 0.0F})
        for (std::size_t place = 0; place < 20; ++place) {
            std::vector<WallRay<2>> rays;
            std::vector<bool> expected;
            for (std::size_t i = 0; i < 20; ++i) {
                rays.push_back({{0, 0}, {i == place ? odd : i % 2 == 0 ? 2.0F : 0.5F, 0}});
                expected.push_back(i == place ? odd != -3e38F && odd != 0 : i % 2 == 0);
            }
            support::on_every_backend([&] { EXPECT_EQ(blocked_in_fan<2>(walls, rays), expected); });
        }
}

/// The level's usual leaf is large, so the fan is tried as a packet, and meets far more leaves than it may.
TEST(TreeFans, ADenseSpotLosesNoWall) {
    std::vector<Wall<2>> level;
    for (int i = 0; i < 6000; ++i) {
        const auto x = static_cast<float>(i);
        level.push_back({{{x, -1}, {x, 1}}});
        level.push_back({{{x * 0x1p20F, 1e6F}, {x * 0x1p20F, 2e6F}}});
        level.push_back({{{x * 0x1p20F, -1e6F}, {x * 0x1p20F, -2e6F}}});
    }
    sl::SegmentOccluder walls;
    ASSERT_OK(support::set_walls<2>(walls, level));
    const std::vector<WallRay<2>> rays(8, {{-1, 0}, {6000, 0}});
    for (std::size_t shut = 0; shut < level.size(); shut += 3 * 293) {
        ASSERT_OK(walls.set_enabled(0, level.size(), false));
        ASSERT_OK(walls.set_enabled(shut, 1, true));
        support::on_every_backend([&] { EXPECT_EQ(blocked_in_fan<2>(walls, rays), std::vector(8, true)); });
    }
}

/// Perception sends many fans at once. The ranges give short and long ones, and some that are too wide to
/// share.
TEST(TreeFans, OfACrowdAreExact) {
    support::Random random(8);
    const auto level = support::draw_wall_scene<2>({WallStyle::lattice, 0, 200, 300}, random);
    sl::SegmentOccluder walls;
    ASSERT_OK(support::set_walls<2>(walls, level.walls));
    sl::Vec2Buffer agents;
    sl::ConeBuffer cones;
    for (const WallRay<2>& ray : level.rays) {
        agents.push_back(std::bit_cast<sl::Vec2>(ray.from));
        ASSERT_OK(cones.push_back(sl::Cone::from_fov_degrees(
            360, random.one_in(60) ? 150.0F : static_cast<float>(random.between(4, 20)))));
    }
    sl::Observers2 observers{.eye = agents, .forward = sl::Vec2{1, 0}, .cone = cones};
    sl::Perception2 all, seen;
    ASSERT_OK(all.update(observers, {.position = agents}, {.sorted = true}));
    WallScene<2> pairs{level.walls, {}};
    for (std::size_t i = 0; i < agents.size(); ++i)
        for (const std::uint32_t target : all.targets_of(i))
            pairs.rays.push_back({level.rays[i].from, level.rays[target].from});
    ASSERT_GT(pairs.rays.size(), 4 * agents.size());
    const std::vector<bool> expected = support::truly_blocked_rays(pairs);

    observers.occluders = walls;
    support::on_every_backend([&] {
        ASSERT_OK(seen.update(observers, {.position = agents}, {.sorted = true}));
        std::vector<bool> blocked;
        for (std::size_t i = 0; i < agents.size(); ++i)
            for (const std::uint32_t target : all.targets_of(i))
                blocked.push_back(!std::ranges::binary_search(seen.targets_of(i), target));
        EXPECT_EQ(blocked, expected);
    });
}

} // namespace
} // namespace tree_checks
