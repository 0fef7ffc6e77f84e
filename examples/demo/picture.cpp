#include "picture.hpp"

#include "text.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace demo {
namespace {

// Blue and orange stay apart for colour-blind readers.
constexpr const char* blue = "#1668c7";
constexpr const char* orange = "#e2600c";
constexpr const char* grey = "#97a1ad";
constexpr const char* ink = "#1c2430";
constexpr const char* faint_ink = "#5a6573";
constexpr const char* stone = "#4a5361";
constexpr const char* water = "#19a3ad";
constexpr const char* ground = "#f6f7f9";

constexpr double margin = 24;
constexpr double panel = 464;
constexpr double panel_top = 112;
constexpr double page_width = 3 * margin + 2 * panel;
constexpr double page_height = panel_top + panel + 100;
constexpr double legend_row = 28;

constexpr std::size_t fewest_shown = 10;
constexpr std::size_t most_shown = 2000;
constexpr std::size_t most_sight_lines = 48;

/// Half the side of the smallest square about `center` that holds `count` agents, or all there are.
double half_side_holding(const Agents& agents, sl::Vec2 center, std::size_t count) {
    std::vector<double> reach;
    for (std::size_t i = 0; i < agents.position.size(); ++i) {
        const sl::Vec2 p = agents.position[i];
        reach.push_back(std::max(std::abs(double{p.x} - center.x), std::abs(double{p.y} - center.y)));
    }
    const auto last = reach.begin() + static_cast<std::ptrdiff_t>(std::min(count, reach.size()) - 1);
    std::nth_element(reach.begin(), last, reach.end());
    return *last;
}

/// The whole range with a border, unless that shows too few agents, too many, or a speck of a crowd.
double choose_half_side(const Picture& picture, sl::Vec2 center) {
    const double least = 1.15 * half_side_holding(picture.agents, center, fewest_shown);
    const double all = half_side_holding(picture.agents, center, most_shown);
    const double wanted = 1.25 * picture.range;
    if (all == 0)
        return wanted > 0 && std::isfinite(wanted) ? wanted : 1;
    const bool fits = wanted <= (picture.agents.position.size() > most_shown ? all : 3 * all);
    const double half_side = std::max(least, fits ? wanted : 1.15 * all);
    return half_side > 0 ? half_side : all;
}

std::string translate(svg::Point point) { return "translate(" + svg::pair(point) + ')'; }

class Painter {
public:
    explicit Painter(const Picture& picture)
        : picture_(picture), eye_(picture.agents.position[picture.observer]),
          pixels_per_unit_(panel / 2 / choose_half_side(picture, eye_)),
          range_pixels_(std::min(picture.range * pixels_per_unit_, 2 * panel)), center_(eye_) {}

    svg::Document paint() {
        page_.rect({}, page_width, height_, {{"fill", "#fff"}});
        define_shapes();
        page_.text({margin, 40}, picture_.title, {{"font-size", 21}, {"font-weight", "bold"}, {"fill", ink}});
        page_.text({margin, 63}, picture_.subtitle, {{"font-size", 14}, {"fill", faint_ink}});
        if (stub_pixels_ > 0 && stub_pixels_ < range_pixels_)
            page_.text({margin, height_ - 18},
                       "Small cones show the true angle and facing, but not the range.",
                       {{"font-size", 12}, {"fill", faint_ink}});
        paint_seen(margin);
        paint_watchers(2 * margin + panel);
        return page_;
    }

private:
    [[nodiscard]] View view() const { return {center_, pixels_per_unit_, panel / 2}; }
    [[nodiscard]] svg::Point project(sl::Vec2 p) const { return view().project(p); }

    [[nodiscard]] static bool in_panel(svg::Point p) {
        return std::max(std::abs(p.x), std::abs(p.y)) < panel / 2 + 6;
    }

    [[nodiscard]] bool has_facing(std::size_t agent) const {
        const sl::Vec2 forward = picture_.agents.forward[agent];
        return forward.x != 0 || forward.y != 0;
    }

    [[nodiscard]] std::string pose(std::size_t agent) const {
        const svg::Point p = project(picture_.agents.position[agent]);
        const sl::Vec2 forward = picture_.agents.forward[agent];
        const double degrees = std::atan2(-forward.y, forward.x) * 180 / std::numbers::pi;
        return translate({std::round(p.x * 10) / 10, std::round(p.y * 10) / 10}) + "rotate(" +
               svg::number(std::round(degrees)) + ')';
    }

