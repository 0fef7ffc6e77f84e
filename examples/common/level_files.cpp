#include "level_files.hpp"

#include "text_file.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace levels {
namespace {

using text_file::fail, text_file::in_quotes, text_file::trimmed;

constexpr std::uint32_t max_side = 16'384;

std::uint32_t whole(std::string_view name, std::string_view text, std::uint32_t least, std::uint32_t most) {
    std::uint32_t value = most + 1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr != end || value < least || value > most)
        fail("the ", name, " must be a whole number from ", least, " to ", most, ", not ", in_quotes(text));
    return value;
}

std::string lower_case(std::string_view text) {
    std::string lower;
    for (const char letter : text)
        lower += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

void read_header_line(std::string_view line, TileMap& map) {
    const std::string word = lower_case(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = trimmed(line.substr(word.size()));
    if (word == "width" || word == "height") {
        std::uint32_t& side = word == "width" ? map.width : map.height;
        if (side != 0)
            fail("the ", word, " is given twice");
        side = whole(word, value, 1, max_side);
    } else if (word != "type") {
        fail("a Moving AI map starts with the lines 'type octile', 'height N', 'width N' and 'map', but ",
             line.empty() ? "the file ends here" : "this is " + in_quotes(line));
    } else if (lower_case(value) != "octile") {
        fail("the map's type is ", in_quotes(value), ", and only 'octile' can be read");
    }
}

void read_row(std::string_view row, TileMap& map) {
    if (const std::size_t i = lower_case(row).find_first_not_of(".gsew@ot"); i != row.npos)
        fail("tile ", i + 1, " is ",
             row[i] >= ' ' && row[i] <= '~' ? in_quotes(row.substr(i, 1)) : "not a printable ASCII character",
             "; open tiles are . G S E, water is W, and solid ones are @ O T");
    if (row.size() != map.width)
        fail("the row has ", row.size(), " tiles, but the width is ", map.width);
    for (const char tile : lower_case(row)) {
        map.solid.push_back(tile == '@' || tile == 'o' || tile == 't' ? 1 : 0);
        map.water.push_back(tile == 'w' ? 1 : 0);
    }
}

} // namespace

TileMap parse_map(std::string_view bytes) {
    const std::string text = text_file::decode(bytes);
    std::string_view rest = text, line;
    std::size_t number = 0;
    const auto next_line = [&] { // Empty only at the end of the file.
        for (line = {}; line.empty() && !rest.empty(); ++number)
            line = trimmed(text_file::take_line(rest));
        return line;
    };
    try {
        TileMap map; // It grows by rows, so that a header alone cannot ask for much memory.
        while (lower_case(next_line()) != "map")
            read_header_line(line, map);
        if (map.width == 0 || map.height == 0)
            fail("no ", map.width == 0 ? "width" : "height", " comes before 'map'");
        for (std::uint32_t y = 0; y < map.height; ++y) {
            if (next_line().empty())
                fail("the file ends after ", y, " of its ", map.height, " rows");
            read_row(line, map);
        }
        if (!next_line().empty())
            fail("there are more rows than the height, ", map.height);
        return map;
    } catch (const std::runtime_error& error) {
        text_file::fail_at(std::max<std::size_t>(number, 1), error.what());
    }
}

HeightMap parse_pgm(std::string_view bytes) {
    std::istringstream file{std::string(bytes)};
    const auto next_word = [&] {
        std::string word;
        while ((file >> std::ws).peek() == '#')
            while (file && file.get() != '\n' && file.peek() != '\r') {
            }
        return file >> word ? word : "";
    };
    const std::string kind = next_word();
    if (kind != "P5" && kind != "P2")
        fail("a PGM starts with P5 or P2, with no byte-order mark; export other images as PGM");
    HeightMap ground;
    ground.width = whole("width", next_word(), 1, max_side);
    ground.height = whole("height", next_word(), 1, max_side);
    const std::uint32_t most = whole("greatest value", next_word(), 1, 65'535);
    file.ignore(); // One blank ends the header.
    while (file && ground.heights.size() < std::size_t{ground.width} * ground.height) {
        const int high = kind == "P5" && most > 255 ? file.get() : 0;
        ground.heights.push_back(kind == "P5" ? static_cast<float>(high * 256 + file.get())
                                              : static_cast<float>(whole("sample", next_word(), 0, most)));
    }
    if (!file || (kind == "P5" ? file.peek() != EOF : !next_word().empty()))
        fail("the header calls for ", ground.width, " by ", ground.height,
             " samples, and the rest of the file has ", file ? "more" : "fewer");
    return ground;
}

} // namespace levels
