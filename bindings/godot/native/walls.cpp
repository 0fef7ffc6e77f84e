#include "walls.hpp"

#include <cmath>
#include <cstring>

namespace addon {
namespace {

sl::GroundGrid grid_from(Arguments& in) {
    return {in.index("size.x"), in.index("size.y"), in.real("cell_size"), in.vector<2>("origin")};
}

template <int D>
sl::Vec<D> vector_of(const float* values) {
    const float* const components[] = {values, values + 1, values + D - 1};
    return sl::VecView<D>(components, 1)[0];
}

/// Godot takes shapes and scales of no size, and the library does not.
template <int D>
sl::Shape<D> shape_of(sl::ShapeForm form, sl::Vec3 size) {
    float sides[] = {size.x, size.y, size.z};
    for (float& side : sides)
        side = std::fmin(std::fmax(side, sl::min_shape_size), sl::max_shape_size / 2);
    return {form, sides[0], std::fmax(sides[1], 2 * sides[0]), vector_of<D>(sides)};
}

sl::Vec2 turn_of(const float (&axes)[2][2]) { return vector_of<2>(axes[0]); }

/// Of the four ways to the quaternion, it takes the one with the largest result. That has any length.
sl::Quat turn_of(const float (&axes)[3][3]) {
    const auto& [x, y, z] = axes;
    const sl::Quat ways[] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
                             {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                             {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                             {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    const float sizes[] = {ways[0].x, ways[1].y, ways[2].z, ways[3].w};
    return ways[std::ranges::max_element(sizes) - sizes];
}

float determinant(const float (&a)[2][2]) { return a[0][0] * a[1][1] - a[0][1] * a[1][0]; }
float determinant(const float (&a)[3][3]) {
    return a[0][0] * (a[1][1] * a[2][2] - a[1][2] * a[2][1]) -
           a[0][1] * (a[1][0] * a[2][2] - a[1][2] * a[2][0]) +
           a[0][2] * (a[1][0] * a[2][1] - a[1][1] * a[2][0]);
}

/// Leaves the axes a rotation, and returns their scale. A node that is scaled to nothing is left out.
template <int D>
sl::Vec<D> take_scale(Transform<D>& transform, bool is_round) {
    float scale[std::size_t{D}], largest = 0;
    for (int k = 0; k < D; ++k) {
        float squared = 0;
        for (const float part : transform.axes[k])
            squared += part * part;
        scale[k] = std::sqrt(squared);
        if (!(scale[k] >= sl::min_shape_scale && scale[k] <= sl::max_shape_scale))
            transform.origin.x = NAN;
        for (float& part : transform.axes[k])
            part /= scale[k];
        largest = std::fmax(largest, scale[k]);
    }
    for (float& one : scale)
        one = is_round ? std::fmax(one, largest / 16) : one;
    if (determinant(transform.axes) < 0) {
        scale[D - 1] = -scale[D - 1];
        for (float& part : transform.axes[D - 1])
            part = -part;
    }
    return vector_of<D>(scale);
}

} // namespace

template <int D>
void Walls<D>::for_each_occluder(auto use) const {
    for (std::size_t slot = 0; slot < most_grids; ++slot) {
        if (tiles_[slot].grid().width != 0)
            use(tiles_[slot], grid_source_[slot]);
        if constexpr (D == 3)
            if (terrain_[slot].grid().width != 0)
                use(terrain_[slot], grid_source_[slot]);
    }
    if (fixed_)
        use(*fixed_, ObjectId{0});
    if (!placed_.empty())
        use(shapes_, ObjectId{0});
}

template <int D>
sl::Occluders<D> Walls<D>::occluders() const {
    sl::Occluders<D> list;
    for_each_occluder([&](sl::Occluder<D> occluder, ObjectId /*source*/) { check(list.add(occluder)); });
    return list;
}

template <int D>
void Walls<D>::set_tiles(Arguments& in) {
    const std::uint32_t slot = in.index("slot", most_grids);
    const ObjectId source = in.object("source");
    const sl::GroundGrid grid = grid_from(in);
    check(tiles_[slot].set(grid, in.array<std::uint8_t>("solid")));
    grid_source_[slot] = source;
}

template <int D>
void Walls<D>::set_tile(Arguments& in) {
    const std::uint32_t x = in.index("cell.x"), y = in.index("cell.y");
    check(tiles_[0].set_tile(x, y, in.flag("solid")));
}

template <int D>
void Walls<D>::set_terrain(Arguments& in) {
    const std::uint32_t slot = in.index("slot", most_grids);
    const ObjectId source = in.object("source");
    const sl::GroundGrid grid = grid_from(in);
    check(terrain_[slot].set(grid, in.array<float>("heights"), sl::CellSplit::falling));
    grid_source_[slot] = source;
}

/// New walls each time, since an instance may still point at the old ones.
template <int D>
void Walls<D>::set_fixed(Arguments& in) {
    const auto corners = in.array<sl::Vec<D>>(D == 2 ? "ends" : "corners");
    auto walls = std::make_shared<Fixed>();
    if constexpr (D == 2) {
        if (corners.size() % 2 != 0)
            throw Refusal("ends has an odd size; give two points for each segment");
        sl::Vec2Buffer a, b;
        for (std::size_t i = 0; i < corners.size(); ++i)
            (i % 2 == 0 ? a : b).push_back(corners[i]);
        check(walls->set(a, b));
    } else {
        const sl::Vec3Buffer vertices = Arguments::split<3>(corners);
        check(walls->set_triangles(vertices));
    }
    fixed_ = corners.empty() ? nullptr : std::move(walls);
}

template <int D>
void Walls<D>::add_part(Arguments& in) {
    Part part{in.object("source"),
              in.object("node"),
              static_cast<Switch>(in.index("switch", 3)),
              walls_from<D>(in).fixed_,
              {},
              {}};
    const auto form = static_cast<sl::ShapeForm>(in.index("form", 4));
    part.shape =
        shape_of<D>(form, in.vector<3>("size")).with_sight_depth(std::fmax(in.real("sight_depth"), 0.0F));
    part.shape.walls = part.walls.get();
    if (form == sl::ShapeForm::instance && !part.walls)
        return;
    parts_.push_back(std::move(part));
    parts_changed_ = true;
}

template <int D>
void Walls<D>::remove_source(Arguments& in) {
    const ObjectId source = in.id("source");
    parts_changed_ |= std::erase_if(parts_, [&](const Part& part) { return part.source == source; }) != 0;
    for (std::size_t slot = 0; slot < most_grids; ++slot)
        if (grid_source_[slot] == source) {
            tiles_[slot] = {};
            terrain_[slot] = {};
            grid_source_[slot] = 0;
        }
}

template <int D>
void Walls<D>::move_parts(Arguments& in) {
    const std::uint32_t mask = in.bits("wall_mask");
    for (Part& part : parts_) {
        const Transform<D> now = engine::collides<D>(part.node, part.kind, part.source, mask)
                                     ? engine::global_transform<D>(part.node)
                                     : Transform<D>{{}, {NAN}};
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): by bits, so that a NaN equals itself.
        parts_changed_ |= std::memcmp(&now, &part.placed_at, sizeof now) != 0;
        part.placed_at = now;
    }
    if (parts_changed_)
        place(parts_);
    parts_changed_ = false;
}

template <int D>
void Walls<D>::place(std::vector<Part> parts) {
    std::vector<sl::Shape<D>> kinds(parts.size());
    sl::VecBuffer<D> position(parts.size()), scale(parts.size());
    sl::VecBuffer<D == 2 ? 2 : 4> turn(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Transform<D> transform = parts[i].placed_at;
        kinds[i] = parts[i].shape;
        scale.set(i, take_scale(transform, kinds[i].form < sl::ShapeForm::box));
        position.set(i, transform.origin);
        turn.set(i, turn_of(transform.axes));
    }
    check(shapes_.set(kinds, {sl::Uint32In::unset(), position, turn, scale}));
    placed_ = std::move(parts);
}

template <int D>
void Walls<D>::line_of_sight(Arguments& in) {
    const Vectors<D> eye = in.vectors<D>("eye"), target = in.vectors<D>("target");
    sl::MaskBuffer clear(count_of(eye, target));
    check(sl::line_of_sight(eye, target, occluders(), clear));
    in.write_mask(clear);
}

template <int D>
void Walls<D>::clarity(Arguments& in) {
    const Vectors<D> eye = in.vectors<D>("eye"), target = in.vectors<D>("target");
    std::vector<float> left(count_of(eye, target));
    check(sl::clarity(eye, target, occluders(), left));
    in.write(left);
}

template <int D>
void Walls<D>::cast_rays(Arguments& in) {
    const Vectors<D> from = in.vectors<D>("from"), to = in.vectors<D>("to");
    const std::size_t count = count_of(from, to);
    std::vector<float> fraction(count);
    sl::VecBuffer<D> normal(count), position(count);
    std::vector<std::uint32_t> occluder(count), element(count);
    check(sl::cast_rays(from, to, occluders(), fraction,
                        {.normal = normal, .occluder = occluder, .element = element}));
    check(sl::lerp(from, to, fraction, position));

    std::vector<ObjectId> sources, collider(count);
    for_each_occluder([&](sl::Occluder<D> /*occluder*/, ObjectId source) { sources.push_back(source); });
    for (std::size_t i = 0; i < count; ++i)
        if (occluder[i] != sl::no_index)
            collider[i] = !placed_.empty() && occluder[i] + 1 == sources.size() ? placed_[element[i]].source
                                                                                : sources[occluder[i]];
    in.write(fraction);
    in.write(position);
    in.write(normal);
    in.write(collider);
}

template <int D>
void Walls<D>::outline(Arguments& in) {
    const sl::Vec<D> eye = in.vector<D>("eye"), forward = in.vector<D>("forward");
    const Cones cone = in.cones();
    check(outline_.update(eye, forward, cone, occluders()));
    in.write(outline_.points_of(0));
}

template class Walls<2>;
template class Walls<3>;

} // namespace addon
