#include "rows.hpp"

#include "table.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <set>
#include <span>

namespace demo {
namespace {

using Fields = std::vector<std::string>;

const Fields roles = {"frame", "id", "x", "y"};
const Fields usual_names = {
    " frame frameid framenumber frameno tick step ",
    " id agent agentid entity entityid trackid pedid pedestrian pedestrianid person personid persid ",
    " x posx xpos positionx ",
    " y posy ypos positiony ",
};
constexpr std::string_view usual_z_names = " z posz zpos positionz ";

/// "Pos_X (m)" or "pos_x/m" gives " posx ", ready to look up in a list of names.
std::string key_of(std::string_view name) {
    std::string key = " ";
    for (const char c : name.substr(0, name.find_first_of("([/", 1)))
        if (const auto byte = static_cast<unsigned char>(c); std::isalnum(byte) != 0 || byte >= 0x80)
            key += static_cast<char>(std::tolower(byte));
    return key + ' ';
}

std::vector<std::size_t> find_columns(const Fields& header, std::string_view names) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < header.size(); ++i)
        if (names.find(key_of(header[i])) != npos)
            found.push_back(i);
    return found;
}

/// The line's fields if it is a header, where tabs may part names that have spaces in them. A comment's
/// follow the '#' and any label, such as "columns:".
Fields header_fields(const Line& line) {
    const std::string_view text = line.text.substr(line.is_comment ? line.text.find_last_of("#:") + 1 : 0);
    const char separator = find_separator(text);
    const Fields by_tabs = split_fields(text, '\t');
    return separator == blanks && by_tabs.size() >= roles.size() ? by_tabs : split_fields(text, separator);
}

struct Layout {
    std::array<std::size_t, 4> column = {0, 1, 2, 3}; ///< By role.
    std::size_t width = 4;                            ///< 0 for that of the first row.
    std::string width_rule = "without a header a row is 'frame id x y'; for more, give the numbers of those "
                             "four columns, in that order, with --columns";
};

Layout read_header(const Line& line, const Fields& names, bool user_named) {
    const Fields header = header_fields(line);
    if (header.size() < roles.size())
        fail_at(line.number, in_quotes(line.text),
                " is neither a row nor a header of four names; start a title with #");
    Layout layout{.width = header.size(), .width_rule = "the header has " + std::to_string(header.size())};
    std::string hint, missing; // The hint is the --columns that fit, with a gap for each missing name.
    for (std::size_t role = 0; role < roles.size(); ++role) {
        const std::vector<std::size_t> found = find_columns(header, names[role]);
        if (found.size() > 1)
            fail_at(line.number, "both '", header[found[0]], "' and '", header[found[1]], "' could be the ",
                    roles[role], " column; name the frame, id, x and y columns with --columns");
        if (found.empty() && user_named)
            fail_at(line.number, "the header lacks the column that --columns names for ", roles[role]);
        layout.column[role] = found.empty() ? role : found[0];
        missing = missing.empty() && found.empty() ? roles[role] : missing;
        hint += (role == 0 ? "--columns \"" : ",") + (found.empty() ? "NAME" : header[found[0]]);
    }
    // Unknown names are no obstacle where there are four and none is out of its place.
    const bool id_first = missing == "frame" && key_of(header[0]).ends_with("id ");
    if (!missing.empty() && (layout.width > 4 || layout.column != Layout().column || id_first))
        fail_at(line.number, "found no ", missing, " column in ", in_quotes(line.text), "; pass ", hint, '"');
    if (const auto z = find_columns(header, usual_z_names); !user_named && layout.width > 4 && !z.empty())
        fail_at(line.number, "with x, y and z it is not clear which two are the ground; pass ", hint,
                "\" if z is height, or ", hint.substr(0, hint.rfind(',') + 1), header[z[0]], "\" if y is");
    return layout;
}

/// A header that names all four columns may come after titles. A comment is one, as NumPy writes it, if it is
/// as wide as a row and names half of them or starts with an id. Any other must be the only line before the
/// rows.
const Line* find_header(std::span<const Line> lines, const Fields& names) {
    const Line* header = nullptr;
    std::ptrdiff_t most_named = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Fields fields = header_fields(lines[i]);
        const auto is_named = [&](const std::string& name) { return !find_columns(fields, name).empty(); };
        const std::ptrdiff_t named = std::ranges::count_if(names, is_named);
        if (!lines[i].is_comment && count_numbers(fields) >= 2)
            break;
        if (!lines[i].is_comment && named == 4)
            return &lines[i];
        const bool fits = fields.size() == 4 || i + 1 == lines.size() ||
                          fields.size() == header_fields(lines[i + 1]).size();
        const bool tells = (named >= 2 && (is_named(names[0]) || is_named(names[1]))) ||
                           (named >= 1 && key_of(fields[0]).ends_with("id "));
        if (lines[i].is_comment && fits && tells && named >= most_named) {
            header = &lines[i];
            most_named = named;
        }
    }
    const auto first = std::ranges::find(lines, false, &Line::is_comment);
    return most_named < 4 && first != lines.end() && count_numbers(header_fields(*first)) == 0 ? &*first
                                                                                               : header;
}

