// The rules of sightlane/shapes.hpp in doubles, by brute force. It shares nothing with the library.
//
// The stated accuracy lets a ray move a little. So each question is put to the shape grown by that much and
// to the shape shrunk by it, and where the two answers differ it is too close to call.
#pragma once

#include "support/oracle_maths.hpp"
#include "support/shape_scenes.hpp"
#include "support/wall_oracle.hpp"

#include <optional>

namespace support {

/// In 2D, z is 0.
template <std::size_t N>
table::Value as_value(const std::array<float, N>& corner) {
    return {corner[0], corner[1], N > 2 ? corner[N - 1] : 0.0F};
}

/// In rising order, so that the verdict of several shapes is their greatest.
enum class Blocks { no, too_close_to_call, yes };

/// The part of a ray that is inside a shape.
struct TrueChord {
    double enter, leave; ///< As fractions of the way from `from` to `to`.
    double length;       ///< It keeps its digits when an end is very far away, and the fractions may not.
};

template <int D>
class TrueShape {
public:
    using Value = table::Value;

    TrueShape(const ShapeScene<D>& scene, std::size_t index)
        : kind(scene.kinds[scene.shapes[index].kind]), up_(scene.up) {
        const Placed<D>& placed = scene.shapes[index];
        position_ = as_value(placed.position);
        for (std::size_t k = 0; k < D; ++k) {
            axes_[k] = turned({k == 0 ? 1.0 : 0.0, k == 1 ? 1.0 : 0.0, k == 2 ? 1.0 : 0.0}, placed.turn);
            scale_[k] = placed.scale[k];
            least_scale_ = std::min(least_scale_, std::abs(scale_[k]));
            most_scale_ = std::max(most_scale_, std::abs(scale_[k]));
        }
        half_[0] = std::abs(kind.size.x * scale_[0]) / 2;
        half_[1] = std::abs(kind.size.y * scale_[1]) / 2;
        if constexpr (D == 3)
            half_[2] = std::abs(kind.size.z * scale_[2]) / 2;
        if (kind.form == sightlane::ShapeForm::capsule)
            half_axis_ = kind.height / 2.0 - kind.radius;
        reach_ =
            is_round() ? (half_axis_ + kind.radius) * most_scale_ : norm(Value{half_[0], half_[1], half_[2]});
        for (const Wall<D>& wall : scene.walls[placed.kind])
            for (std::size_t k = 0; k < D; ++k) {
                corners.push_back(in_world(as_value(wall[k])));
                reach_ = std::max(reach_, norm(corners.back() - position_));
            }
    }

    [[nodiscard]] bool is_round() const { return kind.form < sightlane::ShapeForm::box; }
    [[nodiscard]] bool is_left_out() const { return !std::isfinite(norm(position_)); }

    /// Of a point that is given in the kind's own axes and units.
    [[nodiscard]] Value in_world(Value own) const {
        return position_ + axes_[0] * (own.x * scale_[0]) + axes_[1] * (own.y * scale_[1]) +
               axes_[2] * (own.z * scale_[2]);
    }

    /// How far the stated accuracy lets this ray move.
    [[nodiscard]] double accuracy(Value from, Value to) const {
        const double distance = std::min(norm(from - position_), norm(to - position_));
        return 0x1p-19 * (largest(position_) + 2 * reach_ + distance) *
               (is_round() ? most_scale_ / least_scale_ : 1);
    }

    /// Negative inside. For a stretched round shape it is too near 0, by at most the stretch. Not for an
    /// instance.
    [[nodiscard]] double distance_to_surface(Value point) const {
        if (is_round())
            return (from_axis(point) - kind.radius) * least_scale_;
        double outside = 0, inside = -std::numeric_limits<double>::infinity();
        for (std::size_t k = 0; k < D; ++k) {
            const double past = std::abs(inner(point - position_, axes_[k])) - half_[k];
            outside = std::hypot(outside, std::max(past, 0.0));
            inside = std::max(inside, past);
        }
        return outside > 0 ? outside : inside;
    }

    /// With the stated margins, and then with the shape grown by `growth`, or shrunk if that is negative.
    [[nodiscard]] bool holds(Value point, double growth = 0) const {
        return is_round() ? from_axis(point) <= kind.radius * (1 + 1.0 / 256) + growth / least_scale_
                          : kind.form == sightlane::ShapeForm::box && in_box(point, 1 - 1.0 / 1024, growth);
    }

