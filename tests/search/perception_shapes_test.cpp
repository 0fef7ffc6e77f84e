// Shapes, smoke and `sees_through` in perception and `explain`.
#include "core/failed_with.hpp"
#include "support/shape_checks.hpp"

namespace shape_checks {
namespace {

using Row = std::vector<std::uint32_t>;
using sl::SightReason;

template <int D>
std::vector<Row> rows_of(const sl::Observers<D>& observers, const sl::Targets<D>& targets,
                         sl::Query query = {}) {
    sl::Perception<D> sight;
    query.sorted = true;
    EXPECT_OK(sight.update(observers, targets, query));
    std::vector<Row> rows;
    for (std::size_t i = 0; i < sight.observer_count(); ++i)
        rows.emplace_back(sight.targets_of(i).begin(), sight.targets_of(i).end());
    return rows;
}

template <int D>
sl::Explanation explained(const sl::Observers<D>& observers, const sl::Targets<D>& targets, std::size_t i = 0,
                          std::size_t j = 0, const sl::Query& query = {}) {
    sl::Explanation why;
    EXPECT_OK(sl::explain(observers, targets, i, j, why, query));
    return why;
}

/// Eyes and targets among drawn shapes. Every third target is a point.
template <int D>
struct Crowd {
    ShapeScene<D> scene = drawn<D>({.shapes = D == 2 ? 9 : 40, .rays = 1200, .smoke = true});
    sl::ShapeOccluder<D> shapes;
    support::VectorArrays<D> eye, position;
    std::vector<float> radius;

    explicit Crowd(std::size_t targets) {
        for (sl::Shape<D>& kind : scene.kinds)
            kind.sight_depth /= 4;
        shapes = occluder_of(scene);
        for (std::size_t i = 0; i < 10; ++i)
            eye.push_back(scene.rays[i * 100].from);
        for (std::size_t j = 0; j < targets; ++j) {
            position.push_back(scene.rays[j * 13].to);
            radius.push_back(static_cast<float>(j % 3) * 0.4F);
        }
    }

