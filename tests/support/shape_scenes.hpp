// Placed shapes with rays to test on them. The drawn ones are put together from integers, so they have the
// same bits under any compiler flags.
#pragma once

#include "support/wall_scenes.hpp"

#include <sightlane/shapes.hpp>

#include <cstdlib>
#include <memory>

namespace support {

/// Vectors as the library reads them. Each axis has a block of its own, so that a sanitiser sees a read past
/// the end.
template <int N>
struct VectorArrays {
    std::array<std::vector<float>, std::size_t{N}> axes;

    void push_back(const Corner<N>& vector) {
        for (std::size_t c = 0; c < N; ++c)
            axes[c].push_back(vector[c]);
    }

    [[nodiscard]] sightlane::VecView<N> view() const {
        const float* arrays[std::size_t{N}];
        for (std::size_t c = 0; c < N; ++c)
            arrays[c] = axes[c].data();
        return sightlane::VecView<N>(arrays, axes[0].size());
    }
};

template <int D>
struct RayArrays {
    VectorArrays<D> from, to;

    explicit RayArrays(const std::vector<WallRay<D>>& rays) {
        for (const WallRay<D>& ray : rays) {
            from.push_back(ray.from);
            to.push_back(ray.to);
        }
    }
};

/// A forward vector in 2D, and a quaternion in 3D.
template <int D>
using Turn = Corner<2 * D - 2>;

template <int D>
constexpr Corner<D> on_every_axis(float value) {
    Corner<D> vector = {};
    vector.fill(value);
    return vector;
}

template <int D>
constexpr Turn<D> no_turn() {
    Turn<D> turn = {};
    turn[D == 2 ? 0 : 3] = 1;
    return turn;
}

template <int D>
sightlane::Vec<D> as_vec(const Corner<D>& corner) {
    if constexpr (D == 2)
        return {corner[0], corner[1]};
    else
        return {corner[0], corner[1], corner[2]};
}

template <int D>
struct Placed {
    std::uint32_t kind = 0;
    Corner<D> position = {};
    Turn<D> turn = no_turn<D>();
    Corner<D> scale = on_every_axis<D>(1);
};

template <int D>
struct PlacementArrays {
    std::vector<std::uint32_t> kind;
    VectorArrays<D> position, scale;
    VectorArrays<2 * D - 2> turn;

    explicit PlacementArrays(const std::vector<Placed<D>>& shapes) {
        for (const Placed<D>& shape : shapes) {
            kind.push_back(shape.kind);
            position.push_back(shape.position);
            turn.push_back(shape.turn);
            scale.push_back(shape.scale);
        }
    }

    [[nodiscard]] sightlane::Placements<D> view() const {
        return {kind, position.view(), turn.view(), sightlane::VecIn<D>(scale.view())};
    }
};

/// Copies of a scene share the occluders of its instances.
template <int D>
struct ShapeScene {
    std::vector<sightlane::Shape<D>> kinds;
    std::vector<std::vector<Wall<D>>> walls;                     ///< By kind. Only an instance has any.
    std::vector<std::shared_ptr<WallOccluder<D>>> wall_occluder; ///< By kind.
    std::vector<Placed<D>> shapes;
    std::vector<WallRay<D>> rays;
    sightlane::UpAxis up = sightlane::UpAxis::y;

    /// Returns the new kind's index.
    std::uint32_t add_kind(const sightlane::Shape<D>& kind) {
        kinds.push_back(kind);
        walls.emplace_back();
        wall_occluder.emplace_back();
        return static_cast<std::uint32_t>(kinds.size() - 1);
    }

    std::uint32_t add_kind(const std::vector<Wall<D>>& own_walls) {
        const auto occluder = std::make_shared<WallOccluder<D>>();
        if (set_walls<D>(*occluder, own_walls, up) != sightlane::Status::ok)
            std::abort();
        const std::uint32_t kind =
            add_kind({.form = sightlane::ShapeForm::instance, .walls = occluder.get()});
        walls.back() = own_walls;
        wall_occluder.back() = occluder;
        return kind;
    }
};

/// The scene must outlive the occluder's use, if it has instances.
template <int D>
sightlane::Status set_shapes(sightlane::ShapeOccluder<D>& occluder, const ShapeScene<D>& scene) {
    return occluder.set(scene.kinds, PlacementArrays<D>(scene.shapes).view());
}

enum class ShapeStyle {
    loose,    ///< Turned, mirrored and stretched, and often overlapping.
    lattice,  ///< Whole sizes at whole places, with quarter turns: shapes touch, and rays run along faces.
    distant,  ///< Loose, and 2,048 units from the origin, where a unit is 4,096 float steps.
    far_ends, ///< Loose, and each ray has one end at any distance that a float holds.
};

inline constexpr ShapeStyle shape_styles[] = {ShapeStyle::loose, ShapeStyle::lattice, ShapeStyle::distant,
                                              ShapeStyle::far_ends};

struct ShapeRecipe {
    ShapeStyle style = ShapeStyle::loose;
    int exponent = 0; ///< A shape is about a unit across, and a unit is 2^exponent. From -17 to 26.
    std::size_t shapes = 40, rays = 300; ///< At least one shape.
    bool smoke = false;                  ///< For half of the kinds that have an inside.
    bool instances = true;
    sightlane::UpAxis up = sightlane::UpAxis::y;
};

template <int D>
class ShapeDrawer {
public:
    ShapeDrawer(const ShapeRecipe& recipe, Random& random) : recipe_(recipe), random_(random) {
        for (std::size_t room = 2; room < recipe.shapes; room <<= D)
            spread_ *= 2;
    }

