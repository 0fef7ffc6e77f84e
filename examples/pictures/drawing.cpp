#include "drawing.hpp"

namespace pictures {

svg::Document blank_page(double width, double height) {
    svg::Document page(width, height);
    page.rect({}, width, height, {{"fill", "#fff"}});
    page.open("marker", {{"id", "arrowhead"},
                         {"markerUnits", "userSpaceOnUse"},
                         {"orient", "auto-start-reverse"},
                         {"overflow", "visible"}});
    page.add("path", {{"d", "M1,0L-9,4V-4Z"}, {"fill", ink}});
    page.close();
    page.open("g", {{"font-size", 13}, {"fill", ink}});
    return page;
}

void label(svg::Document& page, svg::Point at, std::string_view heading, std::string_view words,
           const char* colour, const char* anchor) {
    page.text(at, heading, {{"font-weight", "bold"}, {"fill", colour}, {"text-anchor", anchor}});
    if (!words.empty())
        page.text({at.x, at.y + 16}, words, {{"text-anchor", anchor}});
}

void arrow(svg::Document& page, svg::Point from, svg::Point to) {
    page.line(from, to, {{"stroke", ink}, {"stroke-width", 1.5}, {"marker-end", arrowhead}});
}

void extend(std::string& path, svg::Point to) { path += (path.empty() ? 'M' : 'L') + svg::pair(to); }

svg::Point pixels(sl::Vec2 metres) { return {metres.x * pixels_per_metre, metres.y * pixels_per_metre}; }

std::vector<sl::Vec2> outline(sl::Cone cone) {
    sl::ViewOutline2 view;
    check(view.update(eye, forward, cone, {}, {.tolerance = 0.003F}));
    const std::span<const sl::Vec2> fan = view.points_of(0);
    return {fan.begin() + 1, fan.end()};
}

std::string path_through(std::span<const sl::Vec2> points) {
    std::string path;
    for (const sl::Vec2 point : points)
        extend(path, pixels(point));
    return path;
}

} // namespace pictures
