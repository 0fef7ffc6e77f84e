#include "src/walls/shapes/shape_checks.hpp"

#include "kernels/math/scalars.hpp"
#include "src/core/checks.hpp"
#include "src/walls/cast/built_in.hpp"

namespace sightlane::walls {
namespace {

constexpr float most_stretch = 16;

bool is_shape_size(float size) noexcept { return size >= min_shape_size && size <= max_shape_size; }

template <int D>
Status check_kind(const Shape<D>& kind, std::size_t i, std::optional<UpAxis>& up) noexcept {
    if (!(kind.sight_depth >= 0))
        return refuse(Status::invalid_argument,
                      "kinds holds a sight_depth that is negative or NaN; give 0 for a solid shape", i);
    switch (kind.form) {
    case ShapeForm::sphere:
    case ShapeForm::capsule:
        if (!is_shape_size(kind.radius))
            return refuse(
                Status::invalid_argument,
                "kinds holds a radius that is not from min_shape_size to max_shape_size; give one in "
                "that range",
                i);
        if (kind.form == ShapeForm::capsule &&
            !(kind.height >= 2 * kind.radius && is_shape_size(kind.height)))
            return refuse(
                Status::invalid_argument,
                "kinds holds a capsule whose height is not from two radii to max_shape_size; measure "
                "it from tip to tip",
                i);
        return Status::ok;
    case ShapeForm::box:
        for (const float* side : components_of(kind.size, {}, true).arrays)
            if (!is_shape_size(*side))
                return refuse(Status::invalid_argument,
                              "kinds holds a box with a side that is not from min_shape_size to "
                              "max_shape_size; give a flat one some thickness",
                              i);
        return Status::ok;
    case ShapeForm::instance:
        if (kind.walls == nullptr)
            return refuse(Status::invalid_argument,
                          "kinds holds an instance with no walls; point it at a mesh, or in 2D at segments",
                          i);
        if (kind.sight_depth != 0)
            return refuse(Status::invalid_argument,
                          "kinds holds an instance with a sight_depth, but it has no inside; make smoke of "
                          "spheres, capsules or boxes",
                          i);
        if (const BuiltIn* walls = built_in_at(&walls_of(kind)); walls != nullptr && walls->up_axis()) {
            if (up && up != walls->up_axis())
                return refuse(Status::invalid_argument,
                              "kinds holds meshes with different up axes; give each the world's UpAxis", i);
            up = walls->up_axis();
        }
        return Status::ok;
    }
    return refuse(Status::invalid_argument,
                  "kinds holds a form that is not a ShapeForm; make it with one of Shape's functions", i);
}

/// The least and the greatest magnitude among a vector's components, as bits. Those of a NaN or an infinity
/// are above any number's.
struct Magnitudes {
    std::uint32_t least = ~0U, most = 0;

    template <int N>
    Magnitudes(const Components<float, N>& vectors, std::size_t i) noexcept {
        for (const float* array : vectors.arrays) {
            const std::uint32_t bits =
                __builtin_bit_cast(std::uint32_t, array[vectors.single ? 0 : i]) & 0x7fffffffU;
            least = kernels::lesser(bits, least);
            most = kernels::greater(bits, most);
        }
    }