    ShapeScene<D> draw() {
        ShapeScene<D> scene;
        scene.up = recipe_.up;
        for (int i = 0; i < 6; ++i) {
            const sightlane::Shape<D> kind = draw_kind(i % 3);
            scene.add_kind(recipe_.smoke && i >= 3 ? kind.with_sight_depth(length(unit, 6 * unit)) : kind);
        }
        for (int i = 0; i < (recipe_.instances ? 2 : 0); ++i)
            scene.add_kind(draw_walls());
        for (std::size_t i = 0; i < recipe_.shapes; ++i)
            scene.shapes.push_back(draw_shape(static_cast<std::uint32_t>(scene.kinds.size())));
        while (scene.rays.size() < recipe_.rays)
            draw_fan(scene.rays);
        scene.rays.resize(recipe_.rays);
        return scene;
    }

private:
    using Whole = std::array<int, std::size_t{D}>;
    static constexpr int unit_bits = 12, unit = 1 << unit_bits;

    [[nodiscard]] bool lattice() const { return recipe_.style == ShapeStyle::lattice; }

    int whole(int low, int high) {
        const int step = lattice() ? unit / 2 : 1;
        return random_.between((low + (low > 0 ? step - 1 : 0)) / step, high / step) * step;
    }

    [[nodiscard]] float to_float(int value) const { return fixed_point(value, recipe_.exponent - unit_bits); }
    float length(int low, int high) { return to_float(whole(low, high)); }

    Whole near(Whole point, int reach) {
        for (int& value : point)
            value += whole(-reach, reach);
        return point;
    }

    [[nodiscard]] Corner<D> to_floats(const Whole& point, bool in_world = true) const {
        const int origin = in_world && recipe_.style == ShapeStyle::distant ? 1 << 23 : 0;
        Corner<D> corner;
        for (std::size_t c = 0; c < D; ++c)
            corner[c] = to_float(point[c] + (c == 1 ? -origin : origin));
        return corner;
    }

    sightlane::Shape<D> draw_kind(int form) {
        const int radius = whole(unit / 4, unit);
        if (form == 0)
            return {.radius = to_float(radius)};
        if (form == 1)
            return sightlane::Shape<D>::capsule(to_float(radius), length(2 * radius, 3 * unit));
        Corner<D> size;
        for (float& side : size)
            side = length(unit / 4, 2 * unit);
        return sightlane::Shape<D>::box(as_vec<D>(size));
    }

    /// They lie off their own origin.
    std::vector<Wall<D>> draw_walls() {
        const Whole middle = near({}, unit / 2);
        std::vector<Wall<D>> walls(D == 2 ? 3 : 10);
        for (Wall<D>& wall : walls)
            for (Corner<D>& corner : wall)
                corner = to_floats(near(middle, unit), false);
        return walls;
    }

    Placed<D> draw_shape(std::uint32_t kinds) {
        Placed<D> shape;
        shape.kind = random_.below(kinds);
        shape.position = to_floats(centres_.emplace_back(near({}, spread_)));
        if (lattice() || !random_.one_in(4)) {
            shape.turn = {};
            for (float& part : shape.turn)
                part = lattice() ? 0 : random_.symmetric(0);
            for (int i = 1; i < D; ++i)
                shape.turn[random_.below(2 * D - 2)] = random_.one_in(2) ? 0.5F : -0.5F;
        }
        if (random_.one_in(2))
            for (float& scale : shape.scale) {
                const int size = lattice() ? 64 << random_.below(2) : random_.between(10, 150);
                scale = fixed_point(random_.one_in(4) ? -size : size, -6);
            }
        return shape;
    }

    /// Rays in a row that share an eye. Some of their ends are inside shapes.
    void draw_fan(std::vector<WallRay<D>>& rays) {
        const auto by_a_shape = [&] {
            const Whole centre = centres_[random_.below(static_cast<std::uint32_t>(centres_.size()))];
            return near(centre, random_.one_in(4) ? unit / 2 : 3 * unit);
        };
        const Whole eye = by_a_shape(), aim = random_.one_in(2) ? by_a_shape() : eye;
        for (int left = random_.one_in(2) ? 1 : random_.between(2, 24); left > 0; --left) {
            WallRay<D> ray{to_floats(eye), to_floats(near(aim, 3 * unit))};
            if (recipe_.style == ShapeStyle::far_ends) {
                const int exponent = random_.one_in(4) ? 127 : random_.between(recipe_.exponent + 8, 127);
                for (float& value : ray.to)
                    value = random_.any_magnitude(exponent - 2, exponent);
            }
            rays.push_back(ray);
        }
    }

    const ShapeRecipe& recipe_;
    Random& random_;
    int spread_ = 2 * unit;
    std::vector<Whole> centres_;
};

template <int D>
ShapeScene<D> draw_shape_scene(const ShapeRecipe& recipe, Random& random) {
    return ShapeDrawer<D>(recipe, random).draw();
}

} // namespace support