    [[nodiscard]] sl::Observers<D> observers(const sl::Occluders<D>& list) const {
        return {.eye = eye.view(), .cone = sl::Cone::from_fov_degrees(360), .occluders = list};
    }
    [[nodiscard]] sl::Targets<D> targets(bool radii) const {
        return {.position = position.view(), .radius = radii ? sl::FloatIn(radius) : 0.0F};
    }
};

/// The search for a few targets takes the first count, and the general one the second.
constexpr std::size_t few_and_many[] = {6, 70};

TEST_ON_SHAPES(PerceptionShapes, AgreeWithLineOfSightAndExplain) {
    std::size_t by_the_rim = 0, by_smoke = 0, by_solids = 0;
    for (const std::size_t count : few_and_many)
        for (const bool radii : {false, true}) {
            const Crowd<D> crowd(count);
            const sl::Observers<D> observers = crowd.observers(crowd.shapes);
            const sl::Targets<D> targets = crowd.targets(radii);
            const std::vector<Row> rows = rows_of(observers, targets),
                                   nearest = rows_of(observers, targets, {.nearest = 2});
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const std::vector<float> centre =
                    clarities<D>(crowd.shapes, observers.eye[i], crowd.position.view());
                Row seen;
                for (std::uint32_t j = 0; j < count; ++j) {
                    const SightReason reason = explained(observers, targets, i, j).reason;
                    if (reason == SightReason::seen)
                        seen.push_back(j);
                    if (centre[j] != 0 || targets.radius[j] == 0) {
                        ASSERT_EQ(reason == SightReason::seen, centre[j] != 0) << i << " and " << j;
                    }
                    by_the_rim += reason == SightReason::seen && centre[j] == 0 ? 1U : 0U;
                    by_smoke += reason == SightReason::smoke ? 1U : 0U;
                    by_solids += reason == SightReason::blocked ? 1U : 0U;
                }
                ASSERT_EQ(rows[i], seen) << i;
                std::ranges::stable_sort(seen, {}, [&](std::uint32_t j) {
                    return norm(support::as_value(crowd.scene.rays[std::size_t{j} * 13].to) -
                                support::as_value(crowd.scene.rays[i * 100].from));
                });
                seen.resize(std::min<std::size_t>(seen.size(), 2));
                ASSERT_EQ(nearest[i], seen) << i;
            }
        }
    EXPECT_TRUE(by_the_rim > 0 && by_smoke > 0 && by_solids > 0)
        << by_the_rim << ' ' << by_smoke << ' ' << by_solids;
}

/// The eye is at the origin and the target at x = 10, with a radius of 1. Checks both methods of search.
template <int D>
sl::Explanation look_past(const ShapeScene<D>& first, const ShapeScene<D>& second = {}) {
    const sl::ShapeOccluder<D> one = occluder_of(first), two = occluder_of(second);
    const sl::Observers<D> guard{
        .eye = sl::Vec<D>{}, .cone = sl::Cone::from_fov_degrees(360), .occluders = {one, two}};
    const sl::Explanation why = explained<D>(guard, {.position = vec<D>(10, 0), .radius = 1.0F});
    for (const std::size_t count : {1U, 70U}) {
        const std::vector<float> radius(count, 1);
        EXPECT_EQ(rows_of<D>(guard, {.position = vec<D>(10, 0), .radius = radius})[0].size(),
                  why.reason == SightReason::seen ? count : 0);
    }
    return why;
}

/// A post hides the target's centre, and `kind` stands at this share of the way to each rim point.
template <int D>
ShapeScene<D> post_and_around_rim(const sl::Shape<D>& kind, double share) {
    ShapeScene<D> scene;
    add<D>(scene, ball<D>(0.1F), at<D>(5, 0));
    for (const double side : {-share, share}) {
        add<D>(scene, kind, at<D>(10, side));
        if (D == 3)
            add<D>(scene, kind, at<D>(10, 0, side));
    }
    return scene;
}

TEST_ON_SHAPES(PerceptionShapes, TheRimRuleIgnoresOnlyWhatHoldsTheEyeOrTheCentre) {
    for (const bool boxes : {false, true}) {
        const auto lump = [&](float half) {
            return boxes ? sl::Shape<D>::box(vec<D>(2 * half, 2 * half, 2 * half)) : ball<D>(half);
        };
        const auto reason_with = [&](const sl::Shape<D>& kind, double x) {
            ShapeScene<D> scene;
            add<D>(scene, ball<D>(0.1F), at<D>(5, 0));
            ShapeScene<D> other;
            add<D>(other, kind, at<D>(x, 0));
            return look_past(scene, other).reason;
        };
        EXPECT_EQ(reason_with(lump(1.5F), 10), SightReason::seen) << "its own body";
        EXPECT_EQ(reason_with(lump(0.99F), 10), SightReason::seen) << "its own, which the rim sticks out of";
        EXPECT_EQ(reason_with(lump(1.5F), 0), SightReason::seen) << "the observer's";
        EXPECT_EQ(reason_with(lump(1.5F), 7.5), SightReason::blocked);
        EXPECT_EQ(look_past(post_and_around_rim<D>(lump(0.2F), 1)).reason, SightReason::blocked)
            << "holds the rim";
        EXPECT_EQ(look_past(post_and_around_rim<D>(lump(0.2F), 0.5)).reason, SightReason::blocked)
            << "on the spoke";
        EXPECT_EQ(look_past(post_and_around_rim<D>(lump(0.2F), 1.5)).reason, SightReason::seen);
    }
    // A long box that holds the eye lies across the only spoke whose rim point is in sight.
    ShapeScene<D> scene;
    add<D>(scene, ball<D>(0.1F), at<D>(5, 0));
    add<D>(scene, ball<D>(0.2F), at<D>(10, -1));
    add<D>(scene, ball<D>(0.2F), at<D>(10, D == 2 ? -1 : 0, 1));
    add<D>(scene, ball<D>(0.2F), at<D>(10, D == 2 ? -1 : 0, -1));
    support::Turn<D> rising = support::no_turn<D>();
    rising[D - 1] = D == 2 ? 0.05F : 0.025F;
    add<D>(scene, sl::Shape<D>::box(vec<D>(24, 0.2, 0.2)), {}, rising);
    EXPECT_EQ(look_past(scene).reason, SightReason::seen);
    scene.shapes.back().position = at<D>(13, 0.65);
    EXPECT_EQ(look_past(scene).reason, SightReason::blocked) << "the same box, moved off the eye";
}

TEST_ON_SHAPES(PerceptionShapes, SmokeCountsOnTheLineToTheRimAndNotOnTheSpoke) {
    const sl::Shape<D> thick = ball<D>(0.2F).with_sight_depth(0.01F);
    EXPECT_EQ(look_past(post_and_around_rim<D>(thick, 0.5)).reason, SightReason::seen);
    const sl::Explanation why = look_past(post_and_around_rim<D>(thick, 1));
    EXPECT_EQ(why.reason, SightReason::smoke);
    EXPECT_EQ(why.occluder, sl::no_index) << "none lies on the ray to the centre";
}

TEST_ON_SHAPES(PerceptionShapes, ExplainBlamesSmokeOnlyIfNothingSolidHides) {
    ShapeScene<D> none, smoke, thin, wall;
    add<D>(smoke, ball<D>(3).with_sight_depth(1), at<D>(4, 0));
    add<D>(thin, ball<D>(3).with_sight_depth(100), at<D>(4, 0));
    add<D>(wall, ball<D>(2), at<D>(6, 0));
    const auto expect = [](sl::Explanation why, SightReason reason, std::uint32_t occluder) {
        EXPECT_EQ(why.reason, reason);
        EXPECT_EQ(why.occluder, occluder);
    };
    expect(look_past(none, smoke), SightReason::smoke, 1);
    expect(look_past(thin, smoke), SightReason::smoke, 0);
    expect(look_past(smoke, wall), SightReason::blocked, 1);
    expect(look_past(thin, thin), SightReason::seen, sl::no_index);
    EXPECT_STREQ(sl::to_string(look_past(smoke)), "smoke hides the target");
}

/// Hides the targets whose index is below the context's.
template <int D>
void hide_first_targets(void* context, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
    for (std::size_t i = 0; i < rays.size(); ++i)
        clear.set(i, rays.target[i] >= *static_cast<const std::uint32_t*>(context));
}

TEST_ON_SHAPES(SeesThrough, IsTheSameAsLeavingTheEntriesOut) {
    std::vector<std::uint8_t> solid(256);
    for (std::size_t i = 0; i < solid.size(); i += 11)
        solid[i] = 1;
    sl::TileOccluder tiles;
    ASSERT_OK(tiles.set({.width = 16, .height = 16, .origin = {-8, -8}}, solid));
    std::uint32_t hidden = 2;
    const std::vector<std::uint32_t> bits = {0, 1, 2, 3, 4, 5, 6, 7, 0xfffffff8U, 0x102};
    for (const std::size_t count : few_and_many)
        for (const unsigned variant : {0U, 1U, 2U, 3U}) {
            SCOPED_TRACE(testing::Message() << count << " targets, variant " << variant);
            const Crowd<D> crowd(count);
            const sl::Targets<D> targets = crowd.targets(variant % 2 != 0);
            const sl::Query query{.nearest = variant & 2};
            const sl::Occluders<D> all(crowd.shapes, sl::Occluder<D>{hide_first_targets<D>, &hidden}, tiles);
            sl::Observers<D> each = crowd.observers(all);
            each.sees_through = bits;
            const std::vector<Row> rows = rows_of(each, targets, query);
            EXPECT_NE(rows, rows_of(crowd.observers(all), targets, query));
            for (std::size_t i = 0; i < bits.size(); ++i) {
                sl::Observers<D> one = crowd.observers({});
                one.eye = each.eye[i];
                for (std::size_t k = 0; k < all.size(); ++k)
                    ASSERT_OK((bits[i] >> k & 1) == 0 ? one.occluders.add(all[k]) : sl::Status::ok);
                ASSERT_EQ(rows[i], rows_of(one, targets, query)[0]) << i;
                one.occluders = all;
                one.sees_through = bits[i];
                ASSERT_EQ(rows[i], rows_of(one, targets, query)[0]) << i;
                for (std::uint32_t j = 0; j < 6; ++j) {
                    const sl::Explanation why = explained(each, targets, i, j, query);
                    ASSERT_EQ(why.reason == SightReason::seen, std::ranges::count(rows[i], j) == 1);
                    ASSERT_TRUE(why.occluder == sl::no_index || (bits[i] >> why.occluder & 1) == 0);
                }
            }
        }
}

/// An observer that has cast many rays in vain asks the tiles about whole boxes of targets.
TEST_ON_EVERY_BACKEND(SeesThrough, TilesHideNoBoxOfTargetsFromAnAircraft) {
    std::vector<std::uint8_t> solid(25, 1);
    solid[12] = 0;
    sl::TileOccluder room;
    ASSERT_OK(room.set({.width = 5, .height = 5, .origin = {-2.5F, -2.5F}}, solid));
    sl::Vec2Buffer position;
    for (int j = 0; j < 3000; ++j)
        position.push_back({10 + static_cast<float>(j) / 8, static_cast<float>(j % 2)});
    std::uint32_t hidden = 2900;
    std::vector<std::uint32_t> bits(40);
    std::vector<Row> expected(40);
    for (const std::size_t aircraft : {1U, 38U}) {
        bits[aircraft] = 2;
        expected[aircraft] = {hidden};
    }
    sl::Observers2 observers{.eye = sl::Vec2{},
                             .cone = sl::Cone::from_fov_degrees(360),
                             .occluders = {sl::Occluder2{hide_first_targets<2>, &hidden}, room},
                             .sees_through = bits};
    EXPECT_EQ(rows_of<2>(observers, {.position = position}, {.nearest = 1}), expected);
    observers.sees_through = 2U;
    EXPECT_EQ(rows_of<2>(observers, {.position = position}, {.nearest = 1})[0], Row{hidden});
}

TEST(SeesThrough, ABadArrayIsNamed) {
    const sl::Vec2Buffer three(3);
    const std::uint32_t bits[] = {0, 0};
    sl::Observers2 observers{.eye = three, .cone = sl::Cone::from_fov_degrees(360), .sees_through = bits};
    sl::Perception2 sight;
    EXPECT_TRUE(
        support::mismatch_for(sight.update(observers, {.position = three}), "observers.sees_through"));
    observers.sees_through = observers.sees_through.subspan(0, 3);
    EXPECT_TRUE(support::invalid_for(sight.update(observers, {.position = three}), "observers.sees_through"));
}

} // namespace
} // namespace shape_checks
