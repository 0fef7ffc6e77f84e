// Targets with a radius on random and degenerate levels: against the oracle, and alike in every path of the
// search.
#include "rim_oracle.hpp"
#include "support/executors.hpp"

#include <algorithm>

namespace support {
namespace {

using BodyRows = std::vector<std::vector<std::uint32_t>>;

template <int D>
BodyRows rows_seen(const sl::Observers<D>& observers, const sl::Targets<D>& targets, sl::Query query = {}) {
    sl::Perception<D> sight;
    query.sorted = true;
    EXPECT_OK(sight.update(observers, targets, query));
    BodyRows rows;
    for (std::size_t i = 0; i < sight.observer_count(); ++i)
        rows.emplace_back(sight.targets_of(i).begin(), sight.targets_of(i).end());
    return rows;
}

BodyRecipe body_recipe(std::uint32_t seed) {
    const auto walls = static_cast<BodyWalls>(seed % static_cast<std::uint32_t>(BodyWalls::count));
    const bool is_a_grid = walls == BodyWalls::tiles || walls == BodyWalls::terrain;
    return {.walls = walls, .on_lattice = seed % 2 == 1, .z_up = is_a_grid && seed % 3 == 0, .seed = seed};
}

struct RimTally {
    std::size_t by_rim = 0, hidden = 0, grazes = 0;
};

template <int D>
bool is_a_graze(const RimOracle<D>& oracle, std::size_t observer, bool seen) {
    constexpr double step = 1e-5;
    for (const double x : {-step, 0.0, step})
        for (const double y : {-step, 0.0, step})
            for (const double z : {-step, 0.0, step})
                if (oracle.rim_shows(observer, {x, y, D == 3 ? z : 0.0}) == seen)
                    return true;
    return false;
}

template <int D>
void compare_with_rim_oracle(const BodyRecipe& recipe, RimTally& tally) {
    const BodyLevel<D> level(recipe);
    sl::Observers<D> in_the_open = level.observers();
    in_the_open.occluders = {};
    if constexpr (D == 3)
        in_the_open.up = recipe.z_up ? sl::Vec3{0, 0, 1} : sl::Vec3{0, 1, 0};
    const BodyRows in_view = rows_seen(in_the_open, level.targets());
    const BodyRows rows = rows_seen(level.observers(), level.targets());
    for (std::uint32_t j = 0; j < recipe.targets; ++j) {
        const RimOracle<D> oracle(level, j);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (!oracle.can_judge(i))
                continue;
            const bool seen = std::ranges::binary_search(rows[i], j);
            if (const bool in_cone = std::ranges::binary_search(in_view[i], j);
                !in_cone || oracle.centre_shows(i)) {
                ASSERT_EQ(seen, in_cone) << D << "D, observer " << i << ", target " << j;
            } else if (oracle.rim_shows(i) == seen) {
                ++(seen ? tally.by_rim : tally.hidden);
            } else {
                ASSERT_TRUE(is_a_graze(oracle, i, seen))
                    << D << "D, observer " << i << (seen ? " sees " : " misses ") << j;
                ++tally.grazes;
            }
        }
    }
}

TEST(RimLevels, TheSearchAgreesWithTheOracle) {
    RimTally tally;
    for (std::uint32_t seed = 0; seed < scaled(60, 10) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        compare_with_rim_oracle<2>(body_recipe(seed), tally);
        compare_with_rim_oracle<3>(body_recipe(seed), tally);
    }
    EXPECT_GT(tally.by_rim, tally.hidden / 20);
    EXPECT_GT(tally.hidden, tally.by_rim);
    EXPECT_LT(tally.grazes, tally.by_rim / 100);
}

template <int D>
BodyRows nearest_of(const BodyLevel<D>& level, BodyRows rows, std::size_t nearest) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto squared_distance = [&](std::uint32_t j) {
            double sum = 0;
            for (int c = 0; c < D; ++c) {
                const double offset = double{sl::VecView<D>(level.position).arrays()[c][j]} -
                                      sl::VecView<D>(level.eye).arrays()[c][i];
                sum += offset * offset;
            }
            return sum;
        };
        std::ranges::stable_sort(rows[i], {}, squared_distance);
        rows[i].resize(std::min(nearest, rows[i].size()));
    }
    return rows;
}

