// A tracker stores every position in 3D, with z = 0 in 2D.
#pragma once

#include "src/core/input.hpp"

#include <sightlane/tracking.hpp>

#include <cfloat>

namespace sightlane::tracking {

/// Where and when nothing was known to hide a target.
struct Sighting {
    double seconds = -DBL_MAX; ///< As it is for none.
    Vec3 position = {};
};

inline Vec3 widen(Vec2 v) noexcept { return {v.x, v.y, 0.0F}; }
inline Vec3 widen(Vec3 v) noexcept { return v; }

template <int D>
Contact<D> narrow(const Contact3& contact) noexcept {
    if constexpr (D == 3)
        return contact;
    else
        return {contact.target,
                contact.last_seen_seconds,
                {contact.last_seen_position.x, contact.last_seen_position.y},
                contact.visibility,
                contact.awareness,
                contact.seen,
                contact.alert};
}

inline bool is_finite(float value) noexcept { return value >= -FLT_MAX && value <= FLT_MAX; }
inline bool is_finite(Vec3 v) noexcept { return is_finite(v.x) && is_finite(v.y) && is_finite(v.z); }

/// What is finite stays finite, and the rest stays as it is.
inline void shift(float& value, float offset) noexcept {
    const float sum = value + offset;
    if (is_finite(value))
        value = sum > FLT_MAX ? FLT_MAX : sum < -FLT_MAX ? -FLT_MAX : sum;
}

inline void shift(Vec3& v, Vec3 offset) noexcept {
    shift(v.x, offset.x);
    shift(v.y, offset.y);
    shift(v.z, offset.z);
}

} // namespace sightlane::tracking
