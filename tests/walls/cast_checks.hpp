// What the tests of casts share.
#pragma once

#include "support/shape_oracle.hpp"
#include "walls/cast_cases.hpp"
#include "walls/tree_checks.hpp"

#include <iomanip>
#include <sstream>

namespace cast_cases {

using support::as_value;
using table::Value;

inline void PrintTo(const Cast& cast, std::ostream* stream) {
    *stream << std::setprecision(9) << "fraction " << cast.fraction << ", normal " << cast.normal[0] << ' '
            << cast.normal[1] << ' ' << cast.normal[2] << ", occluder " << cast.occluder << ", element "
            << cast.element;
}

template <int D>
std::string describe(const WallRay<D>& ray, const Cast& cast) {
    std::ostringstream text;
    text << std::setprecision(9);
    for (const Corner<D>& end : {ray.from, ray.to}) {
        for (const float value : end)
            text << value << ' ';
        text << "| ";
    }
    PrintTo(cast, &text);
    return text.str();
}

/// The casts at walls that have no smoke. It fails the test unless `checked_casts` finds them sound.
template <int D>
std::vector<Cast> sound_casts(const sl::Occluders<D>& walls, const CastRays<D>& rays) {
    const CheckedCasts checked = checked_casts<D>(walls, walls, rays);
    EXPECT_STREQ(checked.fault, nullptr) << describe(rays[checked.ray], checked.casts[checked.ray]);
    return checked.casts;
}

template <int D>
Corner<D> rounded(Value v) {
    Corner<D> corner;
    const double values[] = {v.x, v.y, v.z};
    for (std::size_t c = 0; c < D; ++c)
        corner[c] = static_cast<float>(values[c]);
    return corner;
}

template <int D>
Value point_at(const WallRay<D>& ray, double fraction) {
    return as_value(ray.from) + (as_value(ray.to) - as_value(ray.from)) * fraction;
}

} // namespace cast_cases
