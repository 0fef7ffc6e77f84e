// libtcod clears its whole map for each viewer, so each gets a map of just the tiles within its radius.
#include "harness/rows.hpp"
#include "peers/fog_peers.hpp"

#include <libtcod/fov.h>

#include <algorithm>
#include <chrono>
#include <memory>

namespace bench {
namespace {

class TcodFog {
public:
    TcodFog(const levels::TileMap& map, int radius)
        : width_(static_cast<int>(map.width)), height_(static_cast<int>(map.height)), radius_(radius),
          window_(map.solid.size()), lit_(map.solid.size()) {
        for (const std::uint8_t solid : map.solid)
            cells_.push_back({solid == 0, solid == 0, false});
    }

    void update(sl::Vec2View eyes) {
        std::ranges::fill(lit_, 0);
        for (std::size_t i = 0; i < eyes.size(); ++i)
            light(static_cast<int>(eyes[i].x), static_cast<int>(eyes[i].y));
    }

    void choose_fastest(sl::Vec2View sample) {
        std::map<std::chrono::nanoseconds, TCOD_fov_algorithm_t> by_time;
        for (int round = 0; round < 3; ++round)
            for (const auto algorithm : {FOV_SHADOW, FOV_RESTRICTIVE, FOV_SYMMETRIC_SHADOWCAST}) {
                algorithm_ = algorithm;
                const auto start = std::chrono::steady_clock::now();
                update(sample);
                by_time[std::chrono::steady_clock::now() - start] = algorithm;
            }
        algorithm_ = by_time.begin()->second;
    }

    [[nodiscard]] bool is_lit(std::size_t x, std::size_t y) const {
        return lit_[y * static_cast<std::size_t>(width_) + x] != 0;
    }

private:
    void light(int x, int y) {
        const int left = std::max(x - radius_, 0), columns = std::min(x + radius_ + 1, width_) - left;
        const int top = std::max(y - radius_, 0), rows = std::min(y + radius_ + 1, height_) - top;
        const auto start_of = [&](std::ptrdiff_t row) { return (top + row) * width_ + left; };
        for (std::ptrdiff_t row = 0; row < rows; ++row)
            std::copy_n(cells_.data() + start_of(row), columns, window_.data() + row * columns);
        TCOD_Map window{columns, rows, columns * rows, window_.data()};
        if (TCOD_map_compute_fov(&window, x - left, y - top, radius_, true, algorithm_) < 0)
            fail(TCOD_get_error());
        for (std::ptrdiff_t row = 0; row < rows; ++row) {
            // As bytes, since the compiler makes no vectors of a bool.
            const auto* __restrict seen = reinterpret_cast<const std::uint8_t*>(window.cells + row * columns);
            std::uint8_t* __restrict lit = lit_.data() + start_of(row);
            for (std::size_t column = 0; column < static_cast<std::size_t>(columns); ++column)
                lit[column] |= seen[column * sizeof(TCOD_MapCell) + offsetof(TCOD_MapCell, fov)];
        }
    }

    int width_, height_, radius_;
    TCOD_fov_algorithm_t algorithm_ = FOV_SHADOW;
    std::vector<TCOD_MapCell> cells_, window_;
    std::vector<std::uint8_t> lit_;
};

} // namespace

FogPeer libtcod_fog(const levels::TileMap& map, int radius, sl::Vec2View sample) {
    const auto fog = std::make_shared<TcodFog>(map, radius);
    fog->choose_fastest(sample);
    return {[fog](sl::Vec2View eyes) { fog->update(eyes); },
            [fog](std::size_t x, std::size_t y) { return fog->is_lit(x, y); }};
}

} // namespace bench
