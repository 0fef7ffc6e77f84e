// The library's casts, and what must hold of them on any walls. No GoogleTest, so that a fuzzer can use it.
#pragma once

#include "support/shape_scenes.hpp"

#include <sightlane/backend.hpp>
#include <sightlane/buffers.hpp>
#include <sightlane/casts.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace cast_cases {

namespace sl = sightlane;
using support::Corner;
using support::WallRay;

template <int D>
using CastRays = std::vector<WallRay<D>>;

struct Cast {
    float fraction = 1;
    Corner<3> normal = {}; ///< In 2D, z is 0.
    std::uint32_t occluder = sl::no_index, element = sl::no_index;

    [[nodiscard]] bool hits() const { return element != sl::no_index; }
    [[nodiscard]] auto bits() const { return std::bit_cast<std::array<std::uint32_t, 6>>(*this); }
    bool operator==(const Cast& other) const { return bits() == other.bits(); }
};

inline Corner<2> as_corner(sl::Vec2 v) { return {v.x, v.y}; }
inline Corner<3> as_corner(sl::Vec3 v) { return {v.x, v.y, v.z}; }

template <int D>
std::vector<Cast> casts_between(const sl::Occluders<D>& walls, const sl::VecIn<D>& from,
                                const sl::VecIn<D>& to, std::size_t count,
                                const sl::Executor& executor = {}) {
    std::vector<float> fraction(count);
    std::vector<std::uint32_t> occluder(count), element(count);
    sl::VecBuffer<D> normal(count);
    if (sl::cast_rays(from, to, walls, fraction, {normal, occluder, element, executor}) != sl::Status::ok)
        std::abort();
    std::vector<Cast> result(count);
    for (std::size_t i = 0; i < count; ++i) {
        result[i] = {fraction[i], {}, occluder[i], element[i]};
        std::ranges::copy(as_corner(normal[i]), result[i].normal.begin());
    }
    return result;
}

template <int D>
std::vector<Cast> casts_of(const sl::Occluders<D>& walls, const CastRays<D>& rays) {
    const support::RayArrays<D> ends(rays);
    return casts_between<D>(walls, ends.from.view(), ends.to.view(), rays.size());
}

template <int D>
bool is_finite_ray(const WallRay<D>& ray) {
    const auto is_finite = [](float value) { return std::isfinite(value); };
    return std::ranges::all_of(ray.from, is_finite) && std::ranges::all_of(ray.to, is_finite);
}

/// Null if nothing is wrong.
template <int D>
const char* fault_of(const WallRay<D>& ray, const Cast& cast, bool clear, std::size_t occluders) {
    const bool has_length = is_finite_ray(ray) && ray.from != ray.to;
    if (!cast.hits())
        return cast != Cast{}         ? "a miss has the outputs of a hit"
               : has_length && !clear ? "a blocked ray has no hit"
                                      : nullptr;
    if (!has_length)
        return "a ray that is not finite, or has no length, has a hit";
    if (!(cast.fraction >= 0 && cast.fraction < 1) || cast.occluder >= occluders)
        return "a fraction or an occluder is out of its range";
    const float length = std::hypot(cast.normal[0], cast.normal[1], cast.normal[2]);
    return std::abs(length - 1) < 1e-6F ? nullptr : "a normal is not a unit vector";
}

struct CheckedCasts {
    std::vector<Cast> casts;
    const char* fault = nullptr;
    std::size_t ray = 0; ///< The one with the fault.
};

/// Casts on every back end. `solids` is `walls` without its smoke.
template <int D>
CheckedCasts checked_casts(const sl::Occluders<D>& walls, const sl::Occluders<D>& solids,
                           const CastRays<D>& rays) {
    const support::RayArrays<D> ends(rays);
    sl::MaskBuffer clear(rays.size());
    if (sl::line_of_sight(ends.from.view(), ends.to.view(), solids, clear) != sl::Status::ok)
        std::abort();
    CheckedCasts checked{casts_of<D>(solids, rays)};
    const auto note = [&](const char* fault, std::size_t ray) {
        if (checked.fault == nullptr && fault != nullptr) {
            checked.fault = fault;
            checked.ray = ray;
        }
    };
    for (std::size_t i = 0; i < rays.size(); ++i)
        note(fault_of(rays[i], checked.casts[i], clear[i], walls.size()), i);
    const sl::Backend before = sl::active_backend();
    for (const sl::Backend backend : sl::available_backends()) {
        if (sl::set_backend(backend) != sl::Status::ok)
            std::abort();
        const std::vector<Cast> again =
            casts_between<D>(walls, ends.from.view(), ends.to.view(), rays.size());
        for (std::size_t i = 0; i < rays.size(); ++i)
            note(again[i] == checked.casts[i] ? nullptr : "a cast depends on the back end, or on smoke", i);
    }
    if (sl::set_backend(before) != sl::Status::ok)
        std::abort();
    return checked;
}

/// The scene with its smoke left out, and the other shapes at their old indices.
template <int D>
support::ShapeScene<D> without_smoke(support::ShapeScene<D> scene) {
    for (support::Placed<D>& shape : scene.shapes)
        if (scene.kinds[shape.kind].sight_depth > 0)
            shape.position[0] = sl::unlimited;
    return scene;
}

} // namespace cast_cases