template <int D>
void expect_explained(const BodyLevel<D>& level, const BodyRows& rows) {
    const sl::Observers<D> observers = level.observers();
    for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / 20)
        for (std::uint32_t j = 0; j < level.recipe.targets; j += 1 + level.recipe.targets / 40) {
            sl::Explanation why;
            ASSERT_OK(sl::explain(observers, level.targets(), i, j, why));
            ASSERT_EQ(why.reason == sl::SightReason::seen, std::ranges::binary_search(rows[i], j))
                << i << ", " << j << ": " << to_string(why);
        }
}

template <int D>
void compare_paths(const BodyRecipe& recipe) {
    const BodyLevel<D> level(recipe);
    const BodyRows rows = rows_seen(level.observers(), level.targets());
    expect_explained(level, rows);
    const BodyRows nearest = nearest_of(level, rows, 2);
    on_every_backend([&] {
        Scheduler scheduler(Order::shuffled, 3);
        EXPECT_TRUE(rows_seen(level.observers(), level.targets(), {.executor = scheduler.executor()}) ==
                    rows);
        EXPECT_TRUE(rows_seen(level.observers(), level.targets(),
                              {.nearest = 2, .executor = scheduler.executor()}) == nearest);
    });
}

TEST(RimLevels, EveryPathOfTheSearchAgreesWithExplain) {
    // A few targets, with `nearest` too and without; a grid; and rows that take several blocks of rays.
    constexpr std::uint32_t sizes[][2] = {{600, 3}, {1200, 15}, {150, 150}, {12, 2500}};
    for (std::uint32_t seed = 0; seed < scaled(20, 4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        BodyRecipe recipe = body_recipe(seed / 4 + seed);
        recipe.observers = sizes[seed % 4][0];
        recipe.targets = sizes[seed % 4][1];
        compare_paths<2>(recipe);
        compare_paths<3>(recipe);
    }
}

template <int D>
void check_ray_limit(std::uint32_t targets, std::uint32_t nearest) {
    SCOPED_TRACE(testing::Message() << D << "D, " << targets << " targets, nearest " << nearest);
    BodyLevel<D> level(
        {.walls = BodyWalls::callback, .observers = 40'000 / (targets + 12), .targets = targets});
    sl::Perception<D> sight;
    const auto update = [&](const sl::Executor& executor, std::size_t max_rays) {
        level.callback_rays = 0;
        return sight.update(level.observers(), level.targets(),
                            {.nearest = nearest, .executor = executor, .max_rays = max_rays});
    };
    // An object that has no room yet may search twice.
    ASSERT_OK(update({}, 1'000'000));
    ASSERT_OK(update({}, 1'000'000));
    const std::size_t rays = level.callback_rays, pairs = sight.pair_count();
    on_every_backend([&] {
        Scheduler scheduler(Order::shuffled, 5);
        EXPECT_OK(update(scheduler.executor(), rays));
        EXPECT_EQ(update(scheduler.executor(), rays - 1), sl::Status::too_many_pairs);
        EXPECT_LT(level.callback_rays, rays);
        EXPECT_EQ(sight.pair_count(), pairs);
    });
}

TEST(RimLevels, TheRayLimitCountsEveryRayThatIsCast) {
    for (const std::uint32_t targets : {4U, 100U})
        for (const std::uint32_t nearest : {0U, 2U}) {
            check_ray_limit<2>(targets, nearest);
            check_ray_limit<3>(targets, nearest);
        }
}

} // namespace
} // namespace support
