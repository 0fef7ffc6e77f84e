// Gives each placed shape its frame and its bounds, with a shape in each lane.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/walls/shapes/crossings.hpp"

namespace sightlane::kernels {
namespace {

/// Where a shape's own axes point in the world.
template <int D>
struct Axes {
    Vec<D> along[std::size_t{D}];
};

SIGHTLANE_INLINE Axes<2> axes_of(Vec<2> forward) {
    Vec<2> x = forward / largest_magnitude(forward);
    x = x / norm(x);
    return {x, perpendicular(x)};
}

SIGHTLANE_INLINE Axes<3> axes_of(Vec<4> rotation) {
    Vec<4> q = rotation / largest_magnitude(rotation);
    Vec<4> twice = q * (2.0F / dot(q, q));
    const auto straight = [&](int j, int k) { return 1.0F - (q[j] * twice[j] + q[k] * twice[k]); };
    const auto ahead = [&](int i, int j, int k) { return q[i] * twice[j] + q[k] * twice[3]; };
    const auto behind = [&](int i, int j, int k) { return q[i] * twice[j] - q[k] * twice[3]; };
    return {{{straight(1, 2), ahead(0, 1, 2), behind(0, 2, 1)},
             {behind(0, 1, 2), straight(0, 2), ahead(1, 2, 0)},
             {ahead(0, 2, 1), behind(1, 2, 0), straight(0, 1)}}};
}

template <int D>
SIGHTLANE_INLINE void place_vector(const PlaceCall& call, std::size_t first, const std::uint32_t* kinds) {
    const std::size_t count = lanes_left(first, call.placements.count);
    const auto kind_row = [&](int row) {
        return look_up_four(reinterpret_cast<const char*>(call.kinds) + 16 * row, kinds,
                            sizeof(ShapeKind) / sizeof(float));
    };
    Vec<4> unit = kind_row(0), centre = kind_row(1), half = kind_row(2);
    const Float rounding = unit[3], density = centre[3];
    const Int kind_tag = as_bits(half[3]);

    Vec<D> position = load_part<Vec<D>>(call.placements, 0, first, count);
    Axes<D> axes = axes_of(load_part<Vec<D == 2 ? 2 : 4>>(call.placements, 1, first, count));
    Vec<D> scale = load_part<Vec<D>>(call.placements, 2, first, count);
    Vec<D> size = each<D>([&](int k) { return scale[k] * unit[k]; });
    const auto in_world = [&](int c) { return each<D>([&](int k) { return axes.along[k][c] * size[k]; }); };

    const auto sum_over_axes = [&](auto term) {
        return fold<D>(term(0), [&](Float sum, int k) { return sum + term(k); });
    };
    Vec<D> flat =
        each<D>([&](int c) { return sum_over_axes([&](int k) { return abs(in_world(c)[k]) * half[k]; }); });
    const Float distance = largest_magnitude(position);
    const Float least_size =
        fold<D>(abs(size[0]), [&](Float least, int k) { return min(abs(size[k]), least); });
    const Float margin = 0x1p-8F + min((distance + largest_magnitude(flat)) * 0x1p-22F / least_size, 0x1p40F);
    Vec<D> reach = each<D>([&](int c) { return flat[c] + norm(in_world(c)) * rounding * (1.0F + margin); });
    Vec<D> offset =
        each<D>([&](int c) { return sum_over_axes([&](int k) { return in_world(c)[k] * centre[k]; }); });
    const Float extent = largest_magnitude(reach);
    const Float pad = extent * 0x1p-13F + (distance + largest_magnitude(offset)) * 0x1p-18F;

    const auto write = [&](auto* records, std::size_t row, Vec<4> values) {
        store_apart([&](std::size_t k) { return reinterpret_cast<char*>(records + first + k) + 16 * row; },
                    values);
    };
    for_each_column<D>([&](std::size_t k) {
        write(call.shapes, k, row_of(axes.along[k] * (1.0F / size.axes[k]), position.axes[k]));
    });
    write(call.shapes, 3,
          {half[1], select(rounding > 0.0F, margin, extent), density, as_float(kind_tag & shape_index_mask)});

    const auto side = [&](float sign) {
        return each<D>([&](int c) {
            return clamp(position[c] + (offset[c] + (reach[c] + pad) * sign), -largest_float, largest_float);
        });
    };
    const Int tag = (kind_tag & ~shape_index_mask) | (lane_indices() + static_cast<std::uint32_t>(first)) |
                    only_in(!is_finite(position), left_out_tag);
    write(call.bounds, 0, row_of(side(-1.0F), as_float(tag)));
    write(call.bounds, 1, row_of(side(1.0F), 0.0F));
}

template <int D>
SIGHTLANE_LOOP void place_shapes(const PlaceCall& call) {
    for (std::size_t first = 0, count = call.placements.count; first < count; first += lane_count) {
        std::uint32_t kinds[lane_count];
        for (std::size_t k = 0; k < lane_count; ++k) {
            const auto i = static_cast<std::uint32_t>(lesser(first + k, count - 1));
            kinds[k] = call.kind != nullptr ? call.kind[i] : call.first_kind + i * call.kind_step;
        }
        place_vector<D>(call, first, kinds);
    }
}

} // namespace
} // namespace sightlane::kernels
