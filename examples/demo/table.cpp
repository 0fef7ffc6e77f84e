#include "table.hpp"

#include <algorithm>
#include <stdexcept>

namespace demo {
namespace {

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == npos ? std::string_view() : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

/// A row that starts with a spreadsheet's error, such as #N/A or #DIV/0!, must not pass for one.
bool is_comment(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
    return word.starts_with('#') && word != "#N/A" && !word.ends_with('!') && !word.ends_with('?');
}

/// Surrogates are converted one by one: they can only be in a name or a comment.
std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
    if (bytes.size() % 2 != 0)
        throw std::runtime_error("the UTF-16 text ends in the middle of a character");
    const auto byte = [&](std::size_t i) -> unsigned { return static_cast<unsigned char>(bytes[i]); };
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const unsigned unit = byte(i + high_byte) << 8 | byte(i + 1 - high_byte);
        const int more = unit < 0x80 ? 0 : unit < 0x800 ? 1 : 2;
        constexpr unsigned lead[] = {0x00, 0xc0, 0xe0};
        text += static_cast<char>(lead[more] | unit >> 6 * more);
        for (int left = more - 1; left >= 0; --left)
            text += static_cast<char>(0x80 | (unit >> 6 * left & 0x3f));
    }
    return text;
}

} // namespace

void fail_at(std::size_t line_number, const std::string& cause) {
    throw std::runtime_error("line " + std::to_string(line_number) + ": " + cause);
}

std::string decode(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe"))
        return from_utf16(bytes.substr(2), 1);
    if (bytes.starts_with("\xfe\xff"))
        return from_utf16(bytes.substr(2), 0);
    return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

std::vector<Line> split_lines(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));

        if (line.find('\0') != npos)
            fail_at(number, "a zero byte, so this is not text; save the file as UTF-8");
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
