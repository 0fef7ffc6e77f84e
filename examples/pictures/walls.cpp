// The edge cases of tiles and segments. `line_of_sight` decides whether each ray is clear or blocked.
#include "pictures.hpp"

namespace pictures::walls {
namespace {

constexpr std::uint32_t columns = 4, rows = 3;
constexpr double tile = 44, pitch_x = 200, pitch_y = 214, left = 16, top = 36;

struct Case {
    const char* words;
    sl::Vec2 from, to;
    std::vector<sl::Vec2> walls; ///< Solid tiles, or the corners of a chain of segments.
};

svg::Point on_grid(sl::Vec2 at) { return {at.x * tile, at.y * tile}; }

void draw_ray(svg::Document& page, const Case& shown, const sl::Occluders2& walls) {
    sl::MaskBuffer clear(1);
    check(sl::line_of_sight(shown.from, shown.to, walls, clear));
    const char* colour = clear[0] ? blue : orange;
    page.line(on_grid(shown.from), on_grid(shown.to),
              {{"stroke", colour}, {"stroke-width", 2.5}, {"stroke-dasharray", clear[0] ? "none" : "6 3"}});
    for (const sl::Vec2 end : {shown.from, shown.to})
        page.circle(on_grid(end), 5.5, {{"fill", colour}, {"stroke", "#fff"}, {"stroke-width", 1.5}});
    page.text({0, rows * tile + 19}, clear[0] ? "Clear" : "Blocked",
              {{"fill", colour}, {"font-weight", "bold"}});
    page.text({0, rows * tile + 36}, shown.words);
}

void draw_tiles(svg::Document& page, const Case& shown) {
    std::uint8_t solid[columns * rows] = {};
    for (const sl::Vec2 at : shown.walls)
        solid[static_cast<std::size_t>(at.y * columns + at.x)] = 1;
    for (std::uint32_t y = 0; y < rows; ++y)
        for (std::uint32_t x = 0; x < columns; ++x)
            page.rect({x * tile, y * tile}, tile, tile,
                      {{"fill", solid[y * columns + x] != 0 ? stone : "none"}, {"stroke", pale}});
    sl::TileOccluder tiles;
    check(tiles.set({.width = columns, .height = rows}, solid));
    draw_ray(page, shown, tiles);
}

void draw_segments(svg::Document& page, const Case& shown) {
    sl::Vec2Buffer a, b;
    for (std::size_t i = 0; i + 1 < shown.walls.size(); ++i) {
        a.push_back(shown.walls[i]);
        b.push_back(shown.walls[i + 1]);
        page.line(on_grid(a[i]), on_grid(b[i]),
                  {{"stroke", stone}, {"stroke-width", 6}, {"stroke-linecap", "round"}});
    }
    sl::SegmentOccluder segments;
    check(segments.set(a, b));
    draw_ray(page, shown, segments);
}

void draw_row(svg::Document& page, double y, const char* heading, void (*draw)(svg::Document&, const Case&),
              std::initializer_list<Case> cases) {
    page.text({left, y - 11}, heading, {{"font-size", 16}, {"font-weight", "bold"}});
    double x = left;
    for (const Case& shown : cases) {
        page.open("g", {{"transform", "translate(" + svg::pair({x, y}) + ')'}});
        page.rect({}, columns * tile, rows * tile, {{"fill", "#f6f7f9"}, {"stroke", pale}});
        draw(page, shown);
        page.close();
        x += pitch_x;
    }
}

} // namespace

svg::Document draw() {
    svg::Document page = blank_page(4 * pitch_x + 20, 2 * pitch_y + 4);
    draw_row(page, top, "Tiles", draw_tiles,
             {{"It touches a corner.", {0.5F, 2.5F}, {2.5F, 0.5F}, {{2, 1}}},
              {"A diagonal gap is shut.", {0.75F, 2.625F}, {3.25F, 1.375F}, {{1, 1}, {2, 2}}},
              {"An end's own tile is ignored.", {0.5F, 2.25F}, {2.5F, 1.5F}, {{2, 1}, {2, 0}, {2, 2}}},
              {"Outside the grid all is open.", {0.5F, 0.5F}, {4.25F, 1.5F}, {{2, 2}, {3, 2}}}});
    draw_row(
        page, top + pitch_y, "Segments, and triangles seen edge on", draw_segments,
        {{"It touches a wall's end.", {0.5F, 2}, {3.5F, 1}, {{2, 1.5F}, {2.5F, 2.75F}}},
         {"A shared corner is shut.", {0.5F, 1.5F}, {3.5F, 1.5F}, {{1.25F, 0.25F}, {2, 1.5F}, {1.5F, 2.75F}}},
         {"An end lies on the wall.", {0.5F, 2.25F}, {2.5F, 1.5F}, {{2.5F, 0.25F}, {2.5F, 2.75F}}},
         {"The wall lies along the ray.", {0.5F, 1.5F}, {3.5F, 1.5F}, {{1.25F, 1.5F}, {2.75F, 1.5F}}}});
    return page;
}

} // namespace pictures::walls
