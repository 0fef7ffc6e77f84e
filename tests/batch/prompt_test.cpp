// `pick_prompt`, against a plain loop over the kernels that define it.
#include "support/batch.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"

#include <sightlane/sightlane.hpp>

namespace {

using sl::Prefer;
using sl::Status;

constexpr std::uint32_t untouched = 0xabcdef;

template <int D>
struct Player {
    sl::VecIn<D> eye, forward;
    sl::FloatIn reach;
    sl::VecIn<D> object;
};

template <int D>
std::uint32_t pick_by_loop(const Player<D>& player, std::size_t count, const sl::PromptOptions& options) {
    sl::MaskBuffer in_reach(count);
    sl::VecBuffer<D> offset(count);
    sl::FloatBuffer score(count);
    EXPECT_OK(sl::in_reach(player.eye, player.forward, player.reach, player.object, in_reach));
    EXPECT_OK(sl::subtract(player.object, player.eye, offset));
    EXPECT_OK(options.prefer == Prefer::central ? sl::angle_between(player.forward, offset, score)
                                                : sl::distance(player.eye, player.object, score));
    std::uint32_t best = sl::no_index;
    for (const std::size_t i : in_reach)
        if (best == sl::no_index || score[i] < score[best])
            best = static_cast<std::uint32_t>(i);
    const bool stays = options.current < count && in_reach[options.current] &&
                       !(double{score[options.current]} - score[best] > options.margin);
    return stays ? options.current : best;
}

template <int D>
void expect_the_loops_choice() {
    const table::Kernel& kernel = table::kernel_named(D == 2 ? "in_reach 2D" : "in_reach 3D");
    support::Random random(1);
    support::GuardedPages pages[10];
    std::size_t found = 0, kept = 0;
    const std::size_t rounds = support::scaled(1310, 131);
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::size_t count = round < 262 ? round % 131 : random.below(900);
        // The objects stay an array, so that there are `count` of them.
        const unsigned singles = count == 0 ? 0 : random.one_in(2) ? 7 : random.below(8);
        const table::Batch batch = draw(kernel, count, table::any_diet(random), random, singles);
        const support::Edge edge = round < 131 ? support::Edge::back : support::Edge::front;

        const support::GuardedPages* page = pages;
        const auto guarded = [&](std::size_t operand, std::size_t axis) {
            const std::span<float> array = page++->place<float>(count, edge);
            std::copy_n(batch.in[operand][axis].begin(), count, array.begin());
            return array;
        };
        const auto vectors = [&](std::size_t operand) {
            const float* arrays[D];
            for (std::size_t axis = 0; axis < D; ++axis)
                arrays[axis] = guarded(operand, axis).data();
            const sl::VecView<D> view(arrays, count);
            return batch.is_single(operand) ? sl::VecIn<D>(view[0]) : sl::VecIn<D>(view);
        };
        const std::span<float> reach = guarded(2, 0);
        const Player<D> player{vectors(0), vectors(1),
                               batch.is_single(2) ? sl::FloatIn(reach[0]) : sl::FloatIn(reach), vectors(3)};

        const sl::PromptOptions options{.prefer = random.one_in(2) ? Prefer::central : Prefer::nearest,
                                        .current =
                                            random.below(static_cast<std::uint32_t>(count + count / 4 + 1)),
                                        .margin = random.one_in(4) ? 0.0F : random.positive(3)};
        std::uint32_t choice = untouched;
        const std::size_t allocations = support::heap_allocations();
        ASSERT_OK(sl::pick_prompt(player.eye, player.forward, player.reach, player.object, choice, options));
        ASSERT_EQ(support::heap_allocations(), allocations);
        ASSERT_EQ(choice, pick_by_loop(player, count, options)) << D << "D, round " << round;
        found += choice != sl::no_index ? 1 : 0;
        kept += choice == options.current ? 1 : 0;
    }
    EXPECT_GT(found, rounds / 2);
    EXPECT_GT(kept, rounds / 50);
}

