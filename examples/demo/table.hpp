// The text layer of a recording: lines and fields.
#pragma once

#include "text_file.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace demo {

using text_file::fail_at;

inline constexpr std::size_t npos = std::string_view::npos;

/// As a separator: any run of spaces and tabs.
inline constexpr char blanks = ' ';

struct Line {
    std::size_t number = 0; ///< From 1.
    std::string_view text;  ///< For a comment, what follows the '#' and any label, such as "columns:".
    bool is_comment = false;
};

/// The lines that hold more than separators. They end in LF, CRLF or CR.
[[nodiscard]] std::vector<Line> split_lines(std::string_view text);

/// A semicolon, a comma or `blanks`. In "1 2 3,5 4,5" the commas are decimal marks.
[[nodiscard]] char find_separator(std::string_view line);

/// Trimmed and unquoted, without empty fields at the end.
[[nodiscard]] std::vector<std::string> split_fields(std::string_view line, char separator);

} // namespace demo
