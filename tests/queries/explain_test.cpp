#include "flat.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/explain.hpp>
#include <sightlane/segments.hpp>

#include <algorithm>
#include <set>

namespace support {
namespace {

using sl::SightReason;

/// Blocks one pair in `period` by its indices, or by the last bits of its ends, so it suits any scale.
template <int D, std::uint32_t period, bool by_index>
void block_some(void* /*context*/, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
    for (std::size_t k = 0; k < rays.size(); ++k) {
        const std::uint32_t from =
            by_index ? rays.observer[k] : std::bit_cast<std::uint32_t>(rays.from[k].x) / 8;
        const std::uint32_t to = by_index ? rays.target[k] : std::bit_cast<std::uint32_t>(rays.to[k].y) / 8;
        if ((from + 2 * to) % period == 0)
            clear.set(k, false);
    }
}

template <int D>
void check_explanations(const Recipe& recipe, std::uint64_t seed, std::set<SightReason>& met) {
    const World world(recipe);
    sl::Observers<D> observers = observers_in<D>(world);
    const sl::Targets<D> targets = targets_in<D>(world);
    Random random(seed);
    sl::MaskBuffer where(world.observer_count());
    for (std::size_t i = 0; i < where.size(); ++i)
        where.set(i, !random.one_in(5));
    if (random.one_in(2))
        observers.where = where;
    if (!random.one_in(4))
        observers.occluders = {sl::Occluder<D>{block_some<D, 5, true>},
                               sl::Occluder<D>{block_some<D, 7, false>}};
    const sl::Query query{.nearest = recipe.nearest};
    sl::Perception<D> sight;
    ASSERT_OK(sight.update(observers, targets, query));
    for (std::size_t i = 0; i < sight.observer_count(); ++i) {
        const std::set<std::size_t> row(sight.targets_of(i).begin(), sight.targets_of(i).end());
        for (std::size_t j = 0; j < sight.target_count(); ++j) {
            sl::Explanation why;
            ASSERT_OK(sl::explain(observers, targets, i, j, why, query));
            ASSERT_EQ(why.reason == SightReason::seen, row.contains(j))
                << i << ", " << j << ": " << to_string(why);
            const std::uint32_t blocker = (i + 2 * j) % 5 == 0 ? 0 : 1;
            ASSERT_EQ(why.occluder, why.reason == SightReason::blocked ? blocker : sl::no_index);
            met.insert(why.reason);
        }
    }
}

TEST_ON_EVERY_BACKEND(Explain, SaysSeenExactlyForThePairsInTheResult) {
    std::set<SightReason> met;
    for (std::uint64_t seed = 0; seed < scaled(300, 100) && !testing::Test::HasFailure(); ++seed) {
        Recipe recipe = random_recipe(seed);
        recipe.observers = std::min(recipe.observers, 10U);
        recipe.targets = std::min(recipe.targets, 90U);
        SCOPED_TRACE(describe(recipe));
        if (recipe.dimension == 2)
            check_explanations<2>(recipe, seed, met);
        else
            check_explanations<3>(recipe, seed, met);
    }
    EXPECT_EQ(met.erase(SightReason::no_forward), 1U);
    EXPECT_EQ(met.size(), static_cast<std::size_t>(SightReason::not_among_nearest) + 1);
}

TEST_ON_EVERY_BACKEND(Explain, GivesTheFirstReasonThatApplies) {
    std::uint64_t awake = 0;
    float x[] = {not_a_number, 0}, y[] = {0, 0}, z[] = {-30, 1};
    const auto second_blocks = [](void* /*context*/, const sl::RayBlock3& rays, sl::MaskSpan clear) {
        for (std::size_t k = 0; k < rays.size(); ++k)
            clear.set(k, clear[k] && rays.target[k] != 0);
    };
    const sl::Occluder3 open{[](void* /*context*/, const sl::RayBlock3& /*rays*/, sl::MaskSpan /*clear*/) {}};
    sl::Observers3 guard{.eye = {0, 0, 0},
                         .forward = {0, 0, 1},
                         .cone = sl::Cone::from_fov_degrees(120, 20),
                         .self = sl::same_index,
                         .sees_layers = 2U,
                         .vertical_fov_degrees = 40.0F,
                         .occluders = {open, sl::Occluder3{second_blocks}, sl::Occluder3{second_blocks}},
                         .where = sl::MaskView(&awake, 1)};
    const sl::Targets3 targets{.position = sl::Vec3View(x, y, z, 2), .layers = 1U};
    sl::Explanation why;
    const auto reason = [&](std::uint32_t nearest = 1) {
        EXPECT_OK(sl::explain(guard, targets, 0, 0, why, {.nearest = nearest}));
        return why.reason;
    };
    y[0] = 4;
    EXPECT_EQ(reason(), SightReason::left_out);
    awake = 1;
    EXPECT_EQ(reason(), SightReason::not_finite);
    x[0] = 0;
    EXPECT_EQ(reason(), SightReason::itself);
    guard.self = {};
    EXPECT_EQ(reason(), SightReason::layers);
    guard.sees_layers = 3U;
    EXPECT_EQ(reason(), SightReason::out_of_range);
    z[0] = -5;
    EXPECT_EQ(reason(), SightReason::outside_angle);
    z[0] = 5;
    EXPECT_EQ(reason(), SightReason::above_or_below);
    y[0] = 0;
    EXPECT_EQ(reason(), SightReason::blocked);
    EXPECT_STREQ(to_string(why), "the second occluder blocks the line of sight");
    guard.occluders = open;
    EXPECT_EQ(reason(), SightReason::not_among_nearest);
    EXPECT_EQ(reason(2), SightReason::seen);
    guard.cone = sl::Cone();
    EXPECT_EQ(reason(), SightReason::out_of_range);
}

TEST_ON_EVERY_BACKEND(Explain, NamesAZeroForwardWhereAForwardWouldHelp) {
    const auto reason = [](sl::Vec2 forward, sl::Cone cone, float distance) {
        sl::Explanation why;
        EXPECT_OK(sl::explain({.eye = {0, 0}, .forward = forward, .cone = cone}, {.position = {distance, 0}},
                              0, 0, why));
        return why.reason;
    };
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, 10).with_near_radius(2);
    EXPECT_EQ(reason({0, -0.0F}, cone, 5), SightReason::no_forward);
    EXPECT_EQ(reason({0, 0}, cone, 1), SightReason::seen);
    EXPECT_EQ(reason({0, 0}, cone, 11), SightReason::out_of_range);
    EXPECT_EQ(reason({0, 1e-30F}, cone, 5), SightReason::outside_angle);
    EXPECT_EQ(reason({0, 0}, sl::Cone::from_fov_degrees(0, 10), 5), SightReason::outside_angle);
    EXPECT_EQ(reason({0, 0}, sl::Cone::from_fov_degrees(360, 10), 5), SightReason::seen);
}

TEST(Explain, NamesABuiltInOccluderAndRefusesBadArguments) {
    const float x[] = {1, 1}, y[] = {-1, 1};
    sl::SegmentOccluder door;
    ASSERT_OK(door.set(sl::Vec2View(x, y, 1), sl::Vec2View(x + 1, y + 1, 1)));
    const sl::Observers2 guard{.eye = {0, 0}, .cone = sl::Cone::from_fov_degrees(360), .occluders = door};
    const sl::Targets2 thief{.position = {2, 0}};
    sl::Explanation why;
    ASSERT_OK(sl::explain(guard, thief, 0, 0, why));
    EXPECT_EQ(sl::explain(guard, thief, 1, 0, why), sl::Status::invalid_argument);
    EXPECT_EQ(sl::explain(guard, thief, 0, 1, why), sl::Status::invalid_argument);
    EXPECT_EQ(sl::explain(guard, {.position = sl::Vec2View(x, y, 1), .radius = x}, 0, 0, why),
              sl::Status::size_mismatch);
    EXPECT_EQ(why.reason, SightReason::blocked);
    EXPECT_EQ(why.occluder, 0U);
}

TEST(Explain, EachReasonHasWordsOfItsOwn) {
    std::set<std::string> words;
    constexpr int unknown = static_cast<int>(SightReason::held) + 1;
    for (int reason = 0; reason <= unknown; ++reason)
        EXPECT_TRUE(words.insert(to_string(static_cast<SightReason>(reason))).second) << reason;
}

} // namespace
} // namespace support
