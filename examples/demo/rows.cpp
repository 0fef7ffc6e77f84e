#include "rows.hpp"

#include "table.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <span>
#include <stdexcept>

namespace demo {
namespace {

using Fields = std::vector<std::string>;

constexpr std::array<const char*, 4> roles = {"frame", "id", "x", "y"};
constexpr std::array<std::string_view, 4> usual_names = {
    " frame frameid framenumber frameno tick step ",
    " id agent agentid entity entityid trackid pedid pedestrian pedestrianid person personid ",
    " x posx xpos positionx ",
    " y posy ypos positiony ",
};
constexpr std::string_view usual_z_names = " z posz zpos positionz ";
const std::string columns_hint = "name the four with --columns, such as --columns frame,id,x,z";

/// "Pos_X (m)" gives " posx ", ready to look up in a list of names.
std::string key_of(std::string_view name) {
    std::string key = " ";
    for (const char c : name.substr(0, name.find_first_of("([", 1)))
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

std::string with_point(std::string number) {
    std::replace(number.begin(), number.end(), ',', '.');
    return number;
}

std::size_t count_numbers(const Fields& fields) {
    std::size_t count = 0;
    for (const std::string& field : fields)
        count += parse_number(with_point(field)) ? 1U : 0U;
    return count;
}

/// The line's fields if it is a header, where tabs may part names that have spaces in them.
Fields header_fields(std::string_view line) {
    const char separator = find_separator(line);
    Fields fields = split_fields(line, '\t');
    if (separator != blanks || fields.size() < roles.size())
        fields = split_fields(line, separator);
    return fields;
}

struct Layout {
    std::array<std::size_t, 4> column = {0, 1, 2, 3}; ///< By role.
    std::size_t width = 4;
    bool has_header = false;
};

Layout read_header(const Line& line, const Fields& names, bool user_named) {
    const Fields header = header_fields(line.text);
    Layout layout{.width = header.size(), .has_header = true};
    std::size_t missing = npos;
    for (std::size_t role = 0; role < roles.size(); ++role) {
        const std::vector<std::size_t> found = find_columns(header, names[role]);
        if (found.size() > 1)
            fail_at(line.number, "both " + in_quotes(header[found[0]]) + " and " +
                                     in_quotes(header[found[1]]) + " could be the " + roles[role] +
                                     " column; " + columns_hint);
        if (!found.empty())
            layout.column[role] = found[0];
        else if (missing == npos)
            missing = role;
    }
    // Unknown names are no obstacle where there are four and none is out of its place.
    const bool in_order = header.size() == roles.size() && layout.column == Layout().column;
    if (header.size() < roles.size())
        fail_at(
            line.number,
            in_quotes(line.text) +
                " is neither a row nor a header of frame, id, x and y; if it is a title, start it with #");
    if (missing != npos && user_named)
        fail_at(line.number,
                "the header lacks the column that --columns names for " + std::string(roles[missing]));
    if (missing != npos && !in_order)
        fail_at(line.number, std::string("found no ") + roles[missing] + " column in the header " +
                                 in_quotes(line.text) + "; " + columns_hint);
    if (!user_named && header.size() > roles.size() && !find_columns(header, usual_z_names).empty())
        fail_at(line.number, "with x, y and z it is not clear which two are the ground; " + columns_hint);
    return layout;
}

/// Takes the titles and the header off the front of `lines`. A header that names all four columns may be a
/// comment, as NumPy writes it, or come after titles. Any other must be the only line before the rows.
Layout take_header(std::span<const Line>& lines, const Fields& columns) {
    Fields names(usual_names.begin(), usual_names.end());
    std::transform(columns.begin(), columns.end(), names.begin(), key_of);
    for (const std::string& name : names)
        if (std::count(names.begin(), names.end(), name) > 1)
            throw std::runtime_error("--columns names one column twice");

    std::size_t header = npos;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Fields fields = header_fields(lines[i].text);
        const auto is_named = [&](const std::string& name) { return !find_columns(fields, name).empty(); };
        if (!lines[i].is_comment && count_numbers(fields) >= 2)
            break;
        if (std::all_of(names.begin(), names.end(), is_named) &&
            (!lines[i].is_comment || fields.size() == roles.size() || i + 1 == lines.size() ||
             fields.size() == header_fields(lines[i + 1].text).size())) {
            header = i;
            if (!lines[i].is_comment)
                break;
        }
    }
    const auto first = std::find_if(lines.begin(), lines.end(), [](const Line& l) { return !l.is_comment; });
    if (header == npos && first != lines.end() && count_numbers(header_fields(first->text)) == 0)
        header = static_cast<std::size_t>(first - lines.begin());
    if (header == npos) {
        if (!columns.empty() && first != lines.end())
            fail_at(first->number, "--columns needs a header with those names above the first row");
        return {};
    }
    const Layout layout = read_header(lines[header], names, !columns.empty());
    lines = lines.subspan(header + 1);
    return layout;
}

/// Reads values, and holds the file to one decimal mark.
class ValueReader {
public:
    std::int64_t whole(std::size_t line, const char* role, const std::string& field) {
        if (const auto value = parse_whole(note_mark(line, role, field)))
            return *value;
        reject(line, role, field, "a whole number that fits 64 bits");
    }

