// Each way that a tracker refuses a call names its own cause.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "support/harness.hpp"
#include "support/tracking_calls.hpp"

#include <sightlane/buffers.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

namespace {

/// Two observers and four targets, all in view. No two causes that one test meets may be the same.
class TrackingRefusals : public testing::Test {
protected:
    TrackingRefusals() { reset(); }

    void reset() {
        observers = {.eye = eyes, .forward = {1, 0}, .cone = sl::Cone::from_fov_degrees(360)};
        targets = {.position = sl::Vec2{1, 0}, .radius = radii};
        frame = {.seconds = 5, .observer_ids = observer_ids, .target_ids = target_ids};
        options = {.occlusion = true};
    }

    sl::Status update() { return tracker.update(observers, targets, frame, options); }

    sl::Status explain(std::size_t observer, std::size_t target) const {
        sl::Explanation why;
        return tracker.explain(observers, targets, frame, options, observer, target, why);
    }

    void expect(sl::Status returned, const char* words, std::size_t index = sl::no_index,
                sl::Status status = sl::Status::invalid_argument) {
        const sl::Failure why = sl::last_failure();
        support::expect_refusal(returned, status, words, index);
        EXPECT_TRUE(causes.insert(why.cause).second) << "met twice: " << why.cause;
        reset();
    }

    /// `explain` must say the same as `update`.
    void expect_of_both(const char* words, sl::Status status = sl::Status::invalid_argument) {
        EXPECT_EQ(explain(0, 0), status) << words;
        const std::string cause = sl::last_failure().cause;
        expect(update(), words, sl::no_index, status);
        EXPECT_EQ(cause, sl::last_failure().cause);
    }

