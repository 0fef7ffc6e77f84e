#include "table.hpp"

#include <algorithm>
#include <cstring>

namespace demo {
namespace {

using text_file::trimmed;

/// A row that starts with a spreadsheet's error, such as #N/A or #DIV/0!, must not pass for one.
bool is_comment(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
    return word.starts_with('#') && word != "#N/A" && !word.ends_with('!') && !word.ends_with('?');
}

/// Where the last quoted field that opens in the first line closes. A stray quote opens nothing.
std::size_t last_closing_quote(std::string_view text) {
    const auto is_edge = [&](std::size_t i) { return i >= text.size() || std::strchr(" \t,;\r\n", text[i]); };
    std::size_t last = 0;
    for (std::size_t open = 0; (open = text.find_first_of("\"\r\n", open)) != npos && text[open] == '"';
         ++open) {
        std::size_t close = is_edge(open - 1) ? text.find('"', open + 1) : npos;
        while (close != npos && text.substr(close).starts_with("\"\""))
            close = text.find('"', close + 2);
        if (close != npos && is_edge(close + 1))
            last = open = close;
    }
    return last;
}

} // namespace

std::vector<Line> split_lines(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view rest = text;
        Line line{number, text_file::take_line(text)};
        line.is_comment = is_comment(trimmed(line.text));
        for (const std::size_t last = last_closing_quote(rest); !line.is_comment && line.text.size() < last;
             ++number)
            line.text = {rest.data(), std::to_address(text_file::take_line(text).end())};
        if (line.text.find_first_not_of(" \t,;\"") != npos)
            lines.push_back(line);
    }
    return lines;
}

char find_separator(std::string_view line) {
    return std::ranges::max(std::string_view(";, "), {}, [&](char separator) {
        const std::vector<std::string> fields = split_fields(line, separator);
        return std::pair(std::clamp<std::ptrdiff_t>(count_numbers(fields), 1, 4), fields.size() > 1);
    });
}

std::ptrdiff_t count_numbers(const std::vector<std::string>& fields) {
    return std::ranges::count_if(fields, [](auto& f) { return parse_number(with_point(f)).has_value(); });
}

std::vector<std::string> split_fields(std::string_view line, char separator) {
    std::vector<std::string> fields;
    std::size_t start = 0;
    bool in_quotes = false;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size()) {
            in_quotes = in_quotes != (line[i] == '"');
            if (in_quotes || (line[i] != separator && (separator != blanks || line[i] != '\t')))
                continue;
        }
        std::string_view field = trimmed(line.substr(start, i - start));
        start = i + 1;
        if (field.empty() && separator == blanks)
            continue;
        if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
            field = trimmed(field.substr(1, field.size() - 2));
        fields.emplace_back(field);
    }
    while (!fields.empty() && fields.back().empty())
        fields.pop_back();
    return fields;
}

} // namespace demo
