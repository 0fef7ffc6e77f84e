// The memory of the fog's cache, and its watch on the walls. kernels/fog/fog_cache.hpp says how it is used.
#pragma once

#include "kernels/fog/fog_table.hpp"
#include "src/core/memory.hpp"

namespace sightlane::fog {

/// In the world's units. The call's third input is the cone.
inline float cone_range(const kernels::Call& viewers, std::size_t i) noexcept {
    return viewers.inputs[2][1][(viewers.singles >> 2 & 1) != 0 ? 0 : i];
}

class PatchCache {
public:
    explicit PatchCache(const Allocator& allocator) noexcept
        : walls_(allocator), block_changed_at_(allocator), viewers_(allocator), rooms_(allocator),
          patches_(allocator) {}

    /// Starts an update. Without memory the result holds no viewer, and all are lit afresh.
    [[nodiscard]] kernels::FogCache prepare(const kernels::TileMap& map,
                                            const kernels::Call& viewers) noexcept;

private:
    [[nodiscard]] bool note_changed_walls(const kernels::TileMap& map) noexcept;
    [[nodiscard]] bool make_rooms(const kernels::GroundFrame& frame, const kernels::Call& viewers,
                                  std::size_t count) noexcept;
    void forget_viewers() noexcept { known_ = used_words_ = 0; }

    std::uint64_t now_ = 0, walls_changed_at_ = 0;
    std::uint32_t width_ = 0, height_ = 0;
    float cell_size_ = 0;
    Storage<std::uint32_t> walls_; ///< As they were at the last update, in strips of 32 columns.
    Storage<std::uint64_t> block_changed_at_;

    std::size_t known_ = 0; ///< The viewers that have an entry in the next two.
    Storage<kernels::CachedViewer> viewers_;
    Storage<kernels::PatchRoom> rooms_;
    std::size_t used_words_ = 0,
                needed_words_ = 0; ///< Of the patches: handed out, and asked for by the last update.
    Storage<std::uint32_t> patches_;
};

} // namespace sightlane::fog
