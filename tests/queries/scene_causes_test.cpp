// Observers and targets that are refused, by every call that takes them, and their near relatives that are
// not.
#include "core/failed_with.hpp"

#include <sightlane/sightlane.hpp>

#include <vector>

namespace support {
namespace {

class SceneCauses : public testing::Test {
protected:
    /// The search's status, which `explain` must share.
    sl::Status look() {
        sl::Explanation why;
        const sl::Status explained = sl::explain(observers, targets, 0, 0, why);
        const sl::Failure failure = sl::last_failure();
        const sl::Status status = sight.update(observers, targets);
        EXPECT_EQ(explained, status);
        EXPECT_STREQ(failure.cause, sl::last_failure().cause);
        return status;
    }

    /// With one member changed for the length of the call.
    template <class Member, class Value>
    sl::Status look_with(Member& member, Value&& value) {
        const Member before = member;
        member = std::forward<Value>(value);
        const sl::Status status = look();
        member = before;
        return status;
    }

    const sl::Cone narrow = sl::Cone::from_fov_degrees(90, 10),
                   all_round = sl::Cone::from_fov_degrees(360, 10);
    sl::Vec3Buffer three{3}, four{4};
    sl::Observers3 observers{.eye = three, .forward = {1, 0, 0}, .cone = narrow};
    sl::Targets3 targets{.position = four};
    sl::Perception3 sight;
};

TEST_F(SceneCauses, TheMemberOfAnotherLengthIsNamed) {
    const std::vector<std::uint32_t> integers(5);
    const sl::FloatBuffer floats(5);
    const sl::ConeBuffer cones(5);
    const sl::MaskBuffer bits(5);
    ASSERT_OK(look());
    EXPECT_TRUE(mismatch_for(look_with(observers.forward, four), "observers.forward differs"));
    EXPECT_TRUE(mismatch_for(look_with(observers.cone, cones), "observers.cone differs"));
    EXPECT_TRUE(mismatch_for(look_with(observers.self, integers), "observers.self differs"));
    EXPECT_TRUE(mismatch_for(look_with(observers.sees_layers, integers), "observers.sees_layers differs"));
    EXPECT_TRUE(mismatch_for(look_with(observers.vertical_fov_degrees, floats),
                             "observers.vertical_fov_degrees differs"));
    EXPECT_TRUE(mismatch_for(look_with(observers.up, four), "observers.up differs"));
    EXPECT_TRUE(mismatch_for(look_with(observers.where, sl::MaskView(bits)), "observers.where differs"));
    EXPECT_TRUE(mismatch_for(look_with(targets.layers, integers), "targets.layers differs"));
    EXPECT_TRUE(mismatch_for(look_with(targets.radius, floats), "targets.radius differs"));
}

TEST_F(SceneCauses, TheInvalidMemberIsNamed) {
    EXPECT_TRUE(invalid_for(look_with(observers.eye, three.subspan(1, 3)), "observers.eye is a null"));
    EXPECT_TRUE(invalid_for(look_with(observers.up, three.subspan(1, 3)), "observers.up is a null"));
    EXPECT_TRUE(
        invalid_for(look_with(observers.where, sl::MaskView(nullptr, 3)), "observers.where is a null"));
    EXPECT_TRUE(invalid_for(look_with(targets.position, three.subspan(1, 3)), "targets.position is a null"));
    EXPECT_TRUE(
        invalid_for(look_with(observers.cone, sl::Cone::from_cosine(2)), "observers.cone is not a valid"));
    const sl::TileOccluder tiles;
    EXPECT_TRUE(invalid_for(look_with(observers.occluders, sl::Occluders3(tiles, sl::Occluder3{})),
                            "observers.occluders holds", 1));
    const sl::Vec3View vast(three.x().data(), three.x().data(), three.x().data(), std::size_t{1} << 30);
    EXPECT_TRUE(invalid_for(look_with(observers.eye, vast), "observers holds 2^30"));
    EXPECT_TRUE(invalid_for(look_with(targets.position, vast), "targets holds 2^30"));
}

TEST_F(SceneCauses, AConeMustBeSetIfThereAreObservers) {
    EXPECT_TRUE(
        invalid_for(look_with(observers.cone, sl::Observers3().cone), "observers.cone was never set"));
    EXPECT_TRUE(invalid_for(sl::Perception2().update({.eye = {0, 0}, .forward = {1, 0}}, {}),
                            "observers.cone was never set"));
    EXPECT_OK(look_with(observers.cone, sl::Cone()));
    EXPECT_OK(sight.update({}, targets));
}

TEST_F(SceneCauses, ForwardMustBeSetIfAConeCanSeeNothingWithoutIt) {
    constexpr const char* never_set = "observers.forward was never set";
    EXPECT_OK(look_with(observers.forward, sl::Vec3()));
    observers.forward = sl::Observers3().forward;
    EXPECT_TRUE(invalid_for(look(), never_set));
    EXPECT_TRUE(invalid_for(look_with(observers.cone, sl::Cone::from_fov_degrees(359.999F)), never_set));
    EXPECT_TRUE(invalid_for(sl::Perception2().update({.eye = {0, 0}, .cone = narrow}, {}), never_set));
    EXPECT_OK(look_with(observers.cone, all_round));
    EXPECT_OK(look_with(observers.cone, narrow.with_near_radius(1)));
    EXPECT_OK(look_with(observers.cone, sl::Cone()));
    EXPECT_OK(sight.update({.cone = narrow}, targets));

    sl::ConeBuffer cones(3);
    observers.cone = cones;
    ASSERT_OK(cones.set(0, all_round));
    ASSERT_OK(cones.set(2, narrow.with_near_radius(1)));
    EXPECT_OK(look());
    ASSERT_OK(cones.set(2, narrow));
    EXPECT_TRUE(invalid_for(look(), never_set, 2));
    const std::uint64_t first_two = 3;
    EXPECT_OK(look_with(observers.where, sl::MaskView(&first_two, 3)));
}

TEST_F(SceneCauses, ACrowdThatPicksAmongItselfByLayersMustHaveThem) {
    const std::uint32_t enemies[] = {sl::all_layers, 0, 2};
    observers.sees_layers = enemies;
    EXPECT_OK(look());
    observers.self = sl::same_index;
    EXPECT_TRUE(invalid_for(look(), "observers.sees_layers picks"));
    EXPECT_TRUE(invalid_for(look_with(observers.self, enemies), "observers.sees_layers picks"));
    EXPECT_OK(look_with(targets.layers, sl::all_layers));
    EXPECT_OK(look_with(targets.position, sl::Vec3()));
    EXPECT_OK(look_with(observers.sees_layers, sl::all_layers));
}

} // namespace
} // namespace support