/// Takes the titles and the header off the front of `lines`.
Layout take_header(std::span<const Line>& lines, const Fields& columns) {
    Fields names = usual_names;
    std::ranges::transform(columns, names.begin(), key_of);
    if (std::set(names.begin(), names.end()).size() < names.size())
        fail("--columns names one column twice");
    const bool numbered =
        !columns.empty() && std::ranges::all_of(columns, [](auto& c) { return parse_whole(c) > 0; });
    const Line* header = find_header(lines, numbered ? usual_names : names);
    if (header != nullptr)
        lines = {header + 1, std::to_address(lines.end())};
    if (!numbered && header == nullptr && !columns.empty() && !lines.empty())
        fail_at(lines[0].number, "--columns needs a header with those names above the first row, or numbers");
    if (!numbered)
        return header != nullptr ? read_header(*header, names, !columns.empty()) : Layout();

    Layout layout{.width = 0, .width_rule = "every row needs the same count, and the columns given"};
    const Fields titles = header != nullptr ? header_fields(*header) : Fields();
    for (std::size_t role = 0; role < roles.size(); ++role) {
        layout.column[role] = static_cast<std::size_t>(*parse_whole(columns[role]) - 1);
        // Swapping x and y is a choice, but taking the frame or the id for something else is a slip.
        for (const std::size_t other : {0U, 1U})
            if (other != role && find_columns(titles, usual_names[other]) == std::vector{layout.column[role]})
                fail_at(header->number, "--columns takes ", in_quotes(titles[layout.column[role]]),
                        " for the ", roles[role], "; its order is frame, id, x, y");
    }
    return layout;
}

/// Holds a file to one decimal mark.
struct DecimalMark {
    void note(std::size_t line, const std::string& field) {
        const std::size_t at = field.find_first_of(".,"), digit = field.find_first_not_of("+-");
        if (at == npos)
            return;
        if (mark == 0)
            *this = {field[at], true, line, field};
        if (field[at] != mark)
            fail_at(line, in_quotes(field), " and ", in_quotes(first_field), " on line ", first_line,
                    " mix commas and points; write decimal points only");
        could_group &= field.size() - at == 4 && at > digit && at - digit <= 3 && field[digit] != '0';
    }

    char mark = 0;
    bool could_group = false; ///< Whether every mark so far stands where one for thousands would.
    std::size_t first_line = 0;
    std::string first_field;
};

std::optional<double> parse_float(std::string_view text) {
    const std::optional<double> value = parse_number(text);
    return value && std::abs(*value) <= std::numeric_limits<float>::max() ? value : std::nullopt;
}

} // namespace

std::vector<Row> parse_rows(std::string_view bytes, const std::vector<std::string>& columns) {
    const std::string text = text_file::decode(bytes);
    const std::vector<Line> all_lines = split_lines(text);
    std::span<const Line> lines = all_lines;
    Layout layout = take_header(lines, columns);
    const std::size_t last_used = std::ranges::max(layout.column);

    std::vector<Row> rows;
    DecimalMark decimals;
    char separator = 0;
    for (const Line& line : lines) {
        // A first column that is not read may hold a name such as #7.
        const bool may_be_named = std::ranges::min(layout.column) > 0 && !line.text.starts_with("# ");
        if (line.is_comment &&
            !(may_be_named && count_numbers(split_fields(line.text, find_separator(line.text))) >= 4))
            continue;
        if (rows.empty()) {
            // Columns that are not read may be empty or hold spaces, and then only tabs keep their places.
            const bool by_tabs = layout.width != 4 && split_fields(line.text, '\t').size() > last_used;
            separator = by_tabs ? '\t' : find_separator(line.text);
        }
        const Fields fields = split_fields(line.text, separator);
        // A short row is safe only where separators show that its missing fields are the last ones.
        const auto separators = static_cast<std::size_t>(std::ranges::count(line.text, separator));
        if (layout.width == 0)
            layout.width = std::max(separator == blanks ? fields.size() : separators + 1, last_used + 1);
        const bool ends_empty =
            separator != blanks && fields.size() > last_used && separators + 1 >= layout.width;
        if (fields.size() > layout.width || (fields.size() < layout.width && !ends_empty))
            fail_at(line.number, "found ", counted(fields.size(), "field"), " in ", in_quotes(line.text),
                    ", but ", layout.width_rule);
        const auto read = [&](std::size_t role, auto parse, const char* expected) {
            const std::string &field = fields[layout.column[role]], number = with_point(field);
            const auto value = parse(number);
            if (field.empty())
                fail_at(line.number, roles[role], " is empty");
            if (!value)
                fail_at(line.number, roles[role], " is ", in_quotes(field), ", which is not ",
                        parse_number(number) ? expected : "a plain number");
            decimals.note(line.number, field);
            return *value;
        };
        const char *whole = "a whole number that fits 64 bits", *finite = "a finite float";
        rows.push_back({line.number, read(0, parse_whole, whole), read(1, parse_id, whole),
                        read(2, parse_float, finite), read(3, parse_float, finite)});
    }
    if (decimals.mark == ',' && decimals.could_group)
        fail_at(decimals.first_line, "the comma in ", in_quotes(decimals.first_field),
                " could mark decimals or thousands; write a decimal point and no grouping");
    if (rows.empty())
        fail("there are no rows of 'frame id x y'");
    return rows;
}

} // namespace demo
