// Recorded crowds: rows of `frame id x y`. rows.hpp has the format.
#pragma once

#include "crowd.hpp"
#include "text.hpp"

namespace demo {

struct TrackFrame {
    std::int64_t number = 0;
    std::vector<Id> ids; ///< Rising; one for each of `agents`.
    Agents agents;
};

/// An agent faces the way it last moved, and before its first step the way of that step. If it never moves,
/// its forward is zero. A recording far from the origin is moved near it, where floats are dense.
struct Tracks {
    std::vector<TrackFrame> frames; ///< Rising, and never empty.
    std::size_t row_count = 0;
    std::size_t agent_count = 0;
    std::size_t motionless_count = 0;
    double extent = 0; ///< The longer side of the box round every position.
};

/// `columns` is empty, or the names or the numbers, from 1, of frame, id, x and y. Throws
/// `std::runtime_error` with the line and the cause for anything malformed or ambiguous.
[[nodiscard]] Tracks parse_tracks(std::string_view bytes, const std::vector<std::string>& columns = {});

} // namespace demo
