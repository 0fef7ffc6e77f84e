#include "table.hpp"

#include <algorithm>

namespace demo {
namespace {

using text_file::trimmed;

/// A row that starts with a spreadsheet's error, such as #N/A or #DIV/0!, must not pass for one.
bool is_comment(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
    return word.starts_with('#') && word != "#N/A" && !word.ends_with('!') && !word.ends_with('?');
}

} // namespace

std::vector<Line> split_lines(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text_file::take_line(text, number);
        if (is_comment(trimmed(line)))
            lines.push_back({number, trimmed(line.substr(line.find_last_of("#:") + 1)), true});
        else if (line.find_first_not_of(" \t,;\"") != npos)
            lines.push_back({number, line, false});
    }
    return lines;
}

char find_separator(std::string_view line) {
    if (split_fields(line, ';').size() > 1)
        return ';';
    if (split_fields(line, ',').size() == 1)
        return blanks;
    const std::vector<std::string> words = split_fields(line, blanks);
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto commas_are_decimal = [&](const std::string& word) {
        const std::size_t comma = word.find(',');
        return comma == npos || (comma > 0 && comma == word.rfind(',') && is_digit(word[comma + 1]));
    };
    return words.size() > 1 && std::all_of(words.begin(), words.end(), commas_are_decimal) ? blanks : ',';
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