    /// Not for an instance.
    [[nodiscard]] std::optional<TrueChord> chord(Value from, Value to, double growth = 0) const {
        const bool reversed = norm(to - position_) < norm(from - position_);
        const Value start = (reversed ? to : from) - position_, along = reversed ? from - to : to - from;
        const double length = norm(along);
        const Span inside = both({0, length}, is_round() ? in_capsule(own(start), own(unit(along)), growth)
                                                         : in_slabs(start, unit(along), growth));
        if (length == 0 || inside.low > inside.high)
            return std::nullopt;
        const double first = inside.low / length, last = inside.high / length;
        return TrueChord{reversed ? 1 - last : first, reversed ? 1 - first : last, inside.high - inside.low};
    }

    /// As a solid. An end on a box's face is too close to call.
    [[nodiscard]] Blocks blocks(const WallRay<D>& ray) const {
        const Value from = as_value(ray.from), to = as_value(ray.to);
        const double error = accuracy(from, to);
        if (is_left_out() || from == to || is_far_from(from, to, error))
            return Blocks::no;
        if (kind.form == sightlane::ShapeForm::instance)
            return walls_block(ray, error);
        // The margins grow by a few float steps.
        const double slack = error + 0x1p-19 * (largest(position_) + reach_);
        if (!chord(from, to, error) || holds(from, -slack) || holds(to, -slack))
            return Blocks::no;
        const auto may_spare = [&](Value end) {
            return is_round() ? holds(end, slack) : in_box(end, 1 + 1.0 / 1024, slack);
        };
        return may_spare(from) || may_spare(to) || !chord(from, to, -error) ? Blocks::too_close_to_call
                                                                            : Blocks::yes;
    }

    sightlane::Shape<D> kind;
    std::vector<Value> corners; ///< Of an instance's walls in the world, D for each.

private:
    struct Span {
        double low, high;
    };
    static constexpr Span everywhere = {-1e300, 1e300}, nowhere = {1e300, -1e300};