    [[nodiscard]] float smallest() const noexcept { return __builtin_bit_cast(float, least); }
    [[nodiscard]] float largest() const noexcept { return __builtin_bit_cast(float, most); }
    [[nodiscard]] bool are_finite() const noexcept { return most < 0x7f800000U; }
};

/// The first shape for which `is_bad`, and whose position is finite. An input that is one value is good or
/// bad for all of them.
template <int D>
std::size_t first_bad(const VecIn<D>& position, std::size_t count, bool single, auto is_bad) noexcept {
    if (count == 0 || (single && !is_bad(std::size_t{0})))
        return no_index;
    for (std::size_t i = 0; i < count; ++i)
        if (SIGHTLANE_RARELY(is_bad(i)) && Magnitudes(components_of(position), i).are_finite())
            return i;
    return no_index;
}

template <int D>
Status check_placed(std::span<const Shape<D>> kinds, const Placements<D>& placed,
                    const CheckedShapes& checked) noexcept {
    const std::size_t count = checked.count;
    const auto kind_of = [&](std::size_t i) { return checked.kind_each ? i : placed.kind[i]; };
    for (std::size_t i = 0; i < (placed.kind.is_single() ? std::min<std::size_t>(count, 1) : count); ++i)
        if (kind_of(i) >= kinds.size())
            return refuse(Status::invalid_argument,
                          "placements.kind is past the end of kinds; count them from 0", i);

    const auto turn = components_of(turn_of(placed));
    const auto has_no_direction = [&](std::size_t i) {
        const Magnitudes parts(turn, i);
        return !parts.are_finite() || parts.largest() < 0x1p-126F;
    };
    if (const std::size_t bad = first_bad(placed.position, count, turn.single, has_no_direction);
        bad != no_index)
        return D == 2 ? refuse(Status::invalid_argument,
                               "placements.forward is zero or not finite; give (1, 0) to a shape that is not "
                               "turned",
                               bad)
                      : refuse(Status::invalid_argument,
                               "placements.rotation is zero or not finite; give (0, 0, 0, 1) to a shape that "
                               "is not turned",
                               bad);

    const auto scale = components_of<D>(placed.scale);
    const auto is_out_of_range = [&](std::size_t i) {
        const Magnitudes parts(scale, i);
        return !(parts.smallest() >= min_shape_scale && parts.largest() <= max_shape_scale);
    };
    if (const std::size_t bad = first_bad(placed.position, count, scale.single, is_out_of_range);
        bad != no_index)
        return refuse(
            Status::invalid_argument,
            "placements.scale is not from min_shape_scale to max_shape_scale; to leave a shape out, "
            "give it a NaN position",
            bad);
    const auto is_stretched = [&](std::size_t i) {
        const Magnitudes parts(scale, i);
        return parts.largest() > parts.smallest() * most_stretch;
    };
    const auto is_stretched_round = [&](std::size_t i) {
        return is_stretched(i) && kinds[kind_of(i)].form < ShapeForm::box;
    };
    if (count != 0 && (!scale.single || is_stretched(0)))
        if (const std::size_t bad = first_bad(placed.position, count, false, is_stretched_round);
            bad != no_index)
            return refuse(
                Status::invalid_argument,
                "placements.scale stretches a round shape to more than 16 to 1; use a capsule for a "
                "long one, or a box for a flat one",
                bad);
    return Status::ok;
}

} // namespace

template <int D>
Status check_shapes(std::span<const Shape<D>> kinds, const Placements<D>& placements,
                    CheckedShapes& checked) noexcept {
    const VecIn<D>& scale = placements.scale;
    checked.kind_each = !placements.kind.is_given() && kinds.size() != 1;
    checked.count = count_of(placements.kind, placements.position, turn_of(placements), scale);
    if (checked.kind_each && placements.position.is_single() && turn_of(placements).is_single() &&
        scale.is_single())
        checked.count = kinds.size();
    if (kinds.size() > ShapeOccluder<D>::max_size || checked.count > ShapeOccluder<D>::max_size)
        return refuse(
            Status::invalid_argument,
            "kinds or placements holds more than max_size shapes; share them among several occluders");
    if (!kinds.empty() && kinds.data() == nullptr)
        return refuse(Status::invalid_argument, "kinds is null but has a length; point it at the array");
    if (checked.kind_each && checked.count != kinds.size() && checked.count != 0)
        return refuse(
            Status::size_mismatch,
            "placements.kind was never set, and there is not one of kinds for each shape; say which "
            "kind each has");
    Status status = check_inputs<"placements.kind", "placements.position", "placements.scale">(
        checked.count, placements.kind, placements.position, scale);
    if (status == Status::ok)
        status = D == 2 ? check_inputs<"placements.forward">(checked.count, turn_of(placements))
                        : check_inputs<"placements.rotation">(checked.count, turn_of(placements));
    for (std::size_t i = 0; i < kinds.size() && status == Status::ok; ++i)
        status = check_kind(kinds[i], i, checked.up);
    return status == Status::ok ? check_placed(kinds, placements, checked) : status;
}

template Status check_shapes(std::span<const Shape2>, const Placements2&, CheckedShapes&) noexcept;
template Status check_shapes(std::span<const Shape3>, const Placements3&, CheckedShapes&) noexcept;

} // namespace sightlane::walls
