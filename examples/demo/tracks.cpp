#include "tracks.hpp"

#include "rows.hpp"
#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace demo {
namespace {

struct Axis {
    double origin = 0, extent = 0;
};

Axis measure(const std::vector<Row>& rows, double Row::*coordinate) {
    const auto [least, most] = std::ranges::minmax(rows, {}, coordinate);
    const double extent = most.*coordinate - least.*coordinate;
    // A recording that is no farther from the origin than it is wide gains next to nothing by moving.
    const double middle = least.*coordinate + extent / 2;
    return {std::abs(middle) > std::max(extent, 1024.0) ? std::round(middle) : 0, extent};
}

/// One for each of an agent's rows, which are in frame order. All are zero if it never moves.
std::vector<sl::Vec2> facings(std::span<const Row> track) {
    std::vector<sl::Vec2> forward;
    for (std::size_t i = 1; i < track.size(); ++i) {
        const double dx = track[i].x - track[i - 1].x, dy = track[i].y - track[i - 1].y;
        const double longer = std::max(std::abs(dx), std::abs(dy));
        if (longer == 0)
            continue;
        const sl::Vec2 step{static_cast<float>(dx / longer), static_cast<float>(dy / longer)};
        forward.resize(i, forward.empty() ? step : forward.back());
        forward.push_back(step);
    }
    forward.resize(track.size(), forward.empty() ? sl::Vec2{} : forward.back());
    return forward;
}

} // namespace

Tracks parse_tracks(std::string_view bytes, const std::vector<std::string>& columns) {
    std::vector<Row> rows = parse_rows(bytes, columns);
    std::ranges::sort(rows, {}, [](const Row& row) { return std::tie(row.id, row.frame, row.line_number); });
    const Axis x = measure(rows, &Row::x), y = measure(rows, &Row::y);

    Tracks tracks{.frames = {}, .row_count = rows.size(), .extent = std::max(x.extent, y.extent)};
    std::map<std::int64_t, TrackFrame> frames;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto last = std::ranges::upper_bound(first, rows.end(), first->id, {}, &Row::id);
        const std::span<const Row> track(first, last);
        const std::vector<sl::Vec2> forward = facings(track);
        for (std::size_t i = 0; i < track.size(); ++i) {
            const Row& row = track[i];
            if (i > 0 && row.frame == track[i - 1].frame)
                fail_at(row.line_number, "id ", id_text(row.id), " is already in frame ", row.frame,
                        ", on line ", track[i - 1].line_number);
            TrackFrame& frame = frames[row.frame];
            frame.number = row.frame;
            frame.ids.push_back(row.id);
            frame.agents.position.push_back(
                {static_cast<float>(row.x - x.origin), static_cast<float>(row.y - y.origin)});
            frame.agents.forward.push_back(forward[i]);
        }
        ++tracks.agent_count;
        tracks.motionless_count += forward[0].x == 0 && forward[0].y == 0 ? 1U : 0U;
        first = last;
    }
    for (auto& [number, frame] : frames)
        tracks.frames.push_back(std::move(frame));
    return tracks;
}

} // namespace demo
