// Under -ffast-math `unlimited` is the largest float, so wherever a limit is taken that must act as infinity.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <numeric>
#include <vector>

namespace {

/// Hashes what each call gives for one spelling of "no limit", over lengths from 1e-30 to 1e30.
class LimitTrial {
public:
    explicit LimitTrial(float limit) : limit_(limit) {
        support::Random random(5);
        for (sl::Vec3Buffer* buffer : {&a_, &b_, &forward_})
            for (std::size_t i = 0; i < count; ++i) {
                const auto draw = [&] { return random.symmetric(static_cast<int>(i) - 100); };
                buffer->set(i, {draw(), draw(), draw()});
            }
        b_.set(0, a_[0]);
        b_.set(1, {std::numeric_limits<float>::quiet_NaN(), 0, 0});
    }

    std::vector<std::uint64_t> hashes() {
        try_kernels();
        for (const sl::Cone cone :
             {sl::Cone::from_fov_degrees(100, limit_), sl::Cone::from_cosine(-1, limit_),
              sl::Cone::from_fov_degrees(10, 5).with_near_radius(limit_)}) {
            try_cone(cone);
            try_tracker(cone);
        }
        return hashes_;
    }

private:
    static constexpr std::size_t count = 200;

    void note(sl::Status status) {
        EXPECT_OK(status);
        support::Hash hash;
        for (const std::span<const float> floats :
             {vectors_.x(), vectors_.y(), vectors_.z(), std::span(floats_)})
            hash.add_floats(floats);
        hash.add_indices(std::vector<std::uint32_t>(mask_.begin(), mask_.end()));
        hash.add_indices(indices_);
        hashes_.push_back(hash.value());
    }

    void try_kernels() {
        note(sl::in_range(a_, b_, limit_, mask_));
        note(sl::in_reach(a_, forward_, limit_, b_, mask_));
        note(sl::pick_prompt(a_, forward_, limit_, b_, indices_[0], {.current = 150, .margin = limit_}));
        note(sl::clamp_length(a_, limit_, vectors_));
        note(sl::move_towards(a_, b_, limit_, vectors_));
        note(sl::rotate_towards(a_, b_, limit_, vectors_));
        note(sl::in_sphere_trigger(a_, b_, {.forward = forward_, .radius = limit_}, mask_));
        note(sl::in_box_trigger(a_, b_, {{}, forward_, limit_, limit_, limit_}, mask_));
        note(sl::crossed_gate(a_, b_, {{}, forward_, limit_, limit_}, mask_));
    }

    void try_cone(sl::Cone cone) {
        note(sl::in_cone(a_, forward_, cone, b_, mask_));
        note(sl::in_cone(a_, forward_, cone, b_, mask_,
                         {.target_radius = 1.0F, .vertical_fov_degrees = limit_}));
        note(sl::visibility(a_, forward_, cone, b_, 1.0F, floats_));
        sl::Perception3 sight;
        for (const std::uint32_t nearest : {3U, 0U}) {
            ASSERT_OK(sight.update({.eye = a_, .forward = forward_, .cone = cone}, {.position = b_},
                                   {.nearest = nearest}));
            for (std::size_t i = 0; i < count; ++i)
                indices_.insert(indices_.end(), sight.targets_of(i).begin(), sight.targets_of(i).end());
        }
        // With no limit, a pair counts even if its target has since left for nowhere.
        const sl::Vec3 nowhere{std::numeric_limits<float>::quiet_NaN(), 0, 0};
        note(sl::count_targets(sight, a_, {.position = nowhere}, floats_, {.range = limit_}));
        const std::vector<float> limits(count, limit_);
        note(sl::count_targets(sight, a_, {.position = nowhere}, floats_, {.range = limits}));
        note(sl::separation(sight, {0, 0, 0}, {.position = {1, 0, 0}}, limit_, vectors_));
    }

    void try_tracker(sl::Cone cone) {
        std::vector<std::uint64_t> ids(count);
        std::iota(ids.begin(), ids.end(), 0);
        sl::Tracker3 tracker;
        for (const double seconds : {0.0, 1e-3, 1e30}) {
            const sl::Status status = tracker.update(
                {.eye = a_, .forward = forward_, .cone = seconds < 1 ? cone : sl::Cone()}, {.position = b_},
                {.seconds = seconds, .observer_ids = ids, .target_ids = ids},
                {.memory_seconds = limit_, .fill_per_second = limit_, .drain_per_second = limit_});
            indices_.push_back(static_cast<std::uint32_t>(tracker.alerted().size()));
            indices_.push_back(static_cast<std::uint32_t>(tracker.contact_count(7)));
            note(status);
        }
    }

    float limit_;
    sl::Vec3Buffer a_{count}, b_{count}, forward_{count}, vectors_{count};
    std::vector<float> floats_ = std::vector<float>(count);
    std::vector<std::uint32_t> indices_{0};
    sl::MaskBuffer mask_{count};
    std::vector<std::uint64_t> hashes_;
};

TEST_ON_EVERY_BACKEND(Unlimited, TheLargestFloatGivesTheBitsOfInfinity) {
    const std::vector<std::uint64_t> expected = LimitTrial(std::numeric_limits<float>::infinity()).hashes();
    EXPECT_EQ(LimitTrial(std::numeric_limits<float>::max()).hashes(), expected);
    EXPECT_NE(LimitTrial(1e20F).hashes(), expected);
}

} // namespace
