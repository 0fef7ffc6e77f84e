// The walls as they were at the fog's last update, which `visible_at` needs for faces and for radii.
#pragma once

#include "src/core/memory.hpp"
#include "src/walls/tiles/tiles.hpp"

namespace sightlane::fog {

class WallCopy {
public:
    explicit WallCopy(const Allocator& allocator) noexcept : words_(allocator) {}

    /// Keeps the copy, whether or not there is memory.
    [[nodiscard]] bool make_room(const GroundGrid& grid) noexcept;

    /// For a level that is not empty and has room. It takes a pass over the grid only for another level, or
    /// after more edits than the level remembers.
    void catch_up(const walls::TileLevel& level) noexcept;

    /// As `FogResult::walls` describes.
    [[nodiscard]] const std::uint32_t* data() const noexcept { return words_.data(); }

private:
    Storage<std::uint32_t> words_;
    std::size_t size_ = 0, edition_ = 0;
    std::uint64_t edit_count_ = 0;
};

} // namespace sightlane::fog
