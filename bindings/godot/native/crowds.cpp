#include "crowds.hpp"

namespace addon {

template <int D>
void Crowds<D>::dot(Arguments& in) {
    const Vectors<D> a = in.vectors<D>("a"), b = in.vectors<D>("b");
    std::vector<float> products(count_of(a, b));
    check(sl::dot(a, b, products));
    in.write(products);
}

template <int D>
void Crowds<D>::normalize(Arguments& in) {
    const Vectors<D> v = in.vectors<D>("vectors");
    sl::VecBuffer<D> units(count_of(v));
    check(sl::normalize(v, units));
    in.write(units);
}

template <int D>
void Crowds<D>::in_cone(Arguments& in) {
    const Vectors<D> eye = in.vectors<D>("eye"), forward = in.vectors<D>("forward"),
                     target = in.vectors<D>("target");
    const Cones cone = in.cones();
    sl::MaskBuffer seen(count_of(eye, forward, cone, target));
    check(sl::in_cone(eye, forward, cone, target, seen));
    in.write_mask(seen);
}

template <int D>
void Crowds<D>::move_towards(Arguments& in) {
    const Vectors<D> from = in.vectors<D>("from"), to = in.vectors<D>("to");
    const sl::FloatIn max_step = in.reals("max_step");
    sl::VecBuffer<D> moved(count_of(from, to, max_step));
    check(sl::move_towards(from, to, max_step, moved));
    in.write(moved);
}

template <int D>
void Crowds<D>::perceive(Arguments& in) {
    const Walls<D>& walls = walls_from<D>(in);
    const Vectors<D> eye = in.vectors<D>("eye"), forward = in.vectors<D>("forward");
    const bool same_crowd = in.flag("same_crowd");
    const Vectors<D> target = same_crowd ? Vectors<D>(eye.in()) : in.vectors<D>("target");
    if (same_crowd)
        in.object("target");
    const Cones cone = in.cones();
    const sl::Self self = same_crowd ? sl::Self(sl::same_index) : sl::Self();
    const sl::Observers<D> observers{.eye = eye.in(),
                                     .forward = forward.in(),
                                     .cone = cone.in(),
                                     .self = self,
                                     .sees_layers = in.layers("sight_mask"),
                                     .occluders = walls.occluders()};
    const sl::Targets<D> targets{target.in(), in.layers("sight_layer"), in.reals("target_radius")};
    // A mistake in a script should be an error, long before it is out of memory.
    check(perception_.update(observers, targets,
                             {.nearest = in.index("nearest"), .max_pairs = std::size_t{1} << 26}));

    const std::span<std::uint32_t> starts = in.result<std::uint32_t>(perception_.observer_count() + 1);
    const std::span<std::uint32_t> seen = in.result<std::uint32_t>(perception_.pair_count());
    starts[0] = 0;
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
        const std::span<const std::uint32_t> row = perception_.targets_of(i);
        std::ranges::copy(row, seen.begin() + starts[i]);
        starts[i + 1] = starts[i] + static_cast<std::uint32_t>(row.size());
    }
}

template <int D>
void Crowds<D>::light_fog(Arguments& in) {
    const sl::TileOccluder& tiles = walls_from<2>(in).first_tiles();
    if (tiles.grid().width == 0 || tiles.grid().height == 0)
        throw Refusal("walls has no tiles, and fog is by the tile; call set_tiles, or give the world a "
                      "square TileMapLayer that is not turned");
    const Vectors<2> eye = in.vectors<2>("eye"), forward = in.vectors<2>("forward");
    check(fog_.update(tiles, eye, forward, in.cones()));
    const sl::GroundGrid grid = fog_.grid();
    const float layout[] = {static_cast<float>(grid.width), static_cast<float>(grid.height), grid.cell_size,
                            grid.origin.x, grid.origin.y};
    in.write(layout);
    in.write_mask(fog_.visible(), 255);
}

template <int D>
void Crowds<D>::visible_at(Arguments& in) {
    const Vectors<2> position = in.vectors<2>("position");
    const sl::FloatIn radius = in.reals("radius");
    sl::MaskBuffer visible(count_of(position, radius));
    check(fog_.visible_at(position, radius, visible));
    in.write_mask(visible);
}

template class Crowds<2>;
template class Crowds<3>;

} // namespace addon
