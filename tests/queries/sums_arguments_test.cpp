// What the sums refuse, and what they do with no pairs or with inputs that have changed since the update.
#include "core/failed_with.hpp"
#include "support/heap.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/sums.hpp>

#include <array>

namespace {

/// Two observers that each see all of three targets.
class SumArguments : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_OK(sight.update({.eye = eye, .cone = sl::Cone::from_fov_degrees(360)}, targets));
    }

    void expect_refused(sl::Status found, sl::Status right, const char* start) const {
        EXPECT_TRUE(support::failed_with(found, right, start)) << start;
        for (const float value : out)
            EXPECT_EQ(value, 7.0F);
    }

    std::span<float> first(std::size_t count) { return std::span(out).first(count); }

    float x[3] = {1, 2, 4}, y[3] = {};
    std::array<float, 6> out = {7, 7, 7, 7, 7, 7};
    std::array<std::uint32_t, 2> index = {};
    sl::Vec2View eye{y, y, 2};
    sl::Targets2 targets{.position = sl::Vec2View(x, y, 3)};
    sl::Perception2 sight;
};

TEST_F(SumArguments, AnArrayOfAnotherLengthIsRefused) {
    constexpr sl::Status mismatch = sl::Status::size_mismatch;
    const std::uint32_t three[3] = {};
    sl::MaskBuffer two_bits(2), three_bits(3);
    expect_refused(sl::count_targets(sight, eye, targets, first(3)), mismatch, "count differs");
    expect_refused(sl::count_targets(sight, targets.position, targets, first(2)), mismatch, "eye differs");
    expect_refused(sl::count_targets(sight, eye, {.position = eye}, first(2)), mismatch,
                   "targets.position differs");
    expect_refused(sl::count_targets(sight, eye, {.position = targets.position, .layers = index}, first(2)),
                   mismatch, "targets.layers differs");
    expect_refused(sl::count_targets(sight, eye, targets, first(2), {.sees_layers = three}), mismatch,
                   "filter.sees_layers differs");
    expect_refused(sl::count_targets(sight, eye, targets, first(2), {.range = x}), mismatch,
                   "filter.range differs");
    expect_refused(sl::count_targets(sight, eye, targets, first(2), {.where = three_bits}), mismatch,
                   "filter.where differs");
    expect_refused(sl::count_targets(sl::Perception2(), eye, targets, first(2)), mismatch,
                   "targets.position differs");
    expect_refused(sl::nearest_target(sight, eye, targets, std::span(index).first(1), first(2)), mismatch,
                   "index differs");
    expect_refused(sl::sum_over_targets(sight, eye, targets, eye.x(), first(2)), mismatch,
                   "values differs in length from the targets");
    expect_refused(sl::separation(sight, eye, targets, x, sl::Vec2Span(out.data(), &out[2], 2)), mismatch,
                   "min_distance differs");
    expect_refused(sl::sum_over_observers(sight, eye, targets, x, first(3)), mismatch,
                   "values differs in length from the observers");
    expect_refused(sl::sum_over_observers(sight, eye, targets, 1.0F, first(2)), mismatch, "sum differs");
    expect_refused(sl::seen_by_any(sight, eye, targets, two_bits), mismatch, "seen differs");
}