    sl::Vec2Buffer eyes{2};
    std::vector<float> radii = {0, 0, 0, 0};
    std::vector<std::uint64_t> observer_ids = {7, 8}, target_ids = {1, 2, 3, 4};
    sl::Observers2 observers;
    sl::Targets2 targets;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;
    sl::Tracker2 tracker;
    std::set<std::string> causes;
};

TEST_F(TrackingRefusals, TheClock) {
    ASSERT_OK(update());
    frame.seconds = 0;
    expect(update(), "clock is reset");
    for (const double seconds : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
        causes.clear();
        frame.seconds = seconds;
        expect_of_both("seconds is NaN or infinite");
    }
    ASSERT_OK(update());
    EXPECT_EQ(causes.count(sl::last_failure().cause), 1U) << "a call that succeeds leaves the last failure";
}

TEST_F(TrackingRefusals, TheIds) {
    const std::uint64_t twins[] = {7, 7}, two_repeats[] = {9, 2, 9, 2};
    const std::uint64_t* const nowhere = nullptr;
    frame.observer_ids = twins;
    expect(update(), "observer_ids holds an id twice; set grouped", 1);
    frame.target_ids = two_repeats;
    expect(update(), "target_ids holds an id twice; set grouped", 2);
    frame.observer_ids = {};
    expect_of_both("observer_ids differs in length", sl::Status::size_mismatch);
    frame.target_ids = twins;
    expect_of_both("target_ids differs in length", sl::Status::size_mismatch);
    frame.observer_ids = {nowhere, 2};
    expect_of_both("observer_ids is null");
    frame.target_ids = {nowhere, 4};
    expect_of_both("target_ids is null");
}

TEST_F(TrackingRefusals, TheOptions) {
    using Options = sl::TrackingOptions;
    const std::pair<float Options::*, const char*> members[] = {
        {&Options::memory_seconds, "memory_seconds"},     {&Options::fill_per_second, "fill_per_second"},
        {&Options::drain_per_second, "drain_per_second"}, {&Options::alert_threshold, "alert_threshold"},
        {&Options::min_visibility, "min_visibility"},     {&Options::edge_visibility, "edge_visibility"}};
    for (const float value : {-1.0F, not_a_number}) {
        causes.clear();
        for (const auto& [member, name] : members) {
            options.*member = value;
            expect_of_both(name);
        }
    }
    frame.grouped = true;
    options.query.nearest = 1;
    expect_of_both("query.nearest is set with grouped");
}

TEST_F(TrackingRefusals, TheGainConeAndTheFactors) {
    const sl::ConeBuffer three_cones(3);
    const float three[3] = {};
    const float* const nowhere = nullptr;
    frame.gain_cone = three_cones;
    expect_of_both("gain_cone differs in length", sl::Status::size_mismatch);
    frame.gain_cone = sl::ConeView(sl::Vec3View(nowhere, nowhere, nowhere, 2));
    expect_of_both("gain_cone is a null array");
    frame.gain_cone = sl::Cone::from_fov_degrees(400);
    expect_of_both("gain_cone is not a valid cone");
    frame.visibility_factor = three;
    expect_of_both("visibility_factor differs in length", sl::Status::size_mismatch);
    frame.visibility_factor = std::span(nowhere, 4);
    expect_of_both("visibility_factor is a null array");
    frame.cone_factor = three;
    expect_of_both("cone_factor differs in length", sl::Status::size_mismatch);
    frame.cone_factor = std::span(nowhere, 2);
    expect_of_both("cone_factor is a null array");
}

TEST_F(TrackingRefusals, AGainConeWithASideNeedsAForward) {
    const sl::Cone all_round = sl::Cone::from_fov_degrees(360), narrow = sl::Cone::from_fov_degrees(90);
    const auto without_forward = [&](sl::Cone own, const sl::ConeIn& gain_cone) {
        observers = {.eye = eyes, .cone = own};
        frame.gain_cone = gain_cone;
        return update();
    };
    sl::ConeBuffer cones(2);
    EXPECT_OK(without_forward(all_round, cones));
    EXPECT_OK(without_forward(all_round, all_round));
    EXPECT_OK(without_forward(all_round, narrow.with_near_radius(1)));
    EXPECT_OK(without_forward(all_round.with_near_radius(1), narrow));
    expect(without_forward(all_round, narrow), "forward was never set");
    causes.clear();
    ASSERT_OK(cones.set(1, narrow));
    expect(without_forward(all_round, cones), "forward was never set", 1);
}

TEST_F(TrackingRefusals, Tickets) {
    const sl::MaskBuffer clear(8), too_few(7);
    expect(tracker.answer(1, clear), "no update of this tracker");
    for (int i = 0; i < 6; ++i)
        ASSERT_OK(update());
    expect(tracker.answer(7, clear), "not been issued");
    expect(tracker.answer(2, clear), "max_answer_delay");
    expect(tracker.answer(5, too_few), "clear differs in length", sl::no_index, sl::Status::size_mismatch);
    expect(tracker.answer(5, sl::MaskView(nullptr, 8)), "clear is null");
    ASSERT_OK(tracker.answer(5, clear));
    expect(tracker.answer(5, clear), "answered already");
    expect(tracker.answer(4, clear), "in order");
    causes.clear();
    expect(tracker.answer(0, clear), "no update of this tracker");
}

TEST_F(TrackingRefusals, StimuliAndOffsets) {
    sl::Stimulus2 stimuli[3] = {};
    stimuli[2].amount = -1;
    expect(tracker.stimulate(stimuli), "amount", 2);
    stimuli[1].position.y = not_a_number;
    expect(tracker.stimulate(stimuli), "position", 1);
    expect(tracker.stimulate({static_cast<const sl::Stimulus2*>(nullptr), 1}), "stimuli is null");
    expect(tracker.shift_origin({sl::unlimited, 0}), "offset");
}

TEST_F(TrackingRefusals, Explain) {
    expect(explain(0, 0), "call update first");
    observers.cone = sl::Cone::from_fov_degrees(360, 0.5F);
    ASSERT_OK(update());
    expect(explain(2, 0), "observer_index");
    expect(explain(0, 4), "target_index");
    expect(explain(0, 0), "in view");
    target_ids[3] = 9;
    expect(explain(0, 3), "target_ids is not as in the last update", 3);
    observer_ids[1] = 9;
    expect(explain(1, 0), "observer_ids is not as in the last update", 1);
}

TEST_F(TrackingRefusals, SavedBytes) {
    ASSERT_OK(update());
    const std::vector<std::byte> saved = support::saved_bytes(tracker);
    const auto with = [&](std::size_t at, unsigned char value, bool reseal) {
        std::vector<std::byte> bytes = saved;
        bytes[at] = std::byte{value};
        if (reseal)
            support::reseal(bytes);
        return bytes;
    };
    std::byte* const nowhere = nullptr;
    std::vector<std::byte> small(saved.size() - 1);
    expect(tracker.save(small), "saved_size()", sl::no_index, sl::Status::size_mismatch);
    expect(tracker.save({nowhere, saved.size()}), "bytes is null");
    expect(tracker.load({nowhere, saved.size()}), "bytes is null");
    expect(tracker.load({}), "empty");
    expect(tracker.load(std::span(saved).subspan(1)), "not a saved tracker");
    expect(tracker.load(std::span(saved).first(10)), "cut short");
    expect(tracker.load(std::span(saved).first(saved.size() - 1)), "cut short");
    expect(tracker.load(with(4, 3, true)), "newer format");
    expect(sl::Tracker3().load(saved), "other dimension");
    expect(tracker.load(with(28, 9, true)), "no tracker saves");
    for (const std::size_t at : {std::size_t{8}, std::size_t{40}, saved.size() - 1}) {
        causes.clear();
        expect(tracker.load(with(at, static_cast<unsigned char>(saved[at] ^ std::byte{1}), false)),
               "damaged");
    }
}

TEST_F(TrackingRefusals, OfTheControls) {
    const std::uint64_t first = 1;
    frame.hold = sl::MaskView(&first, 3);
    expect_of_both("hold differs in length", sl::Status::size_mismatch);
    frame.hold = sl::MaskView(nullptr, 2);
    expect_of_both("hold is null");
    options.lose_after_seconds = not_a_number;
    expect_of_both("lose_after_seconds");
    const sl::Stimulus2 stimuli[] = {{7, 9, {}, 1, 3}, {7, 9, {}, 1, -1}};
    expect(tracker.stimulate(stimuli), "age_seconds", 1);

    ASSERT_OK(update());
    const std::uint64_t both = 3;
    frame.hold = sl::MaskView(&both, 2);
    options.query.max_pairs = 7;
    expect(update(), "max_pairs", sl::no_index, sl::Status::too_many_pairs);
    observer_ids[1] = 7;
    frame.grouped = true;
    frame.hold = sl::MaskView(&first, 2);
    expect(update(), "two cones of one agent", 1);
}

// Every allocation of every call fails once.
TEST_F(TrackingRefusals, EachWantOfMemoryIsRecorded) {
    ASSERT_OK(update());
    const std::vector<std::byte> saved = support::saved_bytes(tracker);
    const sl::Stimulus2 stimulus{7, 9, {}, 1};
    observers.self = sl::same_index;
    frame.grouped = true;
    for (std::size_t grants = 0;; ++grants) {
        support::CountingAllocator memory;
        sl::Tracker2 starved(memory.allocator());
        memory.fail_after(grants);
        ASSERT_EQ(starved.shift_origin({not_a_number, 0}), sl::Status::invalid_argument);
        if (starved.forget(7, 1) == sl::Status::ok && starved.stimulate({&stimulus, 1}) == sl::Status::ok &&
            starved.update(observers, targets, frame, options) == sl::Status::ok &&
            starved.load(saved) == sl::Status::ok)
            break;
        ASSERT_EQ(sl::last_failure().status, sl::Status::out_of_memory) << grants;
        causes.insert(sl::last_failure().cause);
    }
    for (const char* words : {"a forget", "stimuli", "observer_ids", "same_index", "sort the forgets",
                              "pairs in view", "ray_budget", "memory_seconds", "bytes", "loaded state"})
        EXPECT_TRUE(std::any_of(causes.begin(), causes.end(), [&](const std::string& cause) {
            return cause.find(words) != std::string::npos;
        })) << words;
}

} // namespace
