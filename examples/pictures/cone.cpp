// The parts of a cone. `ViewOutline` gives its shape, `visibility` its shading and `in_cone` the verdicts.
#include "pictures.hpp"

namespace pictures::cone {
namespace {

constexpr float fov_degrees = 60, range = 12, near_radius = 2;

/// The farthest point on the way to `end` whose visibility is at least `level`, by bisection.
sl::Vec2 last_with(float level, sl::Cone cone, sl::Vec2 end) {
    sl::Vec2 reached = eye;
    for (int i = 0; i < 16; ++i) {
        const sl::Vec2 middle{(reached.x + end.x) / 2, (reached.y + end.y) / 2};
        float visibility = 0;
        check(sl::visibility(eye, forward, cone, middle, 1.0F, {&visibility, 1}));
        (visibility >= level ? reached : end) = middle;
    }
    return reached;
}

void draw_shading(svg::Document& page, sl::Cone cone) {
    page.add("path", {{"d", path_through(outline(cone)) + 'Z'}, {"fill", "#f1f6fd"}, {"stroke", blue}});
    for (const float level : {0.25F, 0.5F, 0.75F}) {
        std::vector<sl::Vec2> contour = outline(cone);
        for (sl::Vec2& point : contour)
            point = last_with(level, cone, point);
        page.add("path", {{"d", path_through(contour)}, {"fill", blue}, {"fill-opacity", 0.11}});
        const svg::Point tip = pixels(last_with(level, cone, {range, 0}));
        page.text({tip.x - 5, 4}, svg::number(level), {{"text-anchor", "end"}});
    }
    label(page, {250, 24}, "visibility", "", ink, "middle");
}

void draw_parts(svg::Document& page) {
    page.circle({}, 5);
    label(page, {0, -12}, "eye", "", ink, "middle");
    arrow(page, {}, {130, 0});
    label(page, {66, -8}, "forward", "");
    arrow(page, {}, pixels({-near_radius, 0}));
    label(page, {-66, -3}, "near radius", svg::number(near_radius) + " m", ink, "end");

    page.open("g", {{"transform", "rotate(" + svg::number(-fov_degrees / 2) + ')'}});
    const svg::Point end = pixels({range, 0});
    arrow(page, {}, end);
    label(page, {end.x * 0.6, -24}, "range", svg::number(range) + " m", ink, "middle");
    page.close();

    page.add("path", {{"d", path_through(outline(sl::Cone::from_fov_degrees(fov_degrees, range + 0.5F)))},
                      {"fill", "none"},
                      {"stroke", ink},
                      {"marker-start", arrowhead},
                      {"marker-end", arrowhead}});
    label(page, {end.x + 23, -3}, "field of view", svg::number(fov_degrees) + " degrees");
}

void draw_target(svg::Document& page, sl::Cone cone, sl::Vec2 target, float radius, svg::Point label_offset,
                 const char* words) {
    sl::MaskBuffer seen(1);
    check(sl::in_cone(eye, forward, cone, target, seen, {.target_radius = radius}));
    const char* colour = seen[0] ? blue : orange;
    const svg::Point at = pixels(target);
    if (radius > 0)
        page.circle(at, radius * pixels_per_metre,
                    {{"fill", "none"}, {"stroke", colour}, {"stroke-width", 2}});
    page.circle(at, 5, {{"fill", seen[0] ? colour : "#fff"}, {"stroke", colour}, {"stroke-width", 2}});
    label(page, {at.x + label_offset.x, at.y + label_offset.y}, seen[0] ? "Seen" : "Not seen", words, colour,
          label_offset.x < 0 ? "end" : "start");
}

} // namespace

svg::Document draw() {
    const sl::Cone cone = sl::Cone::from_fov_degrees(fov_degrees, range).with_near_radius(near_radius);
    svg::Document page = blank_page(640, 420);
    page.open("g", {{"transform", "translate(156,204)"}});
    draw_shading(page, cone);
    draw_parts(page);
    draw_target(page, cone, {8, -2.6F}, 0, {12, 4}, "in the cone");
    draw_target(page, cone, {-0.8F, 1.5F}, 0, {-8, 24}, "in the near radius");
    draw_target(page, cone, {2.5F, -5}, 0, {-12, 4}, "outside the angle");
    draw_target(page, cone, {12.6F, -4.5F}, 0, {12, 4}, "out of range");
    draw_target(page, cone, {7, 5}, 1.2F, {-44, 4}, "its radius pokes in");
    return page;
}

} // namespace pictures::cone
