// Perception remembers where each ray was blocked. Whatever it remembers, it must answer as a fresh one does.
#include "walls/tree_checks.hpp"

#include <bit>
#include <optional>

namespace tree_checks {
namespace {

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeHints, NeverChangeAnAnswer) {
    support::on_every_backend([] {
        support::Random random(10);
        const auto draw = [&](std::size_t walls) {
            return support::draw_wall_scene<D>({WallStyle::lattice, 0, walls, 40}, random);
        };
        WallScene<D> scene = draw(900);
        std::optional<WallOccluder<D>> level(std::in_place);
        WallOccluder<D> doors;
        ASSERT_OK(support::set_walls<D>(*level, scene.walls));
        ASSERT_OK(support::set_walls<D>(doors, draw(200).walls));
        sl::Perception<D> kept;
        const auto expect_as_fresh = [&](const sl::Occluders<D>& occluders) {
            sl::VecBuffer<D> agents;
            for (const WallRay<D>& ray : scene.rays)
                agents.push_back(std::bit_cast<sl::Vec<D>>(ray.from));
            const sl::Observers<D> observers{.eye = agents,
                                             .forward = agents,
                                             .cone = sl::Cone::from_fov_degrees(360, 1000),
                                             .occluders = occluders};
            sl::Perception<D> fresh;
            ASSERT_OK(fresh.update(observers, {.position = agents}));
            for (int frame = 0; frame < 2; ++frame) {
                ASSERT_OK(kept.update(observers, {.position = agents}));
                for (std::size_t i = 0; i < agents.size(); ++i)
                    ASSERT_TRUE(std::ranges::equal(kept.targets_of(i), fresh.targets_of(i))) << i;
            }
        };
        expect_as_fresh({*level});
        const std::size_t before = kept.pair_count();
        ASSERT_OK(level->set_enabled(0, 800, false));
        expect_as_fresh({*level});
        EXPECT_GT(kept.pair_count(), before);
        ASSERT_OK(level->set_enabled(0, 800, true));
        expect_as_fresh({doors, *level});
        std::ranges::reverse(scene.rays);
        expect_as_fresh({*level});

        // The leaves of the larger level stay in memory, beyond those in use.
        ASSERT_OK(support::set_walls<D>(*level, draw(20).walls));
        expect_as_fresh({*level});
        ASSERT_OK(support::set_walls<D>(level.emplace(), draw(300).walls));
        scene.rays.insert(scene.rays.end(), 60, draw(300).rays[0]);
        expect_as_fresh({*level});
    });
}

} // namespace
} // namespace tree_checks