    void define_agent(const char* id, double size, double cone_pixels) {
        page_.open("g", {{"id", id}});
        if (cone_pixels > 0)
            page_.add("path", {{"d", svg::sector(picture_.fov_degrees, cone_pixels)}, {"fill-opacity", 0.2}});
        page_.add("path",
                  {{"d", "M8,0L-6,4L-4,0L-6,-4Z"}, {"transform", "scale(" + svg::number(size) + ')'}});
        page_.close();
    }

    void define_shadows(double size) {
        page_.add("path", {{"id", "hidden"},
                           {"d", "M8,0L-6,4.5L-4,0L-6,-4.5Z"},
                           {"transform", "scale(" + svg::number(size) + ')'},
                           {"fill", "#fff"},
                           {"stroke-width", 1.3},
                           {"stroke-linejoin", "round"}});
        page_.open("pattern", {{"id", "shadow"},
                               {"width", 6},
                               {"height", 6},
                               {"patternUnits", "userSpaceOnUse"},
                               {"patternTransform", "rotate(45)"}});
        page_.rect({}, 6, 6, {{"fill", "#e9ebef"}});
        page_.rect({}, 1.5, 6, {{"fill", "#d3d7de"}});
        page_.close();
    }

    void define_shapes() {
        std::size_t shown = 0;
        for (std::size_t i = 0; i < picture_.agents.position.size(); ++i)
            shown += in_panel(project(picture_.agents.position[i])) ? 1U : 0U;
        // Marks shrink with the gaps between agents. Full cones for all would hide each other.
        const double gap_pixels = panel / std::sqrt(static_cast<double>(shown));
        const double size = std::clamp(gap_pixels / 40, 0.4, 1.0);
        stub_pixels_ = gap_pixels < 25 ? 0 : std::min({17.0, 0.4 * gap_pixels, range_pixels_});

        page_.open("defs");
        define_agent("agent", size, stub_pixels_);
        define_agent("marked", std::max(size, 0.6), stub_pixels_);
        define_agent("key", 1, std::min(stub_pixels_, 13.0));
        if (picture_.walls)
            define_shadows(std::max(size, 0.6));
        page_.circle({}, 4 * size, {{"id", "still"}});
        page_.open("g", {{"id", "observer"}});
        page_.circle({}, 10, {{"fill", ink}, {"stroke", "#fff"}, {"stroke-width", 1.5}});
        page_.add("path", {{"d", "M8,0L-6,3.5L-4,0L-6,-3.5Z"}, {"fill", "#fff"}});
        page_.close();
        page_.add(
            "path",
            {{"id", "player"},
             {"d", "M0,-13L3.5,-4.9L12.4,-4L5.7,1.9L7.6,10.5L0,6L-7.6,10.5L-5.7,1.9L-12.4,-4L-3.5,-4.9Z"},
             {"fill", "#ffc933"},
             {"stroke", ink},
             {"stroke-width", 1.5},
             {"stroke-linejoin", "round"}});
        page_.open("clipPath", {{"id", "panel"}});
        page_.rect({-panel / 2, -panel / 2}, panel, panel, {{"rx", 8}});
        page_.close();
        page_.close();
    }

    void open_panel(double left, sl::Vec2 center, const std::string& heading, const char* color) {
        center_ = center;
        page_.text({left, panel_top - 12}, heading,
                   {{"font-size", 16}, {"font-weight", "bold"}, {"fill", color}});
        page_.open("g", {{"transform", translate({left + panel / 2, panel_top + panel / 2})},
                         {"clip-path", "url(#panel)"}});
        page_.rect({-panel / 2, -panel / 2}, panel, panel, {{"fill", ground}});
    }

    void close_panel() {
        if (picture_.player && in_panel(project(*picture_.player)))
            page_.add("use", {{"href", "#player"}, {"transform", translate(project(*picture_.player))}});
        paint_scale();
        page_.rect({-panel / 2, -panel / 2}, panel, panel,
                   {{"rx", 8}, {"fill", "none"}, {"stroke", "#d5dae1"}, {"stroke-width", 2}});
        page_.close();
    }

