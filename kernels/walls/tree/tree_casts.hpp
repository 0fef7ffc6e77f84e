// Casts at the tree. In 3D a ray that hits nothing gets more, short ones at its far end.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/walls/tree/ray_walk.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_LOOP void find_cast_points(const TreeView<D>& tree, const Fans& rays, float level_size,
                                     CastPoints<D>& points) {
    for (std::size_t i = 0; i < rays.count; i += lane_count) {
        const auto read = [&](const float* const* arrays) {
            return each<D>([&](int c) { return load_first(arrays[c] + i, lanes_left(i, rays.count)); });
        };
        EndLanes<D> ends{read(rays.eye), read(rays.to)};
        for_each_column<cast_points<D>>([&](std::size_t k) {
            Vec<D> point = cast_point(k, ends, level_size, tree.z_is_up);
            for_each_column<D>([&](std::size_t c) { store(points[k][c] + i, point.axes[c]); });
        });
    }
}

/// From the `first` of the points to the next.
template <int D>
SIGHTLANE_LOOP void walk_casts(const TreeView<D>& tree, const TreeCasts& casts, std::size_t first,
                               const std::uint64_t* wanted, Hit* hits) {
    Fans rays{casts.count, casts.count, {}, nullptr, {}, nullptr};
    for (int c = 0; c < D; ++c) {
        rays.eye[c] = casts.points[first][c];
        rays.to[c] = casts.points[first + 1][c];
    }
    NearestWalls<D> nearest(tree, rays, hits);
    RayWalk<D, true>(tree, rays, &nearest).run(wanted);
}

template <int D>
void cast_at_tree(const TreeView<D>& tree, const TreeCasts& casts, Hit* hits) {
    assert(casts.count >= 1 && casts.count <= max_casts && !tree.raises_ends);
    for (std::size_t i = 0; i < casts.count; ++i)
        hits[i].element = no_element;
    walk_casts(tree, casts, 0, casts.wanted, hits);
    for (std::size_t first = 2; first + 1 < (casts.tilted != 0 ? tilted_cast_points<D> : cast_points<D>);
         first += first == 2 ? 2 : 1) {
        std::uint64_t missed[max_casts / 64] = {};
        for (std::size_t i = 0; i < casts.count; ++i) {
            const bool open = hits[i].element == no_element && hits[i].fraction >= last_fraction;
            missed[i / 64] |= std::uint64_t{open} << i % 64 & casts.wanted[i / 64];
        }
        if (first >= cast_points<D>) {
            missed[0] &= casts.tilted;
            missed[1] = 0;
        }
        if ((missed[0] | missed[1]) == 0)
            return;
        walk_casts(tree, casts, first, missed, hits);
        for (std::size_t i = 0; i < casts.count; ++i)
            if ((missed[i / 64] >> i % 64 & 1) != 0)
                hits[i].fraction = last_fraction;
    }
}

} // namespace
} // namespace sightlane::kernels