TEST_ON_EVERY_BACKEND(Prompt, PicksWhatAPlainLoopPicks) {
    expect_the_loops_choice<2>();
    expect_the_loops_choice<3>();
}

std::uint32_t pick(const sl::Vec2In& objects, const sl::PromptOptions& options = {}) {
    std::uint32_t choice = untouched;
    EXPECT_OK(sl::pick_prompt({0, 0}, {1, 0}, 10.0F, objects, choice, options));
    return choice;
}

TEST_ON_EVERY_BACKEND(Prompt, TiesGoToTheLowerIndexInAnyLane) {
    for (const Prefer prefer : {Prefer::central, Prefer::nearest}) {
        for (std::uint32_t lower = 0; lower < 300; lower += 13) {
            for (const std::uint32_t gap : {1U, 3U, 15U, 16U, 63U, 257U}) {
                sl::Vec2Buffer objects(600);
                objects.set(lower, {2, 1});
                objects.set(lower + gap, {2, -1});
                ASSERT_EQ(pick(objects, {.prefer = prefer}), lower);
                ASSERT_EQ(pick(objects, {.prefer = prefer, .current = lower + gap}), lower + gap);
            }
        }
    }
}

TEST_ON_EVERY_BACKEND(Prompt, TheCurrentObjectStaysUntilBeatenByMoreThanTheMargin) {
    sl::Vec2Buffer objects;
    for (const sl::Vec2 object : {sl::Vec2{3, 4}, {8, 0}, {-1, 0}, {11, 0}})
        objects.push_back(object);
    EXPECT_EQ(pick(objects), 1U);
    EXPECT_EQ(pick(objects, {.prefer = Prefer::nearest}), 0U);
    EXPECT_EQ(pick(objects, {.prefer = Prefer::nearest, .current = 1, .margin = 3.0F}), 1U);
    EXPECT_EQ(pick(objects, {.prefer = Prefer::nearest, .current = 1, .margin = 2.99F}), 0U);
    EXPECT_EQ(pick(objects, {.current = 0, .margin = 0.93F}), 0U);
    EXPECT_EQ(pick(objects, {.current = 0, .margin = 0.92F}), 1U);
    for (const std::uint32_t behind_far_or_gone : {2U, 3U, 4U})
        EXPECT_EQ(pick(objects, {.current = behind_far_or_gone, .margin = sl::unlimited}), 1U);
}

TEST_ON_EVERY_BACKEND(Prompt, SingleValuesAreOneObjectAndAnEmptyArrayIsNone) {
    EXPECT_EQ(pick({1, 0}), 0U);
    EXPECT_EQ(pick({-1, 0}), sl::no_index);
    EXPECT_EQ(pick({1, 0}, {.current = 1, .margin = 1.0F}), 0U);
    EXPECT_EQ(pick(sl::Vec2View(), {.current = 0}), sl::no_index);
}

TEST_ON_EVERY_BACKEND(Prompt, BadInputLeavesTheChoiceAlone) {
    const sl::Vec2Buffer objects(5), fewer(4);
    std::uint32_t choice = untouched;
    for (const float margin : {-1.0F, std::numeric_limits<float>::quiet_NaN()})
        EXPECT_EQ(sl::pick_prompt({0, 0}, {1, 0}, 1.0F, objects, choice, {.margin = margin}),
                  Status::invalid_argument);
    EXPECT_EQ(sl::pick_prompt(fewer, {1, 0}, 1.0F, objects, choice), Status::size_mismatch);
    EXPECT_EQ(sl::pick_prompt({0, 0}, {1, 0}, fewer.x(), objects, choice), Status::size_mismatch);
    EXPECT_EQ(sl::pick_prompt({0, 0}, {1, 0}, 1.0F, objects.subspan(3, 3), choice), Status::invalid_argument);
    EXPECT_EQ(choice, untouched);
}

} // namespace
