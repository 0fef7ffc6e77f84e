// A target walks through both of a guard's cones. A tracker says where it is seen, gained and lost.
#include "pictures.hpp"

#include <utility>

namespace pictures::gain_cone {
namespace {

constexpr int steps = 300;

/// A curve that enters by the cones' sides and leaves by their far ends.
sl::Vec2 walk(int step) {
    const float t = static_cast<float>(step) / steps;
    return {4.5F + 11 * t * t, 2 - 8.5F * (1 - t) * (1 - t) * (1 - t)};
}

} // namespace

svg::Document draw() {
    const sl::Cone own = sl::Cone::from_fov_degrees(70, 12), gain = sl::Cone::from_fov_degrees(40, 9);
    svg::Document page = blank_page(640, 440);
    page.open("g", {{"transform", "translate(70,220)"}});
    for (const sl::Cone cone : {own, gain})
        page.add("path", {{"d", path_through(outline(cone)) + 'L' + svg::pair(pixels(eye)) + 'Z'},
                          {"fill", blue},
                          {"fill-opacity", 0.1},
                          {"stroke", blue}});
    page.circle({}, 5);
    label(page, {-12, 4}, "eye", "", ink, "end");
    label(page, {88, -3}, "gain_cone", "gains sight");
    label(page, {228, 126}, "cone", "keeps sight");

    const std::uint64_t guard_id = 1, target_id = 2;
    sl::Tracker2 tracker;
    std::string stretch; // The walk since the last event.
    std::vector<std::pair<svg::Point, const char*>> events;
    for (int step = 0; step <= steps; ++step) {
        const sl::Vec2 target = walk(step);
        check(tracker.update({.eye = eye, .forward = forward, .cone = own}, {.position = target},
                             {.seconds = step / 60.0,
                              .observer_ids = {&guard_id, 1},
                              .target_ids = {&target_id, 1},
                              .gain_cone = gain}));
        extend(stretch, pixels(target));
        const bool gained = !tracker.gained().empty(), lost = !tracker.lost().empty();
        if (gained || lost || step == steps) {
            page.add("path", {{"d", std::exchange(stretch, "")},
                              {"fill", "none"},
                              {"stroke", lost ? blue : orange},
                              {"stroke-width", lost ? 4.0 : 2.0},
                              {"stroke-dasharray", lost ? "none" : "6 4"},
                              {"marker-end", step == steps ? arrowhead : "none"}});
        }
        if (gained || lost)
            events.emplace_back(pixels(target), gained ? "gained()" : "lost()");
    }
    for (const auto& [at, name] : events) {
        page.circle(at, 6);
        label(page, {at.x + 16, at.y + 19}, name, "");
    }
    label(page, {124, -186}, "A target's path", "", ink, "end");
    page.line({420, -190}, {456, -190}, {{"stroke", blue}, {"stroke-width", 4}});
    page.text({466, -186}, "Seen");
    page.line({420, -168}, {456, -168},
              {{"stroke", orange}, {"stroke-width", 2}, {"stroke-dasharray", "6 4"}});
    page.text({466, -164}, "Not seen");
    return page;
}

} // namespace pictures::gain_cone
