#include "picture.hpp"

#include <algorithm>

namespace rts {
namespace {

constexpr double picture_side = 1500, legend_height = 44;
constexpr const char* unexplored_colour = "#12151c";

/// Path data for the tiles that pass, with each run in a row as one stroke.
template <class Test>
std::string tile_runs(const levels::TileMap& map, Test passes) {
    std::string path;
    for (std::size_t y = 0; y < map.height; ++y)
        for (std::size_t x = 0; x < map.width; ++x) {
            const std::size_t first = x;
            while (x < map.width && passes(y * map.width + x))
                ++x;
            if (x != first)
                path += 'M' + std::to_string(first) + ',' + std::to_string(y) + ".5H" + std::to_string(x);
        }
    return path;
}

std::string at(sl::Vec2 point) { return svg::pair({double{point.x}, double{point.y}}); }

/// Path data for a dot on each thing that passes.
template <class Test>
std::string dots(const World& world, Test passes) {
    std::string path;
    for (std::size_t i = 0; i < world.thing_count(); ++i)
        if (passes(i))
            path += 'M' + at(world.position[i]) + "h.01";
    return path;
}

struct Layer {
    const char* label;
    const char* colour;
    std::string path;
    double dot_width = 0; ///< 0 for tiles.
};

std::vector<Layer> layers_of(const World& world) {
    const World::Team& blue = world.teams[0];
    const sl::MaskView visible = blue.fog.visible();
    const auto tiles = [&](sl::MaskView known, bool solid) {
        return tile_runs(world.map,
                         [&](std::size_t i) { return known[i] && (world.map.solid[i] != 0) == solid; });
    };
    const auto things = [&](std::uint32_t layer, bool spotted) {
        return dots(world,
                    [&](std::size_t i) { return world.layers[i] == layer && blue.spotted[i] == spotted; });
    };
    const auto fell = [&](std::size_t i) {
        return i < world.unit_count() && blue.members[i] && !world.alive[i];
    };
    const std::string water = tile_runs(world.map, [&](std::size_t i) {
        return blue.explored[i] && !world.map.water.empty() && world.map.water[i] != 0;
    });
    return {
        {"explored", "#565c69", tiles(blue.explored, false)},
        {nullptr, "#343945", tiles(blue.explored, true)},
        {"visible", "#f1eddf", tiles(visible, false)},
        {"wall", "#8c8270", tiles(visible, true)},
        {water.empty() ? nullptr : "water", "#4f9aa5", water},
        {"fallen blue", "#a9b6cf", dots(world, fell), 0.7},
        {"spotted loot", "#e3a600", things(loot_layer, true), 0.7},
        {"blue", "#1f62d6", dots(world, [&](std::size_t i) { return world.layers[i] == blue_layer; }), 0.9},
        {"spotted red", "#e0261c", things(red_layer, true), 0.9},
        {"unseen red", "#c4767a", things(red_layer, false), 0.6}};
}

} // namespace

svg::Document draw(const World& world) {
    const double scale = picture_side / std::max(world.map.width, world.map.height);
    const double height = world.map.height * scale;
    svg::Document picture(picture_side, height + legend_height);
    picture.rect({0, 0}, picture_side, height + legend_height, {{"fill", unexplored_colour}});
    double legend_x = 24;
    for (const Layer& layer : layers_of(world)) {
        const bool is_dots = layer.dot_width != 0;
        picture.add("path", {{"d", layer.path},
                             {"transform", "scale(" + std::to_string(scale) + ')'},
                             {"stroke", layer.colour},
                             {"stroke-width", is_dots ? layer.dot_width : 1},
                             {"stroke-linecap", is_dots ? "round" : "butt"},
                             {"shape-rendering", is_dots ? "auto" : "crispEdges"}});
        if (layer.label == nullptr)
            continue;
        picture.rect({legend_x, height + 14}, 16, 16, {{"fill", layer.colour}, {"rx", is_dots ? 8.0 : 0.0}});
        picture.text({legend_x + 24, height + 28}, layer.label,
                     {{"fill", "#e8e8e8"}, {"font-family", "sans-serif"}, {"font-size", 17}});
        legend_x += 160;
    }
    return picture;
}

} // namespace rts
