// Things that move and hide: bodies, vehicles, props, streamed chunks and smoke.
#pragma once

#include <sightlane/mesh.hpp>
#include <sightlane/segments.hpp>

#include <concepts>

namespace sightlane {

/// The least and the most that a radius, a height or a box's side may be.
inline constexpr float min_shape_size = 1e-6F;
inline constexpr float max_shape_size = 1e9F;

/// The least and the most that a scale may be along an axis, either way.
inline constexpr float min_shape_scale = 1e-6F;
inline constexpr float max_shape_scale = 1e6F;

enum class ShapeForm {
    sphere, ///< In 2D, a circle.
    capsule,
    box,
    instance, ///< A placed copy of a `MeshOccluder`, or in 2D of a `SegmentOccluder`.
};

/// A kind of shape, centred on its own origin. Any number of placed shapes may share one. Make it with one of
/// the functions; `ShapeOccluder::set` checks it.
template <int D>
struct Shape {
    using Walls = std::conditional_t<D == 2, SegmentOccluder, MeshOccluder>;

    ShapeForm form = ShapeForm::sphere;
    float radius = 0; ///< Of a sphere or a capsule.
    float height = 0; ///< Of a capsule, which lies along its own y: from tip to tip, so at least two radii.
    Vec<D> size = {}; ///< Of a box: its whole sides.
    /// Above 0 it makes the shape smoke, in which sight fades to nothing over this many units of the world.
    /// An instance has no inside, and cannot be smoke.
    float sight_depth = 0;
    const Walls* walls = nullptr; ///< Of an instance.

    [[nodiscard]] static constexpr Shape circle(float radius) noexcept requires(D == 2) {
        return {.radius = radius};
    }
    [[nodiscard]] static constexpr Shape sphere(float radius) noexcept requires(D == 3) {
        return {.radius = radius};
    }
    [[nodiscard]] static constexpr Shape capsule(float radius, float height) noexcept {
        return {.form = ShapeForm::capsule, .radius = radius, .height = height};
    }
    [[nodiscard]] static constexpr Shape box(Vec<D> size) noexcept {
        return {.form = ShapeForm::box, .size = size};
    }

    /// An instance points at its walls, which must stay where they are while it is placed. It follows their
    /// `set_enabled`. After their `set`, set the shapes again.
    [[nodiscard]] static constexpr Shape segments(const Walls& walls) noexcept requires(D == 2) {
        return {.form = ShapeForm::instance, .walls = &walls};
    }
    [[nodiscard]] static constexpr Shape mesh(const Walls& walls) noexcept requires(D == 3) {
        return {.form = ShapeForm::instance, .walls = &walls};
    }
    static Shape segments(const Walls&& temporary) = delete;
    static Shape mesh(const Walls&& temporary) = delete;

    /// The same shape as smoke.
    [[nodiscard]] constexpr Shape with_sight_depth(float depth) const noexcept {
        Shape smoke = *this;
        smoke.sight_depth = depth;
        return smoke;
    }
};

/// A scale along each of a shape's own axes, or one for all of them. Either is one value or many.
template <int D>
class ScaleIn : public VecIn<D> {
public:
    using VecIn<D>::VecIn;
    ScaleIn(const VecIn<D>& by_axis) noexcept : VecIn<D>(by_axis) {}

    // Clang lets the template below hide the inherited constructor for arrays, whatever its constraint.
    template <std::convertible_to<VecView<D>> Source>
    ScaleIn(Source&& by_axis) noexcept : VecIn<D>(std::forward<Source>(by_axis)) {}

