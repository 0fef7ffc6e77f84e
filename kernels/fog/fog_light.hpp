// Lights a batch of viewers, each quadrant by the method that suits its reach.
#pragma once

#include "kernels/fog/fog_beams.hpp"
#include "kernels/fog/fog_window.hpp"

namespace sightlane::kernels {
namespace {

/// The jobs in `FogScratch::windows`.
struct WindowLists {
    std::size_t counts[fog_window / 8] = {};
    bool suit_every_quadrant = false; ///< All the viewers see all round, and need no beams.
};

/// Queues the beams of a quadrant, and lists its windows. The first also lights each viewer's own tile.
template <int quadrant>
SIGHTLANE_INLINE WindowLists plan_quadrant(const FogScene& scene, std::uint32_t* words,
                                           const FogViewer* viewers, std::size_t count,
                                           BeamCaster<runs_left<quadrant>>& beams) {
    WindowLists lists{.suit_every_quadrant = true};
    for (const FogViewer* viewer = viewers; viewer != viewers + count; ++viewer) {
        if constexpr (quadrant == 0)
            words[word_of(viewer->area, viewer->column, viewer->row)] |=
                1U << (viewer->column - viewer->area.column) % 32;
        lists.suit_every_quadrant &= viewer->k < -1.0F && viewer->range < fog_window;
        Reach reach = reach_of<quadrant>(*viewer);
        if (reach.radius >= fog_window) {
            beams.add(*viewer, runs_down<quadrant>, reach);
            if (!reach.cut || viewer->near_radius < 1)
                continue;
            // Beams that follow the cone miss the rest of the near disc, and the walls one step beyond it.
            reach.radius = lesser(viewer->near_radius + 1.5F, reach.radius);
        }
        if (reach.radius >= fog_window) {
            beams.add_wedge(*viewer, runs_down<quadrant>, reach.radius, doubtful_quadrant);
        } else if (reach.radius >= 1) {
            const int size = static_cast<int>(reach.radius) / 8;
            scene.scratch->windows[size][lists.counts[size]++] = {viewer, reach};
        }
    }
    return lists;
}

template <int quadrant>
SIGHTLANE_LOOP void light_quadrant(const FogScene& scene, std::uint32_t* words, const FogViewer* viewers,
                                   std::size_t count, BeamCaster<runs_left<quadrant>>& beams,
                                   WindowLists& lists) {
    if (!lists.suit_every_quadrant)
        lists = plan_quadrant<quadrant>(scene, words, viewers, count, beams);
    const auto& windows = scene.scratch->windows;
    FogWindow<quadrant, 8>::light(scene, words, windows[0], lists.counts[0]);
    FogWindow<quadrant, 16>::light(scene, words, windows[1], lists.counts[1]);
    FogWindow<quadrant, 24>::light(scene, words, windows[2], lists.counts[2]);
}

/// The viewers' areas are in `words`. All take one quadrant before the next, since the shadows of one about
/// fill the nearest cache.
void light_batch(const FogScene& scene, std::uint32_t* words, const FogViewer* viewers, std::size_t count) {
    WindowLists lists;
    BeamCaster<false> right(scene, words);
    light_quadrant<0>(scene, words, viewers, count, right, lists);
    light_quadrant<2>(scene, words, viewers, count, right, lists);
    right.finish();
    BeamCaster<true> left(scene, words);
    light_quadrant<1>(scene, words, viewers, count, left, lists);
    light_quadrant<3>(scene, words, viewers, count, left, lists);
    left.finish();
}

} // namespace
} // namespace sightlane::kernels
