#include "plan.hpp"

#include "picture.hpp"
#include "text.hpp"

#include <sightlane/segments.hpp>

#include <algorithm>
#include <cmath>

namespace {

using Indices = std::vector<std::uint32_t>;

/// As seen from above, with x to the right.
sl::Vec2 from_above(sl::Vec3 v) { return {v.x, -v.z}; }

bool on_one_storey(const Guards& guards, std::size_t a, std::size_t b) {
    return std::abs(guards.eye[a].y - guards.eye[b].y) < 1.5F;
}

/// The guard with most to show: others on its storey both in sight and hidden.
std::uint32_t guard_to_draw(const Guards& guards, const sl::Perception3& in_cones,
                            const sl::Perception3& in_plain_sight) {
    std::uint32_t best = 0;
    std::ptrdiff_t best_score = 0;
    for (std::uint32_t i = 0; i < guards.eye.size(); ++i) {
        const auto beside = [&](std::uint32_t other) { return on_one_storey(guards, i, other); };
        const std::ptrdiff_t seen = std::ranges::count_if(in_plain_sight.targets_of(i), beside);
        const std::ptrdiff_t hidden = std::ranges::count_if(in_cones.targets_of(i), beside) - seen;
        if (seen * (hidden + 1) > best_score) {
            best_score = seen * (hidden + 1);
            best = i;
        }
    }
    return best;
}

std::span<const std::uint32_t> observers_of(sl::Perception3& sight, std::uint32_t target) {
    std::span<const std::uint32_t> observers;
    check(sight.observers_of(target, observers));
    return observers;
}

} // namespace

levels::Segments cut_at(const levels::Mesh& mesh, float height) {
    levels::Segments cut;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const std::array<sl::Vec3, 3> corners = mesh.triangle(i);
        for (std::size_t edge = 0; edge < 3; ++edge) {
            sl::Vec3 low = corners[edge], high = corners[(edge + 1) % 3];
            if (low.y > high.y)
                std::swap(low, high);
            if (low.y > height || high.y <= height)
                continue;
            const auto t = static_cast<float>((double{height} - low.y) / (double{high.y} - low.y));
            (cut.a.size() == cut.b.size() ? cut.a : cut.b)
                .push_back(from_above({std::lerp(low.x, high.x, t), 0, std::lerp(low.z, high.z, t)}));
        }
    }
    return cut;
}

svg::Document draw_plan(const levels::Mesh& mesh, const Guards& guards, sl::Perception3& in_cones,
                        sl::Perception3& in_plain_sight) {
    const std::uint32_t guard = guard_to_draw(guards, in_cones, in_plain_sight);
    demo::Agents storey;
    Indices index_in_storey(guards.eye.size(), sl::no_index);
    for (std::size_t i = 0; i < guards.eye.size(); ++i)
        if (on_one_storey(guards, guard, i)) {
            index_in_storey[i] = static_cast<std::uint32_t>(storey.position.size());
            storey.position.push_back(from_above(guards.eye[i]));
            storey.forward.push_back(from_above(guards.forward[i]));
        }
    const auto in_storey = [&](std::span<const std::uint32_t> all) {
        Indices some;
        for (const std::uint32_t i : all)
            if (index_in_storey[i] != sl::no_index)
                some.push_back(index_in_storey[i]);
        return some;
    };
    const Indices seen = in_storey(in_plain_sight.targets_of(guard));
    const Indices hidden = demo::without(in_storey(in_cones.targets_of(guard)), seen);
    const Indices watchers = in_storey(observers_of(in_plain_sight, guard));
    const Indices foiled = demo::without(in_storey(observers_of(in_cones, guard)), watchers);

    const levels::Segments cut = cut_at(mesh, guards.eye[guard].y);
    sl::SegmentOccluder walls;
    check(walls.set(cut.a, cut.b));
    return demo::draw({
        .agents = storey,
        .fov_degrees = fov_degrees,
        .range = range,
        .in_metres = true,
        .noun = "guard",
        .title = "Who sees whom among " + demo::counted(guards.eye.size(), "guard") + " and " +
                 demo::counted(mesh.triangle_count(), "triangle"),
        .subtitle = "One storey from above, cut at a guard's eye. Guards on other storeys are left out.",
        .observer = index_in_storey[guard],
        .seen = seen,
        .seen_heading =
            "One guard sees " + demo::counted(seen.size(), "other") + demo::walls_hide(hidden.size()),
        .player = {},
        .watchers = watchers,
        .watchers_heading =
            "It is seen by " + demo::counted(watchers.size(), "other") + demo::walls_stop(foiled.size()),
        .walls = demo::scenery_of(cut, walls),
        .hidden = hidden,
        .hidden_watchers = foiled,
    });
}
