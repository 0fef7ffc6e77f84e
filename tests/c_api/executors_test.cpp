// The executors of line of sight, clarity, casts, the fog and the sums: each gets tasks, and changes no
// result.
#include "twins.hpp"

namespace {

/// A crowd that is large enough to be shared out, on a map of pillars.
struct CExecutors : testing::Test {
    static constexpr std::size_t n = 20'480;
    static constexpr std::uint32_t side = 512;

    std::vector<float> x = std::vector<float>(n), y = std::vector<float>(n);
    const SlVec2In position = sl_vec2_many(x.data(), y.data(), n);
    const SlConeIn cone = sl_cone_one(sl_cone_from_fov_degrees(360, 5));
    const std::unique_ptr<SlTileOccluder, void (*)(SlTileOccluder*)> tiles = CREATED(sl_tile_occluder);
    std::size_t tasks = 0;
    const SlExecutor executor{run_backwards, &tasks, 4};

    CExecutors() {
        support::Random random(5);
        for (std::size_t i = 0; i < n; ++i) {
            x[i] = static_cast<float>(random.below(side));
            y[i] = static_cast<float>(random.below(side));
        }
        std::vector<std::uint8_t> solid(std::size_t{side} * side);
        for (std::size_t i = 0; i < solid.size(); i += 301)
            solid[i] = 1;
        EXPECT_C_OK(sl_tile_occluder_set(tiles.get(), {side, side, 1, {0, 0}, SL_UP_AXIS_Y},
                                         {solid.data(), solid.size()}));
    }
};

TEST_F(CExecutors, ShareLineOfSight) {
    const SlVec2In eye = sl_vec2_one(200, 200);
    const SlOccluder2 walls = sl_tile_occluder_as_occluder2(tiles.get());
    std::vector<std::uint64_t> alone(n / 64), shared(n / 64);
    EXPECT_C_OK(sl_line_of_sight2(eye, position, {&walls, 1}, {alone.data(), n}));
    EXPECT_C_OK(sl_line_of_sight_with_executor2(eye, position, {&walls, 1}, {shared.data(), n}, executor));
    EXPECT_GT(tasks, 1U);
    EXPECT_EQ(shared, alone);
}

TEST_F(CExecutors, ShareClarityAndCasts) {
    const SlVec2In eye = sl_vec2_one(200, 200);
    const SlOccluder2 walls = sl_tile_occluder_as_occluder2(tiles.get());
    std::vector<float> alone(n), shared(n);
    EXPECT_C_OK(sl_clarity2(eye, position, {&walls, 1}, {alone.data(), n}));
    EXPECT_C_OK(sl_clarity_with_executor2(eye, position, {&walls, 1}, {shared.data(), n}, executor));
    EXPECT_GT(tasks, 1U);
    EXPECT_EQ(shared, alone);

    tasks = 0;
    SlCastOptions2 options = defaults(sl_cast_options2_defaults);
    options.executor = executor;
    EXPECT_C_OK(sl_cast_rays2(eye, position, {&walls, 1}, {alone.data(), n}, nullptr));
    EXPECT_C_OK(sl_cast_rays2(eye, position, {&walls, 1}, {shared.data(), n}, &options));
    EXPECT_GT(tasks, 1U);
    EXPECT_EQ(shared, alone);
}

TEST_F(CExecutors, ShareTheFog) {
    const auto visible = [&](const SlFogOptions& options) {
        const auto fog = CREATED(sl_tile_fog);
        EXPECT_C_OK(sl_tile_fog_update(fog.get(), tiles.get(), position, position, cone, &options));
        const SlMaskView mask = sl_tile_fog_visible(fog.get());
        return std::vector(mask.words, mask.words + mask.size / 64);
    };
    SlFogOptions options = defaults(sl_fog_options_defaults);
    const auto alone = visible(options);
    options.executor = executor;
    EXPECT_EQ(visible(options), alone);
    EXPECT_GT(tasks, 1U);
}

TEST_F(CExecutors, ShareTheSums) {
    SlObservers2 observers = defaults(sl_observers2_defaults);
    SlTargets2 targets = defaults(sl_targets2_defaults);
    observers.eye = targets.position = position;
    observers.cone = cone;
    const auto sight = CREATED(sl_perception2);
    ASSERT_C_OK(sl_perception2_update(sight.get(), &observers, &targets, nullptr));
    const auto sums = [&](const SlPairFilter& filter) {
        std::vector<float> sum(n);
        EXPECT_C_OK(sl_sum_over_targets2(sl_perception2_as_pair_view(sight.get()), position, &targets,
                                         sl_float_many(x.data(), n), {sum.data(), n}, &filter));
        return sum;
    };
    SlPairFilter filter = defaults(sl_pair_filter_defaults);
    const auto alone = sums(filter);
    filter.executor = executor;
    EXPECT_EQ(sums(filter), alone);
    EXPECT_GT(tasks, 1U);
}

} // namespace
