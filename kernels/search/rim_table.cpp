// The points on a target's rim as an eye sees it, with a pair in each lane.
#include "kernels/search/rim_table.hpp"

#include "kernels/formulas/view.hpp"
#include "kernels/search/gathered.hpp"

namespace sightlane::kernels {
namespace {

/// Unit vectors from a centre to its rim points, square to the line of sight.
template <int D>
struct RimDirections {
    Vec<D> to[std::size_t{D}];
};

SIGHTLANE_INLINE RimDirections<2> rim_directions(Vec<2> sight_line) {
    Vec<2> side = perpendicular(sight_line);
    return {{side, side * -1.0F}};
}

/// The top comes first, since it is the likeliest to show. Straight above or below the eye, `up` gives the
/// rim no sides, so an axis that lies across the line of sight stands in for it.
SIGHTLANE_INLINE RimDirections<3> rim_directions(Vec<3> sight_line, Vec<3> up) {
    Vec<3> across = cross(sight_line, up);
    Vec<3> spare = select(abs(sight_line[0]) < 0.5F, Vec<3>{1.0F, 0.0F, 0.0F}, Vec<3>{0.0F, 1.0F, 0.0F});
    Vec<3> side = unit(select(length_squared(across) > 0x1p-24F, across, cross(sight_line, spare)));
    return {{cross(side, sight_line), side, side * -1.0F}};
}

/// The range is left out, since the target is already known to reach into it. For the same reason the near
/// radius is measured to the target's surface. `d` leads to the centre, and `radius` is in its unit.
template <int D>
SIGHTLANE_INLINE Bool rim_point_in_view(const View<D>& view, const Scaled<D>& d, Float radius,
                                        Vec<D> direction) {
    const auto within = [&](Float reach) { return d.squared <= square(reach * d.per_unit + radius); };
    Vec<D> to_point = d.v + direction * radius;
    const Bool in_angle =
        within(view.sight.near_radius) | within_angle(view.sight, to_point, length_squared(to_point));
    if constexpr (D == 3)
        return within(view.near_radius) | (in_angle & touches_band(view.band, to_point, 0.0F));
    else
        return in_angle;
}

template <int D>
SIGHTLANE_LOOP void find_rim_points(const RimCall& call) {
    for (std::size_t i = 0; i < call.count; i += lane_count) {
        Guard guard = Guard::careful();
        const std::uint32_t* const observers = call.observer + i;
        Cone cone = unpack_cone(gathered<3>(call.cone, observers));
        Sight<D> sight =
            make_sight(guard, gathered<D>(call.eye, observers), gathered<D>(call.forward, observers), cone);
        Vec<D> centre = each<D>([&](int c) { return load(call.centre[c] + i); });
        const Float radius = load(call.radius + i);
        Scaled<D> d = measure(guard, centre - sight.eye);

        View<D> view;
        RimDirections<D> directions;
        if constexpr (D == 3) {
            Vec<3> up = gathered<3>(call.up, observers);
            Vec<3> usual_up{0.0F, call.z_is_up ? 0.0F : 1.0F, call.z_is_up ? 1.0F : 0.0F};
            view = make_view(guard, sight, cone, gathered<1>(call.vertical_fov_degrees, observers)[0], up);
            directions = rim_directions(
                direction_of(d), normalize(guard, select(is_nonzero(up) & is_finite(up), up, usual_up)));
        } else {
            view = make_view(guard, sight, cone, 0.0F, Vec<3>{0.0F, 0.0F, 0.0F});
            directions = rim_directions(direction_of(d));
        }

        SIGHTLANE_UNROLL(3)
        for (int k = 0; k < D; ++k) {
            Vec<D> point = centre + directions.to[k] * radius;
            SIGHTLANE_UNROLL(3)
            for (int c = 0; c < D; ++c)
                store(call.point[k][c] + i, point[c]);
            const Bool counts =
                is_finite(point) & rim_point_in_view(view, d, radius * d.per_unit, directions.to[k]);
            call.in_view[k][i / 64] |= std::uint64_t{to_bits(counts)} << i % 64;
        }
    }
}

} // namespace

SIGHTLANE_DEFINE_TABLE(RimKernels, rim_tables){
    .find_points = {find_rim_points<2>, find_rim_points<3>},
};

} // namespace sightlane::kernels
