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

/// Writes a bit for each hit, with no branch.
SIGHTLANE_INLINE void test_hits(const Hit* hits, std::size_t count, std::uint64_t* bits, auto test) {
    for (std::size_t first = 0; first < count; first += 64) {
        std::uint64_t word = 0;
        for (std::size_t i = lesser(first + 64, count); i-- != first;)
            word = word << 1 | static_cast<std::uint64_t>(test(hits[i]));
        bits[first / 64] = word;
    }
}

template <int D>
void cast_at_tree(const TreeView<D>& tree, const TreeCasts& casts, Hit* hits, std::uint64_t* struck) {
    assert(casts.count >= 1 && casts.count <= max_casts && !tree.raises_ends);
    const auto walk = [&](std::size_t first, const std::uint64_t* wanted) {
        walk_casts(tree, casts, first, wanted, hits);
        test_hits(hits, casts.count, struck, [](const Hit& hit) { return hit.element != no_element; });
    };
    for (std::size_t i = 0; i < casts.count; ++i)
        hits[i].element = no_element;
    walk(0, casts.wanted);
    if constexpr (D == 3) {
        const std::size_t words = (casts.count + 63) / 64;
        std::uint64_t open[max_casts / 64] = {};
        test_hits(hits, casts.count, open, [](const Hit& hit) { return hit.fraction >= last_fraction; });
        const auto try_line = [&](std::size_t first, std::uint64_t which) {
            for (std::size_t i = 0; i < words; ++i)
                open[i] &= casts.wanted[i] & ~struck[i] & which;
            if ((open[0] | open[1]) == 0)
                return;
            walk(first, open);
            for (std::size_t i = 0; i < words; ++i)
                for (std::uint64_t bits = open[i] & struck[i]; bits != 0; bits &= bits - 1)
                    hits[64 * i + lowest_word_bit(bits)].fraction = last_fraction;
        };
        try_line(2, ~std::uint64_t{0});
        for (std::size_t first = cast_points<D>; first + 1 < tilted_cast_points<D>; ++first)
            try_line(first, casts.tilted);
    }
}

} // namespace
} // namespace sightlane::kernels
