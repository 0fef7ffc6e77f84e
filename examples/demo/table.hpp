// The text layer of a recording: lines and fields.
#pragma once

#include "text.hpp"

#include <vector>

namespace demo {

using text_file::fail, text_file::fail_at;

inline constexpr std::size_t npos = std::string_view::npos;

/// As a separator: any run of spaces and tabs.
inline constexpr char blanks = ' ';

struct Line {
    std::size_t number = 0; ///< From 1.
    std::string_view text;
    bool is_comment = false;
};

/// The lines that hold more than separators. They end in LF, CRLF or CR, outside quotes.
[[nodiscard]] std::vector<Line> split_lines(std::string_view text);

/// A semicolon, a comma or `blanks`: the first that parts the most numbers, up to four.
[[nodiscard]] char find_separator(std::string_view line);

[[nodiscard]] std::ptrdiff_t count_numbers(const std::vector<std::string>& fields);

/// Trimmed and unquoted, without empty fields at the end.
[[nodiscard]] std::vector<std::string> split_fields(std::string_view line, char separator);

} // namespace demo
