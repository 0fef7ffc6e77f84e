// The state of a `TileOccluder`.
#pragma once

#include "kernels/walls/tiles/tile_table.hpp"
#include "src/walls/cast/built_in.hpp"

#include <sightlane/tiles.hpp>

namespace sightlane {
namespace walls {

/// What has happened to a level, so that a copy of it can catch up without a pass over the grid.
struct TileHistory {
    static constexpr std::size_t kept_edits = 64;

    std::size_t edition = 0;      ///< From 1, and different for each `set` of any level.
    std::uint64_t edit_count = 0; ///< The calls of `set_tile`.
    struct Edit {
        std::uint32_t x, y;
    } edits[kept_edits] = {}; ///< The latest, by their number modulo `kept_edits`.
};

/// The tiles as bits, in the two layers that kernels/walls/tiles/tile_table.hpp describes.
class TileLevel final : public BuiltIn {
public:
    explicit TileLevel(const Allocator& allocator) noexcept : words_(allocator) {}

    /// Takes a checked grid. False, with nothing changed, if there is no memory for it.
    [[nodiscard]] bool set(const GroundGrid& grid, const std::uint8_t* solid) noexcept;

    void block(const kernels::Fans& fans, int dimension) const noexcept override;
    void block_around(const kernels::Fans& fans, const Bodies& bodies, int dimension) const noexcept override;
    void drop_buried(const kernels::Fans& fans, const Bodies& bodies, int dimension) const noexcept override;
    void cast(const kernels::Fans& rays, kernels::Hits& hits, int dimension) const noexcept override;
    [[nodiscard]] std::optional<UpAxis> up_axis() const noexcept override;
    [[nodiscard]] bool hides(const EyeAndBox& view, int dimension) const noexcept override;

    /// These two take a tile on the grid.
    void set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept;
    [[nodiscard]] bool solid(std::uint32_t x, std::uint32_t y) const noexcept;

    [[nodiscard]] const GroundGrid& grid() const noexcept { return grid_; }

    /// An empty level has no words, and must not reach a kernel.
    [[nodiscard]] bool empty() const noexcept { return grid_.width == 0 || grid_.height == 0; }
    [[nodiscard]] const kernels::TileMap& map() const noexcept { return map_; }
    [[nodiscard]] const TileHistory& history() const noexcept { return history_; }

private:
    GroundGrid grid_;
    kernels::TileMap map_ = {};
    Storage<std::uint32_t> words_;
    TileHistory history_;
};

} // namespace walls

struct TileAccess {
    /// Null, or empty, until a `set` succeeds.
    static const walls::TileLevel* level(const TileOccluder& tiles) noexcept {
        return detail::state_of<walls::TileLevel>(tiles.owner_);
    }
};

} // namespace sightlane
