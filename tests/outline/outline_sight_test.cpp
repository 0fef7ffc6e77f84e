// Points well inside an outline are seen, and points well outside it are not.
#include "outline/outline_levels.hpp"

#include <algorithm>
#include <cmath>

namespace outline_test {
namespace {

struct Flat {
    double x, y;
};

/// Along axes that turn as x does towards y about z.
Flat flat(sl::Vec2 p, sl::UpAxis /*up*/) { return {p.x, p.y}; }
Flat flat(sl::Vec3 p, sl::UpAxis up) { return up == sl::UpAxis::y ? Flat{p.z, p.x} : Flat{p.x, p.y}; }

sl::Vec2 level_with(sl::Vec2 /*eye*/, Flat p, sl::UpAxis /*up*/) {
    return {static_cast<float>(p.x), static_cast<float>(p.y)};
}
sl::Vec3 level_with(sl::Vec3 eye, Flat p, sl::UpAxis up) {
    const auto x = static_cast<float>(p.x), y = static_cast<float>(p.y);
    return up == sl::UpAxis::y ? sl::Vec3{y, eye.y, x} : sl::Vec3{x, y, eye.z};
}

/// How far a point is inside a polygon, or negative outside it.
double depth_in(const std::vector<Flat>& polygon, Flat p) {
    double nearest = 1e30;
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Flat a = polygon[i], b = polygon[(i + 1) % polygon.size()];
        const double x = b.x - a.x, y = b.y - a.y;
        const double share =
            std::clamp(((p.x - a.x) * x + (p.y - a.y) * y) / (x * x + y * y + 1e-300), 0.0, 1.0);
        const double off_x = a.x + share * x - p.x, off_y = a.y + share * y - p.y;
        nearest = std::min(nearest, off_x * off_x + off_y * off_y);
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / y * x)
            inside = !inside;
    }
    return inside ? std::sqrt(nearest) : -std::sqrt(nearest);
}

template <int D>
bool is_seen(const Watchers<D>& watchers, std::size_t i, const sl::Occluders<D>& list, sl::Vec<D> point) {
    std::uint64_t in_cone = 0, clear = 0;
    EXPECT_OK(sl::in_cone(watchers.eye[i], watchers.forward[i], watchers.cone[i], point,
                          sl::MaskSpan(&in_cone, 1)));
    EXPECT_OK(sl::line_of_sight(watchers.eye[i], point, list, sl::MaskSpan(&clear, 1)));
    return (in_cone & clear) != 0;
}

/// For a point that is seen: a cast differs from sight only in that it hits the solid that holds its far end.
template <int D>
bool ends_in_solid(const Level<D>& level, sl::Vec<D> eye, sl::Vec<D> point, const sl::Occluders<D>& list) {
    float fraction = 1;
    std::uint32_t entry = 0;
    EXPECT_OK(sl::cast_rays(eye, point, list, {&fraction, 1}, {.occluder = std::span(&entry, 1)}));
    return fraction < 1 && (list[entry].context == sl::Occluder<D>(level.tiles).context ||
                            list[entry].context == sl::Occluder<D>(level.things).context);
}

struct Tally {
    std::size_t inside = 0, outside = 0;
};

template <int D>
void check_outline(const Level<D>& level, const sl::Occluders<D>& list, const Watchers<D>& watchers,
                   std::size_t i, std::span<const sl::Vec<D>> points, double tolerance, sl::UpAxis up,
                   support::Random& random, Tally& tally) {
    const sl::Vec<D> eye = watchers.eye[i];
    const Flat from = flat(eye, up);
    std::vector<Flat> polygon;
    for (const sl::Vec<D> point : points) {
        const Flat p = flat(point, up), last = polygon.empty() ? from : polygon.back();
        ASSERT_GT((last.x - from.x) * (p.y - from.y) - (last.y - from.y) * (p.x - from.x), -1e-4)
            << "a flipped triangle";
        if constexpr (D == 3) {
            ASSERT_EQ(up == sl::UpAxis::y ? point.y : point.z, up == sl::UpAxis::y ? eye.y : eye.z);
        }
        polygon.push_back(p);
    }
    for (int trial = 0; trial < 120; ++trial) {
        // Half are close to an edge, where a fault is small.
        Flat p{from.x + random.symmetric(0) * watchers.cone[i].range(),
               from.y + random.symmetric(0) * watchers.cone[i].range()};
        if (trial % 2 == 0 && !polygon.empty()) {
            const std::uint32_t edge = random.below(static_cast<std::uint32_t>(polygon.size()));
            const Flat a = polygon[edge], b = polygon[(edge + 1) % polygon.size()];
            const double share = random.positive(0);
            p = {a.x + share * (b.x - a.x) + random.symmetric(2) * tolerance,
                 a.y + share * (b.y - a.y) + random.symmetric(2) * tolerance};
        }
        const double depth = depth_in(polygon, p);
        if (std::abs(depth) <= tolerance)
            continue;
        // A shadow or a gap that is narrower than the tolerance may be missed, so a point across the ray may
        // answer.
        const auto agrees = [&](double aside) {
            const double turn = aside * tolerance / std::hypot(p.x - from.x, p.y - from.y);
            const sl::Vec<D> point =
                level_with(eye, {p.x - turn * (p.y - from.y), p.y + turn * (p.x - from.x)}, up);
            const bool seen = is_seen(watchers, i, list, point);
            return depth > 0 ? seen : !seen || ends_in_solid(level, eye, point, list);
        };
        ASSERT_TRUE(agrees(0) || (agrees(-0.5) && agrees(0.5)))
            << p.x << ", " << p.y << " at depth " << depth;
        ++(depth > 0 ? tally.inside : tally.outside);
    }
}

template <int D>
void check_against_sight(std::uint64_t seed) {
    support::Random random(seed);
    std::vector<Tally> tallies;
    sl::ViewOutline<D> outline;
    for (std::size_t round = 0; round < support::scaled(6, 2); ++round) {
        const sl::UpAxis up = round % 2 == 0 ? sl::UpAxis::y : sl::UpAxis::z;
        const Level<D> level(random, up);
        const std::vector<sl::Occluders<D>> lists = level.lists();
        tallies.resize(lists.size());
        for (std::size_t kind = 0; kind < lists.size(); ++kind) {
            const Watchers<D> watchers(random, up, 6);
            sl::OutlineOptions<D> options{.tolerance = round % 3 == 0 ? 0.1F : 0};
            if constexpr (D == 3)
                if (up == sl::UpAxis::z && (kind == 0 || kind == 4)) // These have no axis of their own.
                    options.up = sl::Vec3{0, 0, 3};
            ASSERT_OK(outline.update(watchers.eye, watchers.forward, watchers.cone, lists[kind], options));
            for (std::size_t i = 0; i < watchers.eye.size(); ++i) {
                SCOPED_TRACE(testing::Message()
                             << "round " << round << ", list " << kind << ", observer " << i);
                const double tolerance =
                    options.tolerance > 0 ? options.tolerance : watchers.cone[i].range() / 256;
                check_outline(level, lists[kind], watchers, i, outline.points_of(i), tolerance, up, random,
                              tallies[kind]);
            }
        }
    }
    for (const Tally& tally : tallies) {
        EXPECT_GT(tally.inside, 50U);
        EXPECT_GT(tally.outside, 50U);
    }
}

TEST(OutlineSight, AgreesWithSightOnEveryKindIn2D) { check_against_sight<2>(1); }
TEST(OutlineSight, AgreesWithSightOnEveryKindIn3D) { check_against_sight<3>(2); }

} // namespace
} // namespace outline_test
