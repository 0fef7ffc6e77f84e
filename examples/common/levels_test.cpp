#include "level_files.hpp"
#include "refusals.hpp"
#include "text_file.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <fstream>

namespace levels {
namespace {

using Bytes = std::vector<std::uint8_t>;
using namespace std::string_literals;

template <class Values>
std::uint64_t hash_of(const Values& values, std::uint64_t hash = 1) {
    for (const auto value : values)
        hash = std::rotl(
            (hash ^ std::bit_cast<std::uint32_t>(static_cast<float>(value))) * 0x9e3779b97f4a7c15U, 29);
    return hash;
}

TEST(MapFile, ReadsEveryTileHoweverTheFileWasSaved) {
    const std::string plain = "type octile\nheight 2\nwidth 4\nmap\n.@GO\nTSWE\n";
    std::string utf16 = "\xff\xfe";
    for (const char letter : plain)
        utf16 += {letter, '\0'};
    for (const std::string& text :
         {plain, utf16, "\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.@GO\r\nTSW."s,
          "\nWidth\t4 \rHEIGHT  2\rMap\r\r.@GO \rTSW.\r\r"s,
          "type Octile\nheight 2\nwidth 4\nmap\n.@go\ntswe\n"s}) {
        const TileMap map = parse_map(text);
        EXPECT_EQ(map.width, 4U);
        EXPECT_EQ(map.height, 2U);
        EXPECT_EQ(map.solid, (Bytes{0, 1, 0, 1, 1, 0, 0, 0}));
        EXPECT_EQ(map.water, (Bytes{0, 0, 0, 0, 0, 0, 1, 0}));
    }
}

TEST(MapFile, NamesTheLineAndTheCause) {
    const std::string head = "type octile\nheight 2\nwidth 3\nmap\n";
    expect_refused(
        parse_map,
        {{"", "line 1: a Moving AI map starts with"},
         {"type octile\n...\n", "line 2: a Moving AI map starts with"},
         {"height 2\nmap\n", "line 2: no width comes before 'map'"},
         {"width 2\nwidth 3\n", "line 2: the width is given twice"},
         {"height 0\n", "line 1: the height must be a whole number from 1 to 16384, not '0'"},
         {"height 16385\n", "not '16385'"},
         {"height 99999999999999999999\n", "not '99999999999999999999'"},
         {"width -3\n", "not '-3'"},
         {"width 3.5\n", "not '3.5'"},
         {"height 16384\nwidth 16384\nmap\n", "line 3: the file ends after 0 of its 16384 rows"},
         {head + "...\n..\n", "line 6: the row has 2 tiles, but the width is 3"},
         {head + "....\n", "line 5: the row has 4 tiles"},
         {head + "...\n.#.\n", "line 6: tile 2 is '#'"},
         {head + "\xc3\xa9.\n", "line 5: tile 1 is not a printable ASCII character"},
         {head + "...\n...\n...\n", "line 7: there are more rows than the height, 2"},
         {"type octile-corner\nheight 1\nwidth 1\nmap\n0\n", "line 1: the map's type is 'octile-corner'"},
         {"t\0y\0"s, "there is a zero byte"}});
}

TEST(TextFile, NamesAFileOfAnotherKind) {
    const auto read = [](const std::string& bytes) {
        std::ofstream("saved.map", std::ios::binary) << bytes;
        return text_file::parse_file("saved.map", parse_map);
    };
    expect_refused(read, {{"PK\3\4\24\0"s, "saved.map: this is a zip archive"},
                          {"\x1f\x8b\x08\0"s, "this is a gzip archive"}});

    std::remove("saved.map");
    expect_refused(text_file::read, {{"saved.map", "No such file"}});
}

TEST(PgmFile, ReadsOneOrTwoBytesASample) {
    const HeightMap wide = parse_pgm("P5\n# a comment\n# another\r2 1\n65535\n\x0a\x20\xff\x01");
    EXPECT_EQ(wide.width, 2U);
    EXPECT_EQ(wide.heights, (std::vector<float>{0x0a20, 0xff01}));
    EXPECT_EQ(parse_pgm("P5 1 2 255 \x20\xc8").heights, (std::vector<float>{32, 200}));
    EXPECT_EQ(parse_pgm("P2\r\n# by hand\r\n2 1\r\n900\r\n0\r\n900\r\n").heights,
              (std::vector<float>{0, 900}));
    expect_refused(parse_pgm,
                   {{"", "starts with P5 or P2"},
                    {"\x89PNG\0"s, "export other images as PGM"},
                    {"P5 1 99999 255 ", "the height must be"},
                    {"P5 1 1 # cut", "the greatest value must be"},
                    {"P2 1 1 255 1.5", "the sample must be a whole number from 0 to 255, not '1.5'"},
                    {"P2 1 1 255 3 4", "the rest of the file has more"},
                    {"P5 1 1 256\r\nab", "the rest of the file has more"},
                    {"P5 2 2 256 abcdefg", "2 by 2 samples, and the rest of the file has fewer"}});
}

TEST(Levels, AreTheSameOnEveryPlatform) {
    const Mesh rooms = building(4, 2);
    EXPECT_EQ(hash_of(town(150, 100).solid), 10805176862357331738U);
    EXPECT_EQ(hash_of(hills(40, 30).heights), 807072451301085644U);
    EXPECT_EQ(hash_of(rooms.vertices.x(), hash_of(rooms.vertices.y(), hash_of(rooms.vertices.z()))),
              8322473210701579702U);
}

TEST(Town, ExtendsASmallerOneAndWallsNoTileIn) {
    const TileMap small = town(61, 47), large = town(200, 150);
    for (int y = 0; y < 47; ++y)
        for (int x = 0; x < 61; ++x)
            ASSERT_EQ(small.is_solid(x, y), large.is_solid(x, y)) << x << ", " << y;

    TileMap flooded(202, 152);
    std::vector<std::pair<int, int>> front{{0, 0}};
    while (!front.empty()) {
        const auto [x, y] = front.back();
        front.pop_back();
        if (x < 0 || y < 0 || x > 201 || y > 151 || flooded.is_solid(x, y) || large.is_solid(x - 1, y - 1))
            continue;
        flooded.fill(x, y, 1, 1, true);
        front.insert(front.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
    const auto walls = std::count(large.solid.begin(), large.solid.end(), 1);
    EXPECT_GT(walls, 200 * 150 / 8);
    EXPECT_EQ(std::count(flooded.solid.begin(), flooded.solid.end(), 0), walls);
}

TEST(OpenTiles, GivesEveryOpenTileAndNoOther) {
    const TileMap map = parse_map("height 3\nwidth 3\nmap\nW..\n.@W\n@@.\n");
    const OpenTiles open(map);
    EXPECT_EQ(open.count(), 4U);
    TileMap left(3, 3);
    left.fill(0, 0, 3, 3, true);
    Dice dice(1);
    for (int i = 0; i < 100; ++i) {
        const sl::Vec2 point = open.random_point(dice);
        left.fill(static_cast<int>(point.x), static_cast<int>(point.y), 1, 1, false);
    }
    EXPECT_EQ(left.solid, (Bytes{1, 0, 0, 0, 1, 1, 1, 1, 0}));
    EXPECT_THROW(OpenTiles(parse_map("height 1\nwidth 1\nmap\n@")), std::runtime_error);
}

TEST(Outlines, MergeEachStraightRun) {
    const Segments walls = outlines(parse_map("height 2\nwidth 3\nmap\n@@@\n@..\n"));
    std::vector<std::array<float, 4>> found;
    for (std::size_t i = 0; i < walls.a.size(); ++i)
        found.push_back({walls.a[i].x, walls.a[i].y, walls.b[i].x, walls.b[i].y});
    EXPECT_EQ(found,
              (std::vector<std::array<float, 4>>{
                  {0, 0, 3, 0}, {1, 1, 3, 1}, {0, 2, 1, 2}, {0, 0, 0, 2}, {1, 1, 1, 2}, {3, 0, 3, 1}}));
    EXPECT_EQ(extruded(walls, 0, 1).triangle_count(), 12U);
}

TEST(Floors, LeaveOutWallsAndCeilings) {
    Mesh mesh;
    mesh.add_quad({0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0});
    mesh.add_quad({0, 9, 0}, {9, 9, 0}, {9, 9, 9}, {0, 9, 9});
    EXPECT_THROW(Floors{mesh}, std::runtime_error);
    mesh.add_quad({0, 1, 0}, {0, 1, 2}, {4, 3, 2}, {4, 3, 0});
    const Floors ramp(mesh);
    Dice dice(1);
    for (int i = 0; i < 100; ++i) {
        const sl::Vec3 point = ramp.random_point(dice, 0.5F);
        EXPECT_NEAR(point.y, 1.5F + point.x / 2, 1e-5F);
        EXPECT_TRUE(std::abs(point.x - 2) <= 2 && std::abs(point.z - 1) <= 1);
    }
}

} // namespace
} // namespace levels
