// A scout walks while a sentry stands. `TileFog` says what is visible, and `mask_or` keeps what was explored.
#include "pictures.hpp"

namespace pictures::fog {
namespace {

constexpr std::uint32_t columns = 28, rows = 13;
// clang-format off
constexpr std::string_view map = "............................"
                                 ".....................#......"
                                 ".....................#......"
                                 ".....................#......"
                                 "....##......................"
                                 "....##......................"
                                 ".............##......#......"
                                 ".............##......#......"
                                 ".....................#......"
                                 ".....................#......"
                                 ".......#####................"
                                 "...........#................"
                                 "...........#................";
// clang-format on
static_assert(map.size() == std::size_t{columns} * rows);

constexpr double tile = 22;
constexpr sl::Vec2 scout_start{3.5F, 8.5F}, sentry{26.5F, 4.5F};
constexpr int scout_steps = 8;
constexpr const char *lit = "#fff6d6", *hatched = "url(#hatched)", *dark = "#232a35", *brick = "#a8683a";

svg::Point on_map(sl::Vec2 at) { return {at.x * tile, at.y * tile}; }

/// Paints a square in each tile whose bit is set.
void paint(svg::Document& page, sl::MaskView tiles, const char* fill, double inset = 0) {
    const std::string side = svg::number(tile - 2 * inset);
    std::string path;
    for (const std::size_t i : tiles) {
        const std::size_t column = i % columns, row = i / columns;
        path += 'M' + svg::pair({double(column) * tile + inset, double(row) * tile + inset});
        path += 'h' + side + 'v' + side + "h-" + side + 'z';
    }
    page.add("path", {{"d", path}, {"fill", fill}, {"stroke", stone}, {"stroke-opacity", 0.2}});
}

void draw_viewer(svg::Document& page, svg::Point at) {
    page.circle(at, 7, {{"fill", blue}, {"stroke", "#fff"}, {"stroke-width", 1.5}});
}

void draw_legend(svg::Document& page) {
    constexpr double y = rows * tile + 12;
    const auto entry = [&](double x, const char* fill, double inset, const char* words) {
        page.rect({x + inset, y + inset}, tile - 2 * inset, tile - 2 * inset,
                  {{"fill", fill}, {"stroke", stone}});
        page.text({x + tile + 6, y + 16}, words);
    };
    entry(0, lit, 0, "Visible now");
    entry(126, hatched, 0, "Explored before");
    entry(282, dark, 0, "Never seen");
    entry(410, brick, 4, "Wall");
    draw_viewer(page, {510, y + tile / 2});
    page.text({524, y + 16}, "Viewer");
}

} // namespace

svg::Document draw() {
    std::vector<std::uint8_t> solid;
    sl::MaskBuffer walls;
    for (const char letter : map) {
        solid.push_back(letter == '#');
        walls.push_back(letter == '#');
    }
    sl::TileOccluder tiles;
    check(tiles.set({.width = columns, .height = rows}, solid));

    sl::ConeBuffer cones;
    check(cones.push_back(sl::Cone::from_fov_degrees(360, 4.5F)));
    check(cones.push_back(sl::Cone::from_fov_degrees(90, 10.5F)));
    sl::Vec2Buffer eyes(2);
    eyes.set(1, sentry);
    sl::TileFog fog;
    sl::MaskBuffer explored(map.size());
    for (int step = 0; step <= scout_steps; ++step) {
        eyes.set(0, {scout_start.x + static_cast<float>(step), scout_start.y});
        check(fog.update(tiles, eyes, /*forward=*/{-1, 0}, cones));
        check(sl::mask_or(explored, fog.visible(), explored));
    }
    check(sl::mask_and(walls, explored, walls));

    svg::Document page = blank_page(640, 344);
    page.open("pattern",
              {{"id", "hatched"}, {"width", 11}, {"height", 11}, {"patternUnits", "userSpaceOnUse"}});
    page.rect({}, 11, 11, {{"fill", "#b9c0ca"}});
    page.line({0, 11}, {11, 0}, {{"stroke", "#8b94a1"}});
    page.close();
    page.open("g", {{"transform", "translate(12,12)"}});
    page.rect({}, columns * tile, rows * tile, {{"fill", dark}, {"stroke", dark}});
    paint(page, explored, hatched);
    paint(page, fog.visible(), lit);
    paint(page, walls, brick, 4);

    const svg::Point scout_at = on_map(eyes[0]), sentry_at = on_map(sentry);
    arrow(page, on_map(scout_start), {scout_at.x - 10, scout_at.y});
    draw_viewer(page, scout_at);
    draw_viewer(page, sentry_at);
    page.text({scout_at.x + 13, scout_at.y + 4}, "scout", {{"font-weight", "bold"}});
    page.text({sentry_at.x - 13, sentry_at.y + 4}, "sentry",
              {{"font-weight", "bold"}, {"text-anchor", "end"}});
    draw_legend(page);
    return page;
}

} // namespace pictures::fog
