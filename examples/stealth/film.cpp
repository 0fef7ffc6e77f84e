#include "film.hpp"

#include "check.hpp"
#include "svg.hpp"

#include <sightlane/buffers.hpp>

#include <cmath>

namespace {

constexpr double scale = 36; ///< Pixels a metre.
constexpr double meter_width = 30;
constexpr const char* paper = "#faf8f2";
constexpr const char* ink = "#2b303b";
constexpr const char* player_colour = "#1f6feb";
constexpr const char* mood_colours[] = {"#4c9a6a", "#e0a800", "#d93636", "#9356d1"};
constexpr const char* mood_names[] = {"patrolling", "suspicious", "chasing", "searching"};

svg::Point pixels(sl::Vec2 metres) { return {std::round(metres.x * scale), std::round(metres.y * scale)}; }

std::string polygon(std::span<const sl::Vec2> points) {
    std::string text;
    for (const sl::Vec2 point : points)
        text += (text.empty() ? "" : " ") + svg::pair(pixels(point));
    return text;
}

void draw(svg::Document& picture, const Box& box, const char* colour) {
    const svg::Point low = pixels(box.low), high = pixels(box.high);
    picture.rect(low, high.x - low.x, high.y - low.y, {{"fill", colour}});
}

void draw_cross(svg::Document& picture, const char* place) {
    picture.add("path", {{"d", std::string(place) + "m-6,-6l12,12m0,-12l-12,12"},
                         {"stroke", mood_colours[static_cast<int>(Mood::searching)]},
                         {"stroke-width", 3}});
}

void draw_legend(svg::Document& picture, double y) {
    double x = 16;
    const auto label = [&](const char* words) {
        picture.text({x + 14, y + 5}, words, {{"font-size", 14}, {"fill", ink}});
        x += 107;
    };
    picture.circle({x, y}, 7, {{"fill", player_colour}});
    label("player");
    picture.circle({x, y}, 7, {{"fill", "none"}, {"stroke", player_colour}, {"stroke-dasharray", "3"}});
    label("earshot");
    for (std::size_t mood = 0; mood < std::size(mood_names); ++mood) {
        picture.circle({x, y}, 7, {{"fill", mood_colours[mood]}});
        label(mood_names[mood]);
    }
    draw_cross(picture, ('M' + svg::pair({x, y})).c_str());
    label("last known");
    picture.rect({x - 8, y - 2}, 16, 4, {{"fill", ink}});
    label("awareness");
}

} // namespace

Film::Film(std::size_t guards) : guards_(guards) {
    sl::Vec2Buffer from, to;
    for (const auto& [low, high] : walls) {
        const sl::Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
        for (std::size_t i = 0; i < 4; ++i) {
            from.push_back(corners[i]);
            to.push_back(corners[(i + 1) % 4]);
        }
    }
    check(sides_.set(from, to));
}

void Film::shoot_player(sl::Vec2 position, float earshot) {
    player_.push_back(svg::pair(pixels(position)));
    earshot_.push_back(svg::number(earshot * scale));
}

void Film::shoot_guard(std::size_t guard, sl::Vec2 position, sl::Vec2 forward, Mood mood,
                       const std::optional<sl::Contact2>& player) {
    GuardTracks& tracks = guards_[guard];
    tracks.place.push_back(svg::pair(pixels(position)));
    for (std::size_t i = 0; i < cones_per_guard; ++i) {
        check(outline_.update(position, forward, sights[i].keep, sides_, {.tolerance = 0.1F}));
        tracks.views[i].push_back(polygon(outline_.points_of(0)));
    }
    tracks.colour.push_back(mood_colours[static_cast<int>(mood)]);
    tracks.meter.push_back(svg::number(player ? player->awareness * meter_width : 0));
    tracks.last_seen.push_back(svg::pair(pixels(player ? player->last_seen_position : position)));
    tracks.remembers.push_back(player && !player->seen ? "1" : "0");
}

void Film::save(const std::string& path, double seconds) const {
    const svg::Point size = pixels(level_size);
    svg::Document picture(size.x, size.y + 36);
    const auto animate = [&](std::string_view attribute, const Track& track, const char* mode = "linear") {
        std::string values;
        for (const std::string& value : track)
            values += (values.empty() ? "" : ";") + value;
        const svg::Attribute name("attributeName", attribute), all("values", values),
            between("calcMode", mode), duration("dur", svg::number(seconds) + 's'),
            loop("repeatCount", "indefinite");
        if (attribute == "transform")
            picture.add("animateTransform", {name, {"type", "translate"}, all, between, duration, loop});
        else
            picture.add("animate", {name, all, between, duration, loop});
    };
    // Each element starts as in the first shot, for viewers that do not animate.
    const auto open_moving = [&](const Track& track, const char* mode = "linear") {
        picture.open("g", {{"transform", "translate(" + track.front() + ')'}});
        animate("transform", track, mode);
    };

    picture.rect({}, size.x, size.y, {{"fill", paper}});
    for (const Box& shadow : shadows)
        draw(picture, shadow, "#d9dbe0");
    for (const GuardTracks& guard : guards_) {
        picture.open("g", {{"fill", guard.colour.front()}});
        animate("fill", guard.colour, "discrete");
        for (std::size_t i = 0; i < cones_per_guard; ++i) {
            picture.open("polygon",
                         {{"points", guard.views[i].front()}, {"opacity", 0.3 * sights[i].factor}});
            animate("points", guard.views[i], "discrete"); // Shots differ in their count of points.
            picture.close();
        }
        open_moving(guard.place);
        picture.circle({}, body_radius * scale);
        picture.open("rect",
                     {{"x", -meter_width / 2}, {"y", -20}, {"width", 0.0}, {"height", 4}, {"fill", ink}});
        animate("width", guard.meter);
        picture.close();
        picture.close();
        picture.close();

        picture.open("g", {{"opacity", 0.0}});
        animate("opacity", guard.remembers, "discrete");
        open_moving(guard.last_seen, "discrete");
        draw_cross(picture, "M0,0");
        picture.close();
        picture.close();
    }
    for (const Box& wall : walls)
        draw(picture, wall, ink);
    open_moving(player_);
    picture.circle({}, body_radius * scale, {{"fill", player_colour}});
    for (const sl::Vec2 point : body_points)
        picture.circle(pixels(point), 1.5, {{"fill", "white"}});
    picture.open(
        "circle",
        {{"r", earshot_.front()}, {"fill", "none"}, {"stroke", player_colour}, {"stroke-dasharray", "3"}});
    animate("r", earshot_, "discrete");
    picture.close();
    picture.close();
    picture.rect({0, size.y}, size.x, 36, {{"fill", paper}});
    draw_legend(picture, size.y + 18);
    picture.save(path);
}