    template <class Source>
    requires std::is_convertible_v<Source, FloatIn> ScaleIn(Source&& uniform)
    noexcept : VecIn<D>(on_every_axis(std::forward<Source>(uniform))) {}

private:
    static VecIn<D> on_every_axis(const FloatIn& scale) noexcept {
        const float* const array = scale.is_single() ? &scale.value() : scale.view().data();
        const float* const arrays[] = {array, array, array};
        return scale.is_single() ? VecIn<D>(VecView<D>(arrays, 1)[0])
                                 : VecIn<D>(VecView<D>(arrays, scale.view().size()));
    }
};

/// Where the shapes are. Each member is one value or many. The arrays give the count; if there is none, there
/// is one shape. A shape is scaled, then turned, then moved.
template <int D>
struct Placements;

template <>
struct Placements<2> {
    /// An index into `kinds`. Unset, a lone kind serves every shape, and otherwise shape `i` has kind `i`.
    Uint32In kind = Uint32In::unset();
    /// The centre, or the origin of an instance's walls. A shape whose position is not finite is left out,
    /// and its rotation and scale are not read.
    Vec2In position = Vec2{};
    /// Where the shape's own x points. It has any length but zero.
    Vec2In forward = Vec2{1.0F, 0.0F};
    /// A negative scale mirrors. A circle, a sphere or a capsule may be stretched to at most 16 to 1.
    ScaleIn<2> scale = 1.0F;
};

template <>
struct Placements<3> {
    Uint32In kind = Uint32In::unset(); ///< As in 2D.
    Vec3In position = Vec3{};          ///< As in 2D.
    /// A quaternion of any length but zero.
    QuatIn rotation = Quat{0.0F, 0.0F, 0.0F, 1.0F};
    ScaleIn<3> scale = 1.0F; ///< As in 2D.
};

/// Placed shapes, cheap enough to set again in every frame.
///
/// A solid sphere, capsule or box blocks a ray that touches it, unless it holds one of the ray's ends. So
/// agents hide each other and never themselves.
///  - A sphere or a capsule also holds what is within 1/256 of its radius outside it, as feet at its tip.
///  - A box holds only what is deeper than 1/1024 of its half size. An end that is less deep is on a face,
///    and is seen from that side alone, so a box floor hides the feet on it from below. A ray that grazes a
///    box in passing is blocked, so boxes that touch leave no gap.
///  - Far from the origin, both margins grow by a few float steps.
///  - The rays to a target with a radius ignore only the shapes that hold the eye or the target's centre.
///
/// An instance blocks as its walls would if they stood there, and is watertight in itself. The up axis of its
/// mesh is the world's, however the instance is turned. It has no inside, so give a box to what is itself a
/// target.
///
/// Smoke counts wherever a ray is inside it, at its ends too. The ray's clarity is
/// `max(0, 1 - sum(length inside / sight_depth))`, and at 0 it is blocked. Each term is rounded to 2^-24, so
/// the order of the shapes does not matter.
///
/// The answer is symmetric. It is exact for a ray that is moved by at most 2^-19 of the sum of the shape's
/// largest coordinate, its size and its distance from the nearer end, times a round shape's stretch.
///
/// It is moved but not copied. It holds about 170 bytes a shape and 65 a kind, and allocates only for more
/// shapes or kinds than before. A query never allocates, and takes up to 35 KB of stack, or 55 with
/// instances.
template <int D>
class ShapeOccluder {
public:
    static constexpr std::size_t max_size = std::size_t{1} << 20;

    ShapeOccluder() noexcept = default;
    explicit ShapeOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the shapes, in time that is in step with their count. It keeps no pointer to the arguments.
    /// Arrays of different lengths are `size_mismatch`. A kind, an index, a rotation or a scale that is out
    /// of its range, a null array, meshes with different up axes, or more than `max_size` shapes or kinds is
    /// `invalid_argument`. After any failure, `out_of_memory` too, the old shapes stay.
    Status set(std::span<const Shape<D>> kinds, const Placements<D>& placements) noexcept;

    /// For shapes that are all of one kind.
    template <std::same_as<Shape<D>> Kind>
    Status set(const Kind& kind, const Placements<D>& placements) noexcept {
        return set({&kind, 1}, placements);
    }

    /// How many shapes the last successful `set` was given.
    [[nodiscard]] std::size_t size() const noexcept;

    /// The result points at this object, and follows its later changes.
    operator Occluder<D>() const& noexcept;
    operator Occluder<D>() const&& = delete;

private:
    detail::Owner owner_;
};

extern template class ShapeOccluder<2>;
extern template class ShapeOccluder<3>;

using Shape2 = Shape<2>;
using Shape3 = Shape<3>;
using Placements2 = Placements<2>;
using Placements3 = Placements<3>;
using ShapeOccluder2 = ShapeOccluder<2>;
using ShapeOccluder3 = ShapeOccluder<3>;

} // namespace sightlane
