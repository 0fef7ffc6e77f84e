#include "src/fog/wall_copy.hpp"

#include <algorithm>

namespace sightlane::fog {
namespace {

std::size_t strips_in(const GroundGrid& grid) noexcept { return (grid.width + 31) / 32; }

} // namespace

bool WallCopy::make_room(const GroundGrid& grid) noexcept {
    return words_.grow(strips_in(grid) * grid.height, size_);
}

void WallCopy::catch_up(const walls::TileLevel& level) noexcept {
    const kernels::TileMap& map = level.map();
    const std::size_t strips = strips_in(level.grid()), height = level.grid().height;
    const auto copy_rows = [&](std::size_t strip, std::size_t first, std::size_t count) {
        // The map's strips overlap by half, so every other one covers it.
        static_assert(2 * kernels::strip_columns == 32);
        std::copy_n(map.words + map.layers[0].first + 2 * strip * map.layers[0].stride + first, count,
                    &words_[strip * height + first]);
    };
    const walls::TileHistory& history = level.history();
    constexpr std::size_t kept_edits = walls::TileHistory::kept_edits;
    if (history.edition != edition_ || history.edit_count - edit_count_ > kept_edits) {
        for (std::size_t strip = 0; strip < strips; ++strip)
            copy_rows(strip, 0, height);
    } else {
        for (std::uint64_t edit = edit_count_; edit != history.edit_count; ++edit)
            copy_rows(history.edits[edit % kept_edits].x / 32, history.edits[edit % kept_edits].y, 1);
    }
    size_ = strips * height;
    edition_ = history.edition;
    edit_count_ = history.edit_count;
}

} // namespace sightlane::fog
