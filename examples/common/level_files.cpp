#include "level_files.hpp"

#include "text_file.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace levels {
namespace {

using text_file::fail_at;
using text_file::in_quotes;

/// 0 for anything but a whole number from 1 to `most`.
std::uint32_t count_up_to(std::uint32_t most, std::string_view text) {
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, value).ptr == end && value <= most ? value : 0;
}

std::string not_a_count(const std::string& name, std::uint32_t most, std::string_view text) {
    return "the " + name + " must be a whole number from 1 to " + std::to_string(most) + ", not " +
           in_quotes(text);
}

struct MapLines {
    /// The next line that is not blank, or nothing at the end of the file.
    std::string_view next() {
        std::string_view line;
        while (line.empty() && !rest.empty())
            line = text_file::trimmed(text_file::take_line(rest, ++number));
        return line;
    }

    std::string_view rest;
    std::size_t number = 0;
};

/// A map with a size and no tiles yet, so that a header alone cannot ask for much memory.
TileMap read_map_header(MapLines& lines) {
    TileMap map;
    for (;;) {
        const std::string_view line = lines.next();
        std::string word(line.substr(0, line.find_first_of(" \t")));
        for (char& letter : word)
            letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        const std::string_view value = text_file::trimmed(line.substr(word.size()));
        if (word == "map" && value.empty())
            break;
        if (word == "width" || word == "height") {
            std::uint32_t& side = word == "width" ? map.width : map.height;
            if (side != 0)
                fail_at(lines.number, "the " + word + " is given twice");
            side = count_up_to(max_side, value);
            if (side == 0)
                fail_at(lines.number, not_a_count(word, max_side, value));
        } else if (word != "type") {
            fail_at(
                std::max<std::size_t>(lines.number, 1),
                "a Moving AI map starts with the lines 'type octile', 'height N', 'width N' and 'map', but " +
                    (line.empty() ? "the file ends here" : "this is " + in_quotes(line)));
        }
    }
    if (map.width == 0 || map.height == 0)
        fail_at(lines.number,
                std::string("no ") + (map.width == 0 ? "width" : "height") + " comes before 'map'");
    return map;
}

void read_map_row(std::string_view row, std::size_t line_number, TileMap& map) {
    if (const std::size_t bad = row.find_first_not_of(".GS@OTW"); bad != std::string_view::npos) {
        const bool printable = row[bad] >= ' ' && row[bad] <= '~';
        fail_at(line_number,
                "tile " + std::to_string(bad + 1) + " is " +
                    (printable ? in_quotes(row.substr(bad, 1)) : "not a printable ASCII character") +
                    "; open tiles are . G S and solid ones are @ O T W");
    }
    if (row.size() != map.width)
        fail_at(line_number, "the row has " + std::to_string(row.size()) + " tiles, but the width is " +
                                 std::to_string(map.width));
    for (const char tile : row)
        map.solid.push_back(tile == '.' || tile == 'G' || tile == 'S' ? 0 : 1);
}

/// Removes a word of a PGM's header, the comments before it and the one blank after it.
std::string_view take_pgm_word(std::string_view& bytes) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto skip = [&](std::size_t count) { bytes.remove_prefix(std::min(count, bytes.size())); };
    for (skip(bytes.find_first_not_of(blanks)); bytes.starts_with('#'); skip(bytes.find_first_not_of(blanks)))
        skip(bytes.find_first_of("\r\n"));
    const std::string_view word = bytes.substr(0, bytes.find_first_of(blanks));
    skip(word.size() + 1);
    return word;
}

} // namespace

TileMap parse_map(std::string_view bytes) {
    const std::string text = text_file::decode(bytes);
    MapLines lines{text};
    TileMap map = read_map_header(lines);
    const std::string height = std::to_string(map.height);
    for (std::uint32_t y = 0; y < map.height; ++y) {
        const std::string_view row = lines.next();
        if (row.empty())
            fail_at(lines.number, "the file ends after " + std::to_string(y) + " of its " + height + " rows");
        read_map_row(row, lines.number, map);
    }
    if (!lines.next().empty())
        fail_at(lines.number, "there are more rows than the height, " + height);
    return map;
}

HeightMap parse_pgm(std::string_view bytes) {
    if (take_pgm_word(bytes) != "P5")
        throw std::runtime_error("a binary PGM starts with P5, and this does not");
    const auto take_count = [&](const char* name, std::uint32_t most) {
        const std::string_view word = take_pgm_word(bytes);
        if (const std::uint32_t count = count_up_to(most, word); count != 0)
            return count;
        throw std::runtime_error(not_a_count(name, most, word));
    };
    HeightMap ground;
    ground.width = take_count("width", max_side);
    ground.height = take_count("height", max_side);
    const std::size_t sample_bytes = take_count("greatest value", 65'535) > 255 ? 2 : 1;
    const std::size_t needed = sample_bytes * ground.width * ground.height;
    if (bytes.size() != needed)
        throw std::runtime_error("the header calls for " + std::to_string(needed) +
                                 " bytes of samples, but " + std::to_string(bytes.size()) + " follow it");
    for (; !bytes.empty(); bytes.remove_prefix(sample_bytes)) {
        unsigned sample = 0;
        for (const char byte : bytes.substr(0, sample_bytes))
            sample = sample << 8 | static_cast<unsigned char>(byte);
        ground.heights.push_back(static_cast<float>(sample));
    }
    return ground;
}

} // namespace levels
