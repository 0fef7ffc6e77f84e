// The rows of a recording: which column is which, and what each value means. Frames and ids are whole
// numbers. Decimals have a point, or a comma if the whole file uses it. A header may be a comment, follow
// titles and give units, as in `# id frame x/m y/m`; four unknown names stand for frame, id, x and y. In a
// first column that is not read, `#7` is a name, and only `# ` starts a comment.
#pragma once

#include "text.hpp"

#include <vector>

namespace demo {

struct Row {
    std::size_t line_number = 0;
    std::int64_t frame = 0;
    Id id;
    double x = 0, y = 0;
};

/// At least one row, in the file's order. The arguments and errors are those of `parse_tracks`.
[[nodiscard]] std::vector<Row> parse_rows(std::string_view bytes, const std::vector<std::string>& columns);

} // namespace demo
