// Lights only the viewers for whom something has changed.
//
// What a viewer sees depends on its tile, its cone and the walls in its range, and a unit that walks stays on
// its tile for many frames. So the cache keeps, for each index, those inputs and a patch with the tiles that
// they light. While they stay the same, the viewer costs a comparison and an OR of its patch. The tile is
// found anew in each update, since a door can move a viewer that stands on its face.
//
// A patch that is used once is a loss, so a viewer that changes in every update is lit straight onto the
// canvas, as is one that has no room for a patch.
#pragma once

#include "kernels/fog/fog_light.hpp"
#include "kernels/fog/patch_shape.hpp"

namespace sightlane::kernels {
namespace {

/// Bits are quicker to compare than floats.
SIGHTLANE_INLINE bool sees_alike(const FogViewer& a, const FogViewer& b) {
    const auto same = [](float first, float second) {
        return __builtin_bit_cast(std::uint32_t, first) == __builtin_bit_cast(std::uint32_t, second);
    };
    return a.column == b.column && a.row == b.row && same(a.forward[0], b.forward[0]) &&
           same(a.forward[1], b.forward[1]) && same(a.k, b.k) && same(a.range, b.range) &&
           same(a.near_radius, b.near_radius);
}

/// Whether a wall near the viewer has changed after the given update.
SIGHTLANE_INLINE bool walls_changed(const FogScene& scene, const FogViewer& viewer, std::uint64_t update) {
    const GroundFrame& frame = scene.map.frame;
    const int radius = patch_radius(frame, viewer.range);
    const auto block_of = [&](int axis, int tile) {
        return lesser(greater(tile, 0), static_cast<int>(frame.size[axis]) - 1) / wall_block;
    };
    const int blocks_across = block_of(0, static_cast<int>(frame.size[0])) + 1;
    for (int y = block_of(1, viewer.row - radius); y <= block_of(1, viewer.row + radius); ++y)
        for (int x = block_of(0, viewer.column - radius); x <= block_of(0, viewer.column + radius); ++x)
            if (scene.cache.block_changed_at[y * blocks_across + x] > update)
                return true;
    return false;
}

/// Cuts off the strips and rows of a patch that the canvas has no margin for.
SIGHTLANE_INLINE LitArea clipped(LitArea patch, const LitArea& canvas) {
    const int column = greater(patch.column, canvas.column), row = greater(patch.row, canvas.row);
    const auto count = [](int tiles) { return static_cast<std::uint32_t>(tiles); };
    // Drawing a patch touches the strip after its last, and takes whole vectors of rows.
    const std::uint32_t strips = lesser(patch.strips - count(column - patch.column) / 32,
                                        canvas.strips - count(column - canvas.column) / 32 - 1);
    const std::uint32_t rows =
        lesser(patch.rows - count(row - patch.row) + max_lanes - 1, canvas.rows - count(row - canvas.row));
    return {patch.first, column, row, strips, rows / max_lanes * max_lanes};
}

/// Sorts viewers into those whose patch is drawn as it is, and two batches that wait to be lit.
class ViewerSorter {
public:
    SIGHTLANE_INLINE ViewerSorter(const FogScene& scene, std::size_t end)
        : scene_(scene), cached_end_(lesser(scene.cache.count, end)) {}

    SIGHTLANE_INLINE void add(std::size_t i, const FogViewer& viewer) {
        const FogCache& cache = scene_.cache;
        if (i >= cached_end_)
            return light_on_canvas(viewer);
        SIGHTLANE_PREFETCH(cache.viewers + lesser(i + 4 * look_ahead, cached_end_ - 1));
        if (i + look_ahead < cached_end_ && cache.viewers[i + look_ahead].valid_at != 0)
            prefetch(cache.rooms[i + look_ahead]);
        CachedViewer& cached = cache.viewers[i];
        if (!sees_alike(cached.viewer, viewer) || !walls_are_as_cached(cached)) {
            cached = {viewer, lesser(cached.changes_in_a_row, restless_changes) + 1, 0};
        } else if (cached.changes_in_a_row != 0) { // Otherwise its cache line stays clean.
            cached.changes_in_a_row = 0;
        }
        if (cached.valid_at != 0)
            draw_patch(scene_, cached.viewer.area);
        else if (cached.changes_in_a_row > restless_changes || cache.rooms[i].size == 0)
            light_on_canvas(viewer);
        else
            light_on_patch(cached, cache.rooms[i]);
    }

    SIGHTLANE_INLINE void finish() {
        finish_canvas();
        finish_patches();
    }

private:
    static constexpr std::size_t look_ahead = 8;

    /// The patches of a large game lie beyond the nearer caches. The CPU follows a long one by itself.
    SIGHTLANE_INLINE void prefetch(PatchRoom room) const {
        for (std::uint32_t word = 0; word + max_lanes < lesser(room.size, 256); word += 16)
            SIGHTLANE_PREFETCH(scene_.cache.patches + room.first + word);
    }

    SIGHTLANE_INLINE bool walls_are_as_cached(CachedViewer& cached) const {
        if (cached.valid_at >= scene_.cache.walls_changed_at || cached.valid_at == 0)
            return true;
        if (walls_changed(scene_, cached.viewer, cached.valid_at))
            return false;
        cached.valid_at = scene_.cache.now;
        return true;
    }

    SIGHTLANE_INLINE void light_on_canvas(const FogViewer& viewer) {
        FogViewer& queued = scene_.scratch->on_canvas[on_canvas_] = viewer;
        queued.area = scene_.canvas;
        put_cone_on_grid(queued, scene_.map.frame.cell_size);
        if (++on_canvas_ == fog_batch)
            finish_canvas();
    }

    SIGHTLANE_INLINE void light_on_patch(CachedViewer& cached, PatchRoom room) {
        FogViewer& viewer = cached.viewer;
        viewer.area =
            clipped(patch_around(viewer.column, viewer.row, patch_radius(scene_.map.frame, viewer.range)),
                    scene_.canvas);
        viewer.area.first = room.first;
        assert(patch_words(viewer.area) <= room.size);
        std::memset(scene_.cache.patches + room.first, 0,
                    std::size_t{viewer.area.strips} * viewer.area.rows * 4);
        cached.valid_at = scene_.cache.now;
        FogViewer& queued = scene_.scratch->on_patches[on_patches_] = viewer;
        put_cone_on_grid(queued, scene_.map.frame.cell_size);
        if (++on_patches_ == fog_batch)
            finish_patches();
    }

    SIGHTLANE_INLINE void finish_canvas() {
        light_batch(scene_, scene_.canvases, scene_.scratch->on_canvas, on_canvas_);
        on_canvas_ = 0;
    }

    SIGHTLANE_INLINE void finish_patches() {
        light_batch(scene_, scene_.cache.patches, scene_.scratch->on_patches, on_patches_);
        for (std::size_t i = 0; i < on_patches_; ++i)
            draw_patch(scene_, scene_.scratch->on_patches[i].area);
        on_patches_ = 0;
    }

    const FogScene& scene_;
    std::size_t cached_end_; ///< Entries from here on may belong to another task.
    std::size_t on_canvas_ = 0, on_patches_ = 0;
};

void light_viewers(const FogScene& scene, const Call& call, std::size_t first, std::size_t end) {
    ViewerSorter sorter(scene, end);
    const ViewerReader reader(scene.map, call);
    for (std::size_t i = first; i < end; ++i)
        if (FogViewer viewer{}; reader.read(i, viewer))
            sorter.add(i, viewer);
    sorter.finish();
}

} // namespace
} // namespace sightlane::kernels
