#include "kernels/batch/geometry.hpp"
#include "src/batch/call.hpp"

#include <sightlane/geometry.hpp>

namespace sightlane {
namespace {

template <int D>
Status direction_and_distance_in(const VecIn<D>& from, const VecIn<D>& to, VecSpan<D> direction,
                                 std::span<float> distance, const SteerOptions& options) {
    if (direction.size() != distance.size())
        return refuse(Status::size_mismatch,
                      "distance differs in length from direction; give both one length");
    float* arrays[4] = {};
    for (int c = 0; c < D; ++c)
        arrays[c] = direction.arrays()[c];
    arrays[D] = distance.data();
    return steer<"direction or distance", "from", "to">(
        active(kernels::geometry_tables).in<D>().direction_and_distance, options,
        VecSpan<D + 1>(arrays, distance.size()), from, to);
}

} // namespace

Status length(const Vec2In& v, std::span<float> out) noexcept {
    return run<"out", "v">(active(kernels::geometry_tables).in2.length, out, v);
}

Status length(const Vec3In& v, std::span<float> out) noexcept {
    return run<"out", "v">(active(kernels::geometry_tables).in3.length, out, v);
}

Status length_squared(const Vec2In& v, std::span<float> out) noexcept {
    return run<"out", "v">(active(kernels::geometry_tables).in2.length_squared, out, v);
}

Status length_squared(const Vec3In& v, std::span<float> out) noexcept {
    return run<"out", "v">(active(kernels::geometry_tables).in3.length_squared, out, v);
}

Status distance(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::geometry_tables).in2.distance, out, a, b);
}

Status distance(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::geometry_tables).in3.distance, out, a, b);
}

Status distance_squared(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::geometry_tables).in2.distance_squared, out, a, b);
}

Status distance_squared(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::geometry_tables).in3.distance_squared, out, a, b);
}

Status normalize(const Vec2In& v, Vec2Span out) noexcept {
    return run<"out", "v">(active(kernels::geometry_tables).in2.normalize, out, v);
}

Status normalize(const Vec3In& v, Vec3Span out) noexcept {
    return run<"out", "v">(active(kernels::geometry_tables).in3.normalize, out, v);
}

Status normalize_or(const Vec2In& v, const Vec2In& fallback, Vec2Span out) noexcept {
    return run<"out", "v", "fallback">(active(kernels::geometry_tables).in2.normalize_or, out, v, fallback);
}

Status normalize_or(const Vec3In& v, const Vec3In& fallback, Vec3Span out) noexcept {
    return run<"out", "v", "fallback">(active(kernels::geometry_tables).in3.normalize_or, out, v, fallback);
}

Status direction(const Vec2In& from, const Vec2In& to, Vec2Span out, const SteerOptions& options) noexcept {
    return steer<"out", "from", "to">(active(kernels::geometry_tables).in2.direction, options, out, from, to);
}

Status direction(const Vec3In& from, const Vec3In& to, Vec3Span out, const SteerOptions& options) noexcept {
    return steer<"out", "from", "to">(active(kernels::geometry_tables).in3.direction, options, out, from, to);
}

Status direction_and_distance(const Vec2In& from, const Vec2In& to, Vec2Span direction,
                              std::span<float> distance, const SteerOptions& options) noexcept {
    return direction_and_distance_in(from, to, direction, distance, options);
}

Status direction_and_distance(const Vec3In& from, const Vec3In& to, Vec3Span direction,
                              std::span<float> distance, const SteerOptions& options) noexcept {
    return direction_and_distance_in(from, to, direction, distance, options);
}

Status project(const Vec2In& v, const Vec2In& onto, Vec2Span out) noexcept {
    return run<"out", "v", "onto">(active(kernels::geometry_tables).in2.project, out, v, onto);
}

Status project(const Vec3In& v, const Vec3In& onto, Vec3Span out) noexcept {
    return run<"out", "v", "onto">(active(kernels::geometry_tables).in3.project, out, v, onto);
}

Status scalar_project(const Vec2In& v, const Vec2In& onto, std::span<float> out) noexcept {
    return run<"out", "v", "onto">(active(kernels::geometry_tables).in2.scalar_project, out, v, onto);
}

Status scalar_project(const Vec3In& v, const Vec3In& onto, std::span<float> out) noexcept {
    return run<"out", "v", "onto">(active(kernels::geometry_tables).in3.scalar_project, out, v, onto);
}

Status reject(const Vec2In& v, const Vec2In& onto, Vec2Span out) noexcept {
    return run<"out", "v", "onto">(active(kernels::geometry_tables).in2.reject, out, v, onto);
}

Status reject(const Vec3In& v, const Vec3In& onto, Vec3Span out) noexcept {
    return run<"out", "v", "onto">(active(kernels::geometry_tables).in3.reject, out, v, onto);
}

Status reflect(const Vec2In& v, const Vec2In& normal, Vec2Span out) noexcept {
    return run<"out", "v", "normal">(active(kernels::geometry_tables).in2.reflect, out, v, normal);
}

Status reflect(const Vec3In& v, const Vec3In& normal, Vec3Span out) noexcept {
    return run<"out", "v", "normal">(active(kernels::geometry_tables).in3.reflect, out, v, normal);
}

Status clamp_length(const Vec2In& v, const FloatIn& max_length, Vec2Span out) noexcept {
    return run<"out", "v", "max_length">(active(kernels::geometry_tables).in2.clamp_length, out, v,
                                         max_length);
}

Status clamp_length(const Vec3In& v, const FloatIn& max_length, Vec3Span out) noexcept {
    return run<"out", "v", "max_length">(active(kernels::geometry_tables).in3.clamp_length, out, v,
                                         max_length);
}

} // namespace sightlane
