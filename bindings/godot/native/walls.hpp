// All the walls of a `SightWalls`, and the queries on them.
#pragma once

#include "arguments.hpp"

#include <memory>

namespace addon {

/// With the fixed walls and the parts, tiles and terrain then fill a list of occluders.
constexpr std::size_t most_grids = 3;

template <int D>
class Walls {
public:
    [[nodiscard]] sl::Occluders<D> occluders() const;
    [[nodiscard]] const sl::TileOccluder& first_tiles() const { return tiles_[0]; }

    void set_tiles(Arguments& in);
    void set_tile(Arguments& in);
    void set_terrain(Arguments& in);
    void set_fixed(Arguments& in);

    /// A part is a shape that follows a node. Its source is the node that it was read from, such as a body.
    void add_part(Arguments& in);
    void remove_source(Arguments& in);
    void move_parts(Arguments& in);

    void line_of_sight(Arguments& in);
    void clarity(Arguments& in);
    void cast_rays(Arguments& in);
    void outline(Arguments& in);

private:
    using Fixed = typename sl::Shape<D>::Walls;

    struct Part {
        ObjectId source, node;
        Switch kind;
        std::shared_ptr<const Fixed> walls; ///< Of an instance. It keeps them alive.
        sl::Shape<D> shape;
        Transform<D> placed_at; ///< In `shapes_`. Its origin is NaN while it is off.
    };

    /// Calls `use(occluder, its source)` for those that are not empty. The parts come last, and have none.
    void for_each_occluder(auto use) const;
    void place(std::vector<Part> parts);

    sl::TileOccluder tiles_[most_grids];
    sl::TerrainOccluder terrain_[most_grids];
    ObjectId grid_source_[most_grids] = {};
    std::shared_ptr<const Fixed> fixed_;
    std::vector<Part> parts_;
    std::vector<Part> placed_; ///< As `shapes_` has them, until the next move.
    bool parts_changed_ = false;
    sl::ShapeOccluder<D> shapes_;
    sl::ViewOutline<D> outline_;
};

/// The next argument, which is the core of a `SightWalls`. A null one is no walls.
template <int D>
const Walls<D>& walls_from(Arguments& in);

} // namespace addon