    double coordinate(std::size_t line, const char* role, const std::string& field) {
        const double value = *parse_number(note_mark(line, role, field));
        if (!(std::abs(value) <= std::numeric_limits<float>::max()))
            reject(line, role, field, "a finite float");
        return value;
    }

    void finish() const {
        if (mark_ == ',' && !comma_is_decimal_)
            fail_at(first_line_,
                    "the comma in " + in_quotes(first_field_) +
                        " could mark decimals or thousands; write a decimal point and no grouping");
    }

private:
    [[noreturn]] static void reject(std::size_t line, const std::string& role, const std::string& field,
                                    const char* expected) {
        fail_at(line, role + " is " + in_quotes(field) + ", which is not " + expected);
    }

    /// Returns the field, which is a number, with a decimal point.
    std::string note_mark(std::size_t line, const char* role, const std::string& field) {
        std::string number = with_point(field);
        if (field.empty())
            fail_at(line, role + std::string(" is empty"));
        if (!parse_number(number))
            reject(line, role, field, "a plain number");
        const std::size_t at = field.find_first_of(".,");
        if (at == npos)
            return number;
        if (mark_ == 0) {
            mark_ = field[at];
            first_line_ = line;
            first_field_ = field;
        }
        if (field[at] != mark_)
            fail_at(line, in_quotes(field) + " and " + in_quotes(first_field_) + " on line " +
                              std::to_string(first_line_) +
                              " mix commas and points; write decimal points only");
        const std::size_t first_digit = field.find_first_not_of("+-");
        const bool could_group =
            field.size() - at == 4 && at > first_digit && at - first_digit <= 3 && field[first_digit] != '0';
        comma_is_decimal_ = comma_is_decimal_ || !could_group;
        return number;
    }

    char mark_ = 0;
    bool comma_is_decimal_ = false;
    std::size_t first_line_ = 0;
    std::string first_field_;
};

} // namespace

std::vector<Row> parse_rows(std::string_view bytes, const std::vector<std::string>& columns) {
    const std::string text = text_file::decode(bytes);
    const std::vector<Line> all_lines = split_lines(text);
    std::span<const Line> lines = all_lines;
    const Layout layout = take_header(lines, columns);
    const std::size_t last_used = *std::max_element(layout.column.begin(), layout.column.end());

    std::vector<Row> rows;
    ValueReader values;
    char separator = 0;
    for (const Line& line : lines) {
        if (line.is_comment)
            continue;
        if (rows.empty()) {
            // Columns that are not read may be empty or hold spaces, and then only tabs keep their places.
            const bool by_tabs =
                layout.width > roles.size() && split_fields(line.text, '\t').size() > last_used;
            separator = by_tabs ? '\t' : find_separator(line.text);
        }
        const Fields fields = split_fields(line.text, separator);
        // A short row is safe only where separators show that its missing fields are the last ones.
        const auto separators =
            static_cast<std::size_t>(std::count(line.text.begin(), line.text.end(), separator));
        const bool ends_empty =
            separator != blanks && fields.size() > last_used && separators + 1 >= layout.width;
        if (fields.size() > layout.width || (fields.size() < layout.width && !ends_empty))
            fail_at(line.number,
                    "found " + counted(fields.size(), "field") + " in " + in_quotes(line.text) +
                        (layout.has_header ? ", but the header has " + std::to_string(layout.width)
                                           : ", but without a header a row is 'frame id x y'"));
        const auto field = [&](std::size_t role) -> const std::string& {
            return fields[layout.column[role]];
        };
        rows.push_back({line.number, values.whole(line.number, roles[0], field(0)),
                        values.whole(line.number, roles[1], field(1)),
                        values.coordinate(line.number, roles[2], field(2)),
                        values.coordinate(line.number, roles[3], field(3))});
    }
    values.finish();
    if (rows.empty())
        throw std::runtime_error("there are no rows of 'frame id x y'");
    return rows;
}

} // namespace demo