TEST_F(SumArguments, NullArraysAndOverlapAreRefused) {
    constexpr sl::Status invalid = sl::Status::invalid_argument, overlap = sl::Status::overlap;
    expect_refused(sl::count_targets(sight, sl::Vec2View(x, nullptr, 2), targets, first(2)), invalid,
                   "eye is a null");
    expect_refused(sl::count_targets(sight, eye, targets, first(2), {.where = sl::MaskView(nullptr, 2)}),
                   invalid, "filter.where is a null");
    expect_refused(sl::seen_by_any(sight, eye, targets, sl::MaskSpan(nullptr, 3)), invalid, "seen is a null");
    expect_refused(sl::count_targets(sight, eye, targets, first(2), {.range = first(2)}), overlap,
                   "filter.range overlaps");
    expect_refused(sl::mean_over_targets(sight, eye, targets, first(3), std::span(out).subspan(2, 2)),
                   overlap, "values overlaps");
    expect_refused(sl::separation(sight, eye, targets, 1.0F, sl::Vec2Span(out.data(), &out[1], 2)), overlap,
                   "push overlaps");
    expect_refused(sl::nearest_target(sight, eye, targets, index, first(2), {.sees_layers = index}), overlap,
                   "filter.sees_layers overlaps");
    std::uint64_t word = 3;
    expect_refused(
        sl::seen_by_any(sight, eye, targets, sl::MaskSpan(&word, 3), {.where = sl::MaskView(&word, 2)}),
        overlap, "filter.where overlaps");
    EXPECT_EQ(word, 3U);
}

TEST_F(SumArguments, PickingLayersNeedsTheTargetsLayers) {
    constexpr const char* cause = "filter.sees_layers picks some layers, but targets.layers was never set";
    const std::uint32_t enemies[] = {sl::all_layers, 2};
    sl::MaskBuffer seen(3);
    expect_refused(sl::nearest_target(sight, eye, targets, index, first(2), {.sees_layers = 2U}),
                   sl::Status::invalid_argument, cause);
    expect_refused(sl::seen_by_any(sight, eye, targets, seen, {.sees_layers = enemies}),
                   sl::Status::invalid_argument, cause);
    EXPECT_OK(sl::count_targets(sight, eye, targets, first(2), {.sees_layers = sl::all_layers}));
    EXPECT_OK(sl::count_targets(sight, eye, {.position = targets.position, .layers = sl::all_layers},
                                first(2), {.sees_layers = enemies}));
    EXPECT_OK(sl::count_targets({}, sl::Vec2View(), {}, {}, {.sees_layers = 2U}));
}

TEST_F(SumArguments, NoPairsGiveZeroOrNoIndex) {
    EXPECT_OK(sl::count_targets({}, sl::Vec2View(), {}, {}));
    ASSERT_OK(sight.update({.eye = eye, .cone = sl::Cone()}, {}));
    ASSERT_OK(sl::nearest_target(sight, eye, {}, index, first(2)));
    EXPECT_EQ(index[1], sl::no_index);
    EXPECT_EQ(out[1], sl::unlimited);
    ASSERT_OK(sl::mean_over_targets(sight, eye, {}, 1.0F, first(2)));
    EXPECT_EQ(out[1], 0.0F);
    ASSERT_OK(sight.update({}, targets));
    ASSERT_OK(sl::sum_over_observers(sight, sl::Vec2View(), targets, 1.0F, first(3)));
    EXPECT_EQ(out[2], 0.0F);
}

TEST_F(SumArguments, APositionThatHasBecomeNanHarmsNoOther) {
    x[0] = not_a_number;
    support::on_every_backend([&] {
        ASSERT_OK(sl::nearest_target(sight, eye, targets, index, first(2)));
        EXPECT_EQ(index[0], 1U);
        ASSERT_OK(sl::count_targets(sight, eye, targets, first(2), {.range = 9.0F}));
        EXPECT_EQ(out[0], 2.0F);
        ASSERT_OK(sl::mean_over_targets(sight, eye, targets, x, first(2)));
        EXPECT_EQ(out[0], 3.0F);
        ASSERT_OK(sl::separation(sight, eye, targets, 1.0F, sl::Vec2Span(out.data(), &out[2], 2)));
        EXPECT_EQ(out[0], -0.75F);
    });
}

TEST_F(SumArguments, NothingIsAllocated) {
    const std::size_t before = support::heap_allocations();
    EXPECT_OK(sl::sum_over_targets(sight, eye, targets, x, first(2)));
    EXPECT_OK(sl::sum_over_observers(sight, eye, targets, 1.0F, first(3)));
    EXPECT_EQ(support::heap_allocations(), before);
}

} // namespace
