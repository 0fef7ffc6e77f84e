#include "skirmish_picture.hpp"

#include "check.hpp"
#include "plan.hpp"

#include <algorithm>
#include <numbers>

namespace {

constexpr double metre = 22, panel_side = 2 * (arena_half_side + 1) * metre, margin = 20, panel_top = 90;
constexpr const char *red = "#d1342f", *blue = "#1f66c9", *ink = "#23272e", *green = "#2e8b57",
                     *yellow = "#ffe9a3", *orange = "#e08a1e";

std::string placed(svg::Point at, float radians = 0) {
    return "translate(" + svg::pair(at) + ") rotate(" + svg::number(-radians * 180 / std::numbers::pi) + ')';
}

void draw_box(svg::Document& page, svg::Point at, sl::Vec3 size, float radians, const char* colour) {
    page.rect(
        {-size.x * metre / 2, -size.z * metre / 2}, size.x * metre, size.z * metre,
        {{"transform", placed(at, radians)}, {"fill", colour}, {"stroke", colour}, {"stroke-width", 2}});
}

} // namespace

SkirmishPicture::SkirmishPicture(const levels::Mesh& mesh, const Arena& arena)
    : page_(2 * panel_side + 3 * margin, panel_top + panel_side + 50),
      cut_(cut_at(mesh, arena.centre.y + head_height)), centre_(arena.centre) {
    page_.add("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "white"}});
    page_.text({margin, 32}, "A skirmish among things that move",
               {{"font-size", 20}, {"font-weight", "bold"}});
    page_.text({margin, 52}, "From above, cut at the agents' eyes. Each panel is 26 m wide.",
               {{"font-size", 13}});
    const std::pair<const char*, const char*> key[] = {
        {red, "one team"}, {blue, "the other (hollow: fallen)"},   {ink, "the level"},
        {green, "props"},  {orange, "a shot, and where it stops"}, {yellow, "what the ringed agent sees"}};
    svg::Point at{margin, panel_top + panel_side + 30};
    for (const auto& [colour, words] : key) {
        page_.rect({at.x, at.y - 11}, 12, 12, {{"fill", colour}});
        page_.text({at.x + 18, at.y}, words, {{"font-size", 13}});
        at.x += 50 + 6 * static_cast<double>(std::string_view(words).size());
    }
}

svg::Point SkirmishPicture::pixel(sl::Vec3 p) const {
    return {(p.x - centre_.x) * metre + panel_side / 2, (p.z - centre_.z) * metre + panel_side / 2};
}

void SkirmishPicture::add_panel(const Skirmish& game, std::string_view heading) {
    const double left = margin + static_cast<double>(panels_++) * (panel_side + margin);
    page_.text({left, panel_top - 8}, heading, {{"font-size", 14}, {"font-weight", "bold"}});
    page_.open("svg", {{"x", left}, {"y", panel_top}, {"width", panel_side}, {"height", panel_side}});
    page_.rect({}, panel_side, panel_side, {{"fill", "#f5f4f0"}});
    draw_cone(game);
    draw_things(game);
    draw_agents(game);
    draw_labels(game);
    page_.close();
}

// The cone is that of the agent who sees most enemies.
void SkirmishPicture::draw_cone(const Skirmish& game) {
    for (const std::size_t i : game.standing)
        if (!game.standing[followed_] ||
            game.sight.targets_of(i).size() > game.sight.targets_of(followed_).size())
            followed_ = i;
    const sl::Observers3 agents = game.observers();
    sl::ViewOutline3 outline;
    check(outline.update(agents.eye, agents.forward, agents.cone, game.world));
    std::string points;
    for (const sl::Vec3 point : outline.points_of(followed_))
        points += svg::pair(pixel(point)) + ' ';
    page_.add("polygon", {{"points", points}, {"fill", yellow}});
}

void SkirmishPicture::draw_things(const Skirmish& game) {
    std::string walls, prop;
    for (std::size_t i = 0; i < cut_.a.size(); ++i) {
        const svg::Point a = pixel({cut_.a[i].x, 0, -cut_.a[i].y}), b = pixel({cut_.b[i].x, 0, -cut_.b[i].y});
        if (std::max(a.x, b.x) > 0 && std::min(a.x, b.x) < panel_side && std::max(a.y, b.y) > 0 &&
            std::min(a.y, b.y) < panel_side)
            walls += 'M' + svg::pair(a) + 'L' + svg::pair(b);
    }
    page_.add("path", {{"d", walls}, {"stroke", ink}, {"stroke-width", 3}, {"stroke-linecap", "round"}});

    for (const sl::Vec2 corner : prop_corners)
        prop += svg::pair({corner.x * metre, corner.y * metre}) + ' ';
    for (std::size_t i = 0; i < game.arena.props.size(); ++i)
        page_.add("polyline", {{"points", prop},
                               {"transform", placed(pixel(game.arena.props[i]), game.arena.prop_radians[i])},
                               {"fill", "none"},
                               {"stroke", green},
                               {"stroke-width", 4}});

    draw_box(page_, pixel(game.door_centre), door_size, game.door_radians, "#9146c2");
    draw_box(page_, pixel(game.van_centre), van_size, 0, "#8fa6b8");
    page_.circle(pixel(game.smoke_centre), game.smoke_radius * metre,
                 {{"fill", "#777"}, {"fill-opacity", 0.4}});
}

void SkirmishPicture::draw_agents(const Skirmish& game) {
    for (const std::size_t i : game.standing)
        page_.line(pixel(game.shots.from[i]), pixel(game.shots.impact[i]),
                   {{"stroke", orange}, {"stroke-opacity", 0.5}});
    for (std::size_t i = 0; i < game.eye.size(); ++i) {
        const char* const colour = game.arena.team[i] == 1 ? red : blue;
        const svg::Point at = pixel(game.arena.feet[i]);
        page_.circle(at, body_radius * metre,
                     {{"fill", game.standing[i] ? colour : "none"}, {"stroke", colour}});
        if (i == followed_)
            page_.circle(at, body_radius * metre + 4,
                         {{"fill", "none"}, {"stroke", ink}, {"stroke-width", 1.5}});
    }
    for (const std::size_t i : game.standing)
        if (game.shots.fraction[i] < 1)
            page_.circle(pixel(game.shots.impact[i]), 3, {{"fill", orange}, {"stroke", "white"}});
}

void SkirmishPicture::draw_labels(const Skirmish& game) {
    const auto label = [&](sl::Vec3 thing, svg::Point shift, const char* words) {
        page_.text({pixel(thing).x + shift.x, pixel(thing).y + shift.y}, words);
    };
    page_.open("g", {{"font-size", 13},
                     {"font-weight", "bold"},
                     {"text-anchor", "middle"},
                     {"stroke", "white"},
                     {"stroke-width", 3},
                     {"paint-order", "stroke"}});
    label(game.door_centre, {24, -10}, "door");
    label(game.van_centre, {0, 4}, "van");
    label(game.smoke_centre, {0, -10}, "smoke");
    page_.close();
}
