#include "src/core/causes.hpp"
#include "src/core/cone_access.hpp"
#include "src/core/refuse.hpp"

#include <math.h>

namespace sightlane {
namespace {

constexpr double pi = 3.14159265358979323846;
constexpr float no_angle = 2.0F;
constexpr float all_round = -2.0F;

Cone invalid_cone() { return ConeAccess::from_packed({std::numeric_limits<float>::quiet_NaN(), 0.0F, 0.0F}); }

/// For `|x| <= pi / 2`, to double precision. libm's last bit differs between platforms.
double sine(double x) {
    double sum = 1.0;
    for (int n = 24; n >= 2; n -= 2)
        sum = 1.0 - sum * x * x / (n * (n + 1));
    return sum * x;
}

float signed_square(double cosine) {
    // Any nearer to 1, and rounding could hide a target dead ahead.
    constexpr float narrowest = 1.0F - 0x1p-20F;
    const auto k = static_cast<float>(cosine * (cosine < 0.0 ? -cosine : cosine));
    return k < narrowest ? k : narrowest;
}

Cone make_cone(float k, float range) {
    return range >= 0.0F ? ConeAccess::from_packed({k, range, 0.0F}) : invalid_cone();
}

} // namespace

Cone Cone::from_fov_degrees(float full_angle, float range) noexcept {
    if (!(full_angle >= 0.0F && full_angle <= 360.0F))
        return invalid_cone();
    const double cosine = sine((180.0 - double{full_angle}) * (pi / 360));
    return make_cone(full_angle == 0.0F     ? no_angle
                     : full_angle == 360.0F ? all_round
                                            : signed_square(cosine),
                     range);
}

Cone Cone::from_fov_radians(float full_angle, float range) noexcept {
    if (!(full_angle >= 0.0F && full_angle < 7.0F))
        return invalid_cone();
    return from_fov_degrees(static_cast<float>(double{full_angle} * (180 / pi)), range);
}

Cone Cone::from_cosine(float min_cosine, float range) noexcept {
    if (!(min_cosine >= -1.0F && min_cosine <= 1.0F))
        return invalid_cone();
    return make_cone(min_cosine == 1.0F    ? no_angle
                     : min_cosine == -1.0F ? all_round
                                           : signed_square(min_cosine),
                     range);
}

Cone Cone::with_near_radius(float radius) const noexcept {
    return radius >= 0.0F ? Cone({packed_.x, packed_.y, radius}) : invalid_cone();
}

bool Cone::valid() const noexcept { return ConeAccess::valid(*this); }

float Cone::min_cosine() const noexcept {
    const float k = packed_.x;
    if (k < 0.0F)
        return k < -1.0F ? -1.0F : -::sqrtf(-k);
    return k <= 1.0F ? ::sqrtf(k) : 1.0F;
}

float Cone::range() const noexcept { return packed_.y >= 0.0F ? packed_.y : 0.0F; }

Status ConeSpan::set(std::size_t i, Cone cone) const noexcept {
    const float* const* arrays = storage().arrays();
    if (!cone.valid())
        return refuse(Status::invalid_argument, cause::invalid_cone<"the cone for set">.text, i);
    if (i >= size())
        return refuse(Status::invalid_argument, "i is past the end of the cones; keep it below size()", i);
    if (arrays[0] == nullptr || arrays[1] == nullptr || arrays[2] == nullptr)
        return refuse(Status::invalid_argument, cause::null_array<"the ConeSpan">.text);
    // A span is only ever made from writable arrays.
    Vec3Span(const_cast<float* const*>(arrays), size()).set(i, cone.packed_);
    return Status::ok;
}

} // namespace sightlane
