// One direction from an eye, and where sight ends along it.
#pragma once

#include "kernels/math/scalars.hpp"

#include <cstdint>

namespace sightlane::outline {

struct Sample {
    double radians;     ///< From the section's `ahead`.
    double x, y;        ///< From the eye, along `ahead` and `aside`.
    float limit;        ///< How far the cone reaches in this direction.
    std::uint32_t next; ///< The next sample that is kept, once they are simplified.
};

/// A straight edge between two samples.
class Chord {
public:
    Chord(const Sample& a, const Sample& b) noexcept : a_(a), x_(b.x - a.x), y_(b.y - a.y) {
        const double squared = x_ * x_ + y_ * y_;
        per_squared_ = squared > 0 ? 1 / squared : 0;
    }

    /// To the edge and not to its line, so that the tip of a thin beam counts.
    [[nodiscard]] double squared_distance(const Sample& point) const noexcept {
        const double x = point.x - a_.x, y = point.y - a_.y;
        const double share = kernels::lesser(kernels::greater((x * x_ + y * y_) * per_squared_, 0), 1);
        return (x - share * x_) * (x - share * x_) + (y - share * y_) * (y - share * y_);
    }

private:
    const Sample& a_;
    double x_, y_, per_squared_;
};

} // namespace sightlane::outline