    void paint_scale() {
        const double length = round_down_to_125(panel / 4 / pixels_per_unit_);
        const double pixels = length * pixels_per_unit_;
        const svg::Point start{-panel / 2 + 16, panel / 2 - 14};
        page_.rect({start.x - 8, start.y - 22}, pixels + 16, 29,
                   {{"rx", 4}, {"fill", "#fff"}, {"opacity", 0.85}});
        page_.add("path",
                  {{"d", 'M' + svg::pair({start.x, start.y - 5}) + "v5h" + svg::number(pixels) + "v-5"},
                   {"fill", "none"},
                   {"stroke", ink}});
        page_.text({start.x + pixels / 2, start.y - 6},
                   brief(length) + (picture_.in_metres ? " m"
                                    : length == 1      ? " unit"
                                                       : " units"),
                   {{"font-size", 12}, {"text-anchor", "middle"}, {"fill", ink}});
    }

    void paint_agent(std::size_t agent, const char* shape) {
        if (in_panel(project(picture_.agents.position[agent])))
            page_.add("use", {{"href", shape}, {"transform", pose(agent)}});
    }

    /// Hatches the cone at the panel's middle, and lights what the walls leave of it.
    void paint_light(sl::Vec2 forward, double fov_degrees, const std::string& transform, const char* tint) {
        page_.add("path", {{"d", svg::sector(fov_degrees, range_pixels_)},
                           {"transform", transform},
                           {"fill", "url(#shadow)"}});
        page_.add("path",
                  {{"d", lit_part(picture_.walls->occluders, view(), forward, fov_degrees, range_pixels_)},
                   {"fill", tint}});
    }

    [[nodiscard]] bool has_water() const { return picture_.walls && picture_.walls->water_path; }

    void paint_water(const std::string& path) {
        page_.add("path", {{"d", path}, {"fill", water}, {"fill-opacity", 0.35}});
    }

    void paint_walls() {
        if (has_water())
            paint_water(picture_.walls->water_path(view()));
        if (picture_.walls)
            page_.add("path", {{"d", picture_.walls->path(view())},
                               {"fill", stone},
                               {"stroke", stone},
                               {"stroke-width", picture_.walls->stroke_pixels},
                               {"stroke-linecap", "round"}});
    }

    /// `marked` get the colour and a line to the panel's middle, and `hidden` an outline.
    void paint_agents(std::span<const std::uint32_t> marked, std::span<const std::uint32_t> hidden,
                      const char* color, bool observer_stands_out) {
        if (marked.size() <= most_sight_lines) {
            page_.open("g", {{"stroke", color}, {"stroke-opacity", 0.45}});
            for (const std::uint32_t agent : marked)
                page_.line({}, project(picture_.agents.position[agent]));
            page_.close();
        }
        sl::MaskBuffer is_marked(picture_.agents.position.size()), is_hidden(is_marked.size());
        if (!hidden.empty()) {
            page_.open("g", {{"stroke", color}});
            for (const std::uint32_t agent : hidden) {
                is_hidden.set(agent, true);
                paint_agent(agent, "#hidden");
            }
            page_.close();
        }
        for (const std::uint32_t agent : marked)
            is_marked.set(agent, true);
        for (const bool layer : {false, true}) {
            page_.open("g", {{"fill", layer ? color : grey}});
            for (std::size_t i = 0; i < is_marked.size(); ++i)
                if (is_marked[i] == layer && !is_hidden[i] &&
                    !(observer_stands_out && i == picture_.observer))
                    paint_agent(i, !has_facing(i) ? "#still" : layer ? "#marked" : "#agent");
            page_.close();
        }
        if (observer_stands_out && has_facing(picture_.observer))
            paint_agent(picture_.observer, "#observer");
        else if (observer_stands_out)
            page_.circle({}, 8, {{"fill", ink}});
    }

    void paint_cone(const std::string& transform, double radius) {
        page_.add("path", {{"d", svg::sector(picture_.fov_degrees, radius)},
                           {"transform", transform},
                           {"fill", blue},
                           {"fill-opacity", picture_.walls ? 0 : 0.11},
                           {"stroke", blue},
                           {"stroke-width", 1.5},
                           {"stroke-linejoin", "round"}});
    }

    void paint_ring(svg::Point center, double radius) {
        page_.circle(center, radius,
                     {{"fill", orange},
                      {"fill-opacity", picture_.walls ? 0 : 0.05},
                      {"stroke", orange},
                      {"stroke-dasharray", "5 4"}});
    }

