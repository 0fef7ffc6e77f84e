#include "src/outline/section.hpp"

#include "kernels/math/scalars.hpp"
#include "src/core/cone_access.hpp"

#include <sightlane/angles.hpp>

#include <math.h>

namespace sightlane::outline {
namespace {

/// In doubles, where no product of floats overflows or vanishes.
struct Arrow {
    double x, y, z;
};

Arrow widened(Vec3 v) noexcept { return {v.x, v.y, v.z}; }
Arrow scaled(Arrow a, double factor) noexcept { return {a.x * factor, a.y * factor, a.z * factor}; }
double length_of(Arrow a) noexcept { return ::sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }

Arrow cross_of(Arrow a, Arrow b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Half the angle of the wedge: 0 for none, and `half_turn` for a circle. `level` is the cosine of forward's
/// tilt, so a direction at angle a in the plane has a cosine of `level * cos(a)` with forward.
double half_angle_of(float k, double level) noexcept {
    const double cosine = k < 0 ? -::sqrt(-double{k}) : ::sqrt(double{k});
    if (!(cosine < level))
        return 0;
    if (cosine <= -level)
        return half_turn;
    const double x = cosine / level;
    float radians = 0;
    static_cast<void>(
        heading_radians(Vec2{static_cast<float>(x), static_cast<float>(::sqrt(1 - x * x))}, {&radians, 1}));
    return kernels::lesser(double{radians}, half_turn);
}

} // namespace

std::optional<Section> section_of(Vec3 eye, Vec3 forward, Vec3 up, Cone cone) noexcept {
    constexpr double largest_float = std::numeric_limits<float>::max();
    const double range = cone.range(), extent = length_of(widened(eye)) + range;
    const double forward_length = length_of(widened(forward)), up_length = length_of(widened(up));
    if (!(range > 0 && extent <= largest_float && up_length > 0 &&
          forward_length + up_length < 4 * largest_float))
        return std::nullopt;

    Arrow aside = cross_of(widened(up), widened(forward));
    const double level = forward_length > 0 ? length_of(aside) / (up_length * forward_length) : 0;
    if (level == 0) // Then the section is a circle or nothing, and any axes will do.
        aside = cross_of(widened(up), up.y != 0 || up.z != 0 ? Arrow{1, 0, 0} : Arrow{0, 1, 0});
    aside = scaled(aside, 1 / length_of(aside));
    const Arrow ahead = scaled(cross_of(aside, widened(up)), 1 / up_length);

    const float k = ConeAccess::packed(cone).x;
    Section section{.eye = {eye.x, eye.y, eye.z},
                    .ahead = {ahead.x, ahead.y, ahead.z},
                    .aside = {aside.x, aside.y, aside.z},
                    .half_angle = forward_length > 0 ? half_angle_of(k, level) : 0,
                    .range = range,
                    .near_radius =
                        cone.near_radius() > 0 ? kernels::lesser(double{cone.near_radius()}, range) : 0,
                    .rounding = extent * 0x1p-22};
    if (k < -1 || section.near_radius == range) {
        section.half_angle = half_turn;
    } else if (section.half_angle == 0) {
        section.half_angle = half_turn;
        section.range = section.near_radius;
    }
    return section.range > 0 ? std::optional(section) : std::nullopt;
}

} // namespace sightlane::outline