    static Span both(Span a, Span b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

    static Value turned(Value v, const Turn<D>& turn) {
        if constexpr (D == 2) {
            const Value x = unit(as_value(turn));
            return x * v.x + Value{-x.y, x.x, 0} * v.y;
        } else {
            const Value axis{turn[0], turn[1], turn[2]};
            const double w = turn[3];
            return v + outer(axis, outer(axis, v) + v * w) * (2 / (inner(axis, axis) + w * w));
        }
    }

    [[nodiscard]] Value own(Value v) const {
        return {inner(v, axes_[0]) / scale_[0], inner(v, axes_[1]) / scale_[1],
                inner(v, axes_[2]) / scale_[2]};
    }

    [[nodiscard]] double from_axis(Value point) const {
        const Value p = own(point - position_);
        return norm(p - Value{0, std::clamp(p.y, -half_axis_, half_axis_), 0});
    }

    [[nodiscard]] bool in_box(Value point, double share, double growth) const {
        for (std::size_t k = 0; k < D; ++k)
            if (std::abs(inner(point - position_, axes_[k])) >= half_[k] * share + growth)
                return false;
        return true;
    }

    /// Only a shortcut. The last term is more than a mesh's lift.
    [[nodiscard]] bool is_far_from(Value from, Value to, double error) const {
        const Value start = (norm(to - position_) < norm(from - position_) ? to : from) - position_;
        return norm(outer(start, unit(to - from))) > 2 * reach_ + 20 * error + 0x1p-12 * norm(to - from);
    }

    static Span in_slab(double start, double heading, double half) {
        if (half < 0 || heading == 0)
            return std::abs(start) <= half ? everywhere : nowhere;
        const double a = (-half - start) / heading, b = (half - start) / heading;
        return {std::min(a, b), std::max(a, b)};
    }

    static Span in_ball(Value start, Value heading, double radius) {
        const double a = inner(heading, heading), b = inner(start, heading);
        if (radius < 0 || a == 0)
            return norm(start) <= radius ? everywhere : nowhere;
        const Value moment = outer(start, heading);
        const double square = a * radius * radius - inner(moment, moment);
        return square < 0 ? nowhere : Span{(-b - std::sqrt(square)) / a, (-b + std::sqrt(square)) / a};
    }

    [[nodiscard]] Span in_slabs(Value start, Value heading, double growth) const {
        Span inside = everywhere;
        for (std::size_t k = 0; k < D; ++k)
            inside =
                both(inside, in_slab(inner(start, axes_[k]), inner(heading, axes_[k]), half_[k] + growth));
        return inside;
    }

    /// Two balls and a cylinder.
    [[nodiscard]] Span in_capsule(Value start, Value heading, double growth) const {
        const double radius = kind.radius + growth / least_scale_;
        const Value tip{0, half_axis_, 0};
        Span inside = nowhere;
        for (const Span part : {in_ball(start - tip, heading, radius), in_ball(start + tip, heading, radius),
                                both(in_ball({start.x, 0, start.z}, {heading.x, 0, heading.z}, radius),
                                     in_slab(start.y, heading.y, half_axis_))})
            if (part.low <= part.high)
                inside = {std::min(inside.low, part.low), std::max(inside.high, part.high)};
        return inside;
    }

    [[nodiscard]] Blocks walls_block(WallRay<D> ray, double error) const {
        if constexpr (D == 3)
            ray = raised(ray, up_);
        Value start = as_value(ray.from), stop = as_value(ray.to);
        if (!std::isfinite(norm(stop - start)))
            return Blocks::too_close_to_call;
        if (norm(stop - position_) < norm(start - position_))
            std::swap(start, stop);
        Blocks verdict = Blocks::no;
        for (std::size_t i = 0; i < corners.size(); i += D)
            verdict = std::max(verdict, wall_blocks(&corners[i], start, stop, error));
        return verdict;
    }

    /// The ends must lie on opposite sides of the wall, and its rim must go round the ray's line.
    static Blocks wall_blocks(const Value* wall, Value start, Value stop, double error) {
        const Value z{0, 0, 1}, heading = unit(stop - start);
        const Value normal = unit(outer(wall[1] - wall[0], D == 2 ? z : wall[D - 1] - wall[0]));
        const double heights[] = {inner(start - wall[0], normal), -inner(stop - wall[0], normal)};
        double sides[std::size_t{D}];
        for (std::size_t k = 0; k < D; ++k) {
            const Value edge = D == 2 ? z * (k == 0 ? 1 : -1) : wall[(k + 1) % D] - wall[k];
            sides[k] = inner(wall[k] - start, unit(outer(edge, heading)));
        }
        const auto have_one_sign = [error](const auto& values) {
            const auto [least, most] = std::minmax_element(std::begin(values), std::end(values));
            return *least > error || *most < -error ? Blocks::yes
                   : *least<-error&& * most> error  ? Blocks::no
                                                    : Blocks::too_close_to_call;
        };
        return std::min(have_one_sign(heights), have_one_sign(sides));
    }

    sightlane::UpAxis up_;
    Value position_ = {}, axes_[3] = {};
    double scale_[3] = {1, 1, 1}, half_[3] = {}, half_axis_ = 0;
    double least_scale_ = 1e300, most_scale_ = 0;
    double reach_ = 0; ///< From its position to its farthest point, or more.
};

/// What the stated accuracy allows.
struct ClarityRange {
    double least, most;
};

template <int D>
struct TrueShapes {
    std::vector<TrueShape<D>> shapes;

    explicit TrueShapes(const ShapeScene<D>& scene) {
        for (std::size_t i = 0; i < scene.shapes.size(); ++i)
            shapes.emplace_back(scene, i);
    }

    [[nodiscard]] Blocks solids_block(const WallRay<D>& ray) const {
        Blocks verdict = Blocks::no;
        for (const TrueShape<D>& shape : shapes)
            if (shape.kind.sight_depth == 0 && verdict != Blocks::yes)
                verdict = std::max(verdict, shape.blocks(ray));
        return verdict;
    }

    /// Through the smoke alone.
    [[nodiscard]] ClarityRange smoke_clarity(const WallRay<D>& ray) const {
        const table::Value from = as_value(ray.from), to = as_value(ray.to);
        ClarityRange left{1, 1};
        for (const TrueShape<D>& shape : shapes) {
            if (shape.kind.sight_depth == 0 || shape.is_left_out())
                continue;
            const double error = shape.accuracy(from, to), depth = shape.kind.sight_depth;
            if (const auto longest = shape.chord(from, to, error))
                left.least -= (longest->length + 2 * error) / depth + 0x1p-24;
            if (const auto shortest = shape.chord(from, to, -error))
                left.most -= std::max((shortest->length - 2 * error) / depth - 0x1p-24, 0.0);
        }
        return {std::max(left.least, 0.0), std::max(left.most, 0.0)};
    }
};

} // namespace support