    /// Labels one of a panel's legend entries, and returns where its symbol goes.
    svg::Point label(double left, int column, int row, const std::string& words) {
        const svg::Point at{left + 12 + column * 204, panel_top + panel + 24 + row * legend_row};
        page_.text({at.x + 22, at.y + 4.5}, words, {{"font-size", 13}, {"fill", ink}});
        return at;
    }

    void key(svg::Point at, const char* shape, const char* color) {
        page_.add("use", {{"href", shape}, {"transform", translate(at)}, {"fill", color}});
    }

    void key_walls(double left, const char* color, const std::string& hidden_words) {
        if (!picture_.walls)
            return;
        const svg::Point shadow = label(left, 0, 2, "behind a wall");
        page_.rect({shadow.x - 10, shadow.y - 8}, 22, 16, {{"fill", "url(#shadow)"}});
        page_.rect({shadow.x - 10, shadow.y - 8}, 5, 16, {{"fill", stone}});
        page_.add("use", {{"href", "#hidden"},
                          {"transform", translate(label(left, 1, 2, hidden_words))},
                          {"stroke", color}});
    }

    [[nodiscard]] std::string range_note() const { return range_pixels_ > panel / 2 ? " (cropped)" : ""; }

    void paint_seen(double left) {
        open_panel(left, eye_, picture_.seen_heading, blue);
        if (has_facing(picture_.observer) || picture_.fov_degrees == 360) {
            if (picture_.walls)
                paint_light(picture_.agents.forward[picture_.observer], picture_.fov_degrees,
                            pose(picture_.observer), "#cfe2fa");
            paint_cone(pose(picture_.observer), range_pixels_);
        }
        paint_walls();
        paint_agents(picture_.seen, picture_.hidden, blue, true);
        close_panel();

        key(label(left, 0, 0, "this " + picture_.noun), "#observer", ink);
        paint_cone(translate(label(left, 0, 1, "its cone" + range_note())), 12);
        key(label(left, 1, 0, "seen"), "#key", blue);
        key(label(left, 1, 1, "outside the cone"), "#key", grey);
        key_walls(left, blue, "in the cone, but hidden");
    }

    void paint_watchers(double left) {
        open_panel(left, picture_.player.value_or(eye_), picture_.watchers_heading, orange);
        if (picture_.walls)
            paint_light({1, 0}, 360, translate({}), "#fde6d3");
        paint_ring({}, range_pixels_);
        paint_walls();
        paint_agents(picture_.watchers, picture_.hidden_watchers, orange, !picture_.player);
        close_panel();

        const bool chase = picture_.player.has_value();
        key(label(left, 0, 0, chase ? "the player" : "the same " + picture_.noun),
            chase ? "#player" : "#observer", ink);
        paint_ring(label(left, 0, 1, "within range" + range_note()), 11);
        key(label(left, 1, 0, chase ? "sees the player, and chases" : "sees it"), "#key", orange);
        key(label(left, 1, 1, "looks away, or is too far"), "#key", grey);
        key_walls(left, orange, "looks this way, at a wall");
        if (has_water())
            paint_water('M' + svg::pair(label(left, 0, 3, "water, which sight crosses")) +
                        "m-10,-8h22v16h-22z");
    }

    const Picture& picture_;
    sl::Vec2 eye_;
    double pixels_per_unit_;
    double range_pixels_;
    sl::Vec2 center_;
    double stub_pixels_ = 0;
    double height_ = page_height + (picture_.walls ? legend_row : 0);
    svg::Document page_{page_width, height_};
};

} // namespace

std::vector<std::uint32_t> without(std::span<const std::uint32_t> all, std::span<const std::uint32_t> some) {
    std::vector<std::uint32_t> rest(all.begin(), all.end()), sorted(some.begin(), some.end());
    std::sort(sorted.begin(), sorted.end());
    std::erase_if(rest, [&](std::uint32_t i) { return std::binary_search(sorted.begin(), sorted.end(), i); });
    return rest;
}

std::string walls_hide(std::size_t count) { return count == 0 ? "" : "; walls hide " + grouped(count); }

std::string walls_stop(std::size_t count) { return count == 0 ? "" : "; walls stop " + grouped(count); }

svg::Document draw(const Picture& picture) { return Painter(picture).paint(); }

} // namespace demo
