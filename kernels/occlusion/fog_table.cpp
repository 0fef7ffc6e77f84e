#include "kernels/occlusion/fog_table.hpp"

#include "kernels/occlusion/fog_beams.hpp"
#include "kernels/occlusion/fog_window.hpp"
#include "kernels/occlusion/tiles_under.hpp"

namespace sightlane::kernels {
namespace {

template <int quadrant>
SIGHTLANE_LOOP void light_quadrant(const FogScene& scene, const Viewer* viewers, std::size_t count) {
    FogWindow<quadrant, 8> small;
    FogWindow<quadrant, 16> medium;
    FogWindow<quadrant, fog_window> large;
    for (const Viewer* viewer = viewers; viewer != viewers + count; ++viewer) {
        const Reach reach = reach_of<quadrant>(*viewer);
        if (reach.radius < 8)
            small.light(scene, *viewer, reach);
        else if (reach.radius < 16)
            medium.light(scene, *viewer, reach);
        else if (reach.radius < fog_window)
            large.light(scene, *viewer, reach);
        else
            light_by_beams<quadrant>(scene, *viewer, reach);
    }
}

/// A batch of viewers takes one quadrant at a time, since the shadows of one about fill the nearest cache.
void light(const FogScene& scene, const Call& call) {
    constexpr std::size_t batch = 256;
    Viewer viewers[batch];
    for (std::size_t i = 0; i < call.count;) {
        std::size_t count = 0;
        for (; i < call.count && count < batch; ++i)
            if (read_viewer(scene.map.frame, call, i, viewers[count]))
                ++count;
        light_quadrant<0>(scene, viewers, count);
        light_quadrant<1>(scene, viewers, count);
        light_quadrant<2>(scene, viewers, count);
        light_quadrant<3>(scene, viewers, count);
    }
}

/// Rows go in bands, so that each cache line of the canvas is read once.
void copy_canvas(const GroundFrame& frame, const FogCanvas& canvas, std::uint64_t* visible) {
    const std::uint32_t width = frame.size[0], height = frame.size[1];
    for (std::uint32_t band = 0; band < height; band += max_lanes)
        for (std::uint32_t x = 0; x < width; x += 32) {
            const std::uint32_t* const rows =
                canvas_from(canvas, static_cast<int>(x), static_cast<int>(band)).rows;
            Int lit = 0U;
            for (std::size_t i = 0; i < max_lanes; i += lane_count)
                lit = lit | load(rows + i);
            if (!any(unequal(lit, 0U)))
                continue;
            const std::uint32_t on_grid = width - x < 32 ? (1U << (width - x)) - 1 : ~0U;
            for (std::uint32_t i = 0; i < max_lanes && band + i < height; ++i) {
                const std::uint64_t bits = rows[i] & on_grid;
                const std::uint32_t first = (band + i) * width + x;
                visible[first / 64] |= bits << first % 64;
                if (const std::uint64_t rest = bits >> 1 >> (63 - first % 64); rest != 0)
                    visible[first / 64 + 1] |= rest;
            }
        }
}

void visible_at(const GroundFrame& frame, const std::uint64_t* visible, const Call& call) {
    test_tiles_under(frame, call, [&](std::uint32_t x, std::uint32_t y) {
        const std::uint32_t tile = y * frame.size[0] + x;
        return visible[tile / 64] >> tile % 64;
    });
}

} // namespace

SIGHTLANE_DEFINE_TABLE(FogKernels, fog_tables){
    .light = light,
    .copy_canvas = copy_canvas,
    .visible_at = visible_at,
};

} // namespace sightlane::kernels
