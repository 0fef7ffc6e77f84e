// A tracker's meter and events, with the default options, as a player shows, hides and shows again.
#include "pictures.hpp"

namespace pictures::meter {
namespace {

constexpr int whole_seconds = 9, updates_per_second = 60;
constexpr sl::TrackingOptions options;

/// The player steps out far ahead of the guard and then nearer, and is otherwise behind its back.
sl::Vec2 player_at(double seconds) {
    if (seconds >= 0.5 && seconds < 2.25)
        return {15, 0};
    if (seconds >= 3.5 && seconds < 6)
        return {10, 0};
    return {-10, 0};
}

svg::Point plot(double seconds, double awareness) { return {56 + 62 * seconds, 260 - 190 * awareness}; }

void draw_axes(svg::Document& page) {
    for (int second = 0; second <= whole_seconds; ++second) {
        const svg::Point at = plot(second, 0);
        page.line(at, {at.x, at.y + 5}, {{"stroke", ink}});
        page.text({at.x, at.y + 19}, svg::number(second) + " s", {{"text-anchor", "middle"}});
    }
    for (const double awareness : {0.0, 0.5, 1.0}) {
        const svg::Point at = plot(0, awareness);
        page.line(at, plot(whole_seconds, awareness), {{"stroke", awareness == 0 ? ink : pale}});
        page.text({at.x - 7, at.y + 4}, svg::number(awareness), {{"text-anchor", "end"}});
    }
    page.open("g", {{"transform", "rotate(-90)"}});
    label(page, {-plot(0, 0.5).y, 20}, "awareness", "", ink, "middle");
    page.close();

    const svg::Point end = plot(whole_seconds, options.alert_threshold);
    page.line(plot(0, options.alert_threshold), end, {{"stroke", orange}, {"stroke-dasharray", "6 4"}});
    label(page, {plot(1.375, 0).x, end.y - 8}, "alert_threshold", "", orange, "middle");
}

void draw_event(svg::Document& page, double seconds, float awareness, const char* name) {
    const svg::Point at = plot(seconds, awareness);
    page.line({at.x, 30}, at, {{"stroke", stone}, {"stroke-dasharray", "2 3"}});
    page.circle(at, 4.5);
    label(page, {at.x, 24}, name, "", ink, "middle");
}

/// A bar under the plot, for the time that a member of `Contact` is true.
void draw_period(svg::Document& page, double from, double to, double y, const char* colour,
                 std::string_view words) {
    const double left = plot(from, 0).x, right = plot(to, 0).x;
    page.rect({left, y}, right - left, 20, {{"fill", colour}});
    page.text({(left + right) / 2, y + 14.5}, words, {{"fill", "#fff"}, {"text-anchor", "middle"}});
}

} // namespace

svg::Document draw() {
    svg::Document page = blank_page(640, 352);
    draw_axes(page);

    const sl::Cone cone = sl::Cone::from_fov_degrees(90, 20);
    const std::uint64_t guard_id = 1, player_id = 2;
    sl::Tracker2 tracker;
    std::string curve;
    double gained_at = 0, alerted_at = 0;
    float visibility_at_gain = 0;
    for (double update = 0; update <= whole_seconds * updates_per_second; ++update) {
        const double now = update / updates_per_second;
        check(tracker.update({.eye = eye, .forward = forward, .cone = cone}, {.position = player_at(now)},
                             {.seconds = now, .observer_ids = {&guard_id, 1}, .target_ids = {&player_id, 1}},
                             options));
        const sl::Contact2 contact = tracker.contact(guard_id, player_id).value_or(sl::Contact2{});
        extend(curve, plot(now, contact.awareness));
        if (!tracker.lost().empty()) {
            draw_event(page, now, contact.awareness, "lost()");
            draw_period(page, gained_at, now, 292, blue, "visibility " + svg::number(visibility_at_gain));
        }
        if (!tracker.calmed().empty()) {
            draw_event(page, now, contact.awareness, "calmed()");
            draw_period(page, alerted_at, now, 318, orange, "until the meter is empty");
        }
        if (!tracker.gained().empty()) {
            draw_event(page, now, contact.awareness, "gained()");
            gained_at = now;
            visibility_at_gain = contact.visibility;
        }
        if (!tracker.alerted().empty()) {
            draw_event(page, now, contact.awareness, "alerted()");
            alerted_at = now;
        }
    }
    page.add("path", {{"d", curve}, {"fill", "none"}, {"stroke", ink}, {"stroke-width", 2.5}});
    label(page, plot(1.35, 0.24), "fills", "while seen");
    label(page, plot(6.65, 0.87), "drains", "while hidden");
    label(page, {49, 306.5}, "seen", "", blue, "end");
    label(page, {49, 332.5}, "alert", "", orange, "end");
    return page;
}

} // namespace pictures::meter
