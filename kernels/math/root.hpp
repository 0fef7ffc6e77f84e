// Square roots, and division by them.
#pragma once

#include "kernels/math/lanes.hpp"

namespace sightlane::kernels {
namespace {

/// What a caller can promise of a squared length: that it is zero or in [2^-40, 2^60], or that it is not zero
/// either.
enum class Known { nothing, ordinary_or_zero, ordinary };

#if defined(SIGHTLANE_FUSED)

/// One Newton step refines the CPU's estimate.
class Root {
public:
    SIGHTLANE_INLINE explicit Root(Float squared, Known known = Known::nothing)
        : estimate_(estimate_inverse_root(known == Known::ordinary ? squared : max(tiny, squared))),
          rough_(squared * estimate_) {}

    SIGHTLANE_INLINE Float value() const { return refined(rough_); }
    SIGHTLANE_INLINE Float inverse() const { return refined(estimate_); }

    /// One operation less than going by the inverse, once the compiler has hoisted a single numerator's half.
    SIGHTLANE_INLINE Float divide(Float numerator) const {
        return numerator * -0.5F * estimate_ * mul_add(rough_, estimate_, -3.0F);
    }

private:
    SIGHTLANE_INLINE Float refined(Float guess) const {
        return mul_add(guess * -0.5F, mul_add(rough_, estimate_, -1.0F), guess);
    }

    Float estimate_;
    Float rough_;
};

#else

/// Correctly rounded at each step. The inverse of zero is large but finite.
class Root {
public:
    SIGHTLANE_INLINE explicit Root(Float squared, Known known = Known::nothing)
        : value_(sqrt(squared)), divisor_(known == Known::ordinary ? value_ : max(0x1p-60F, value_)),
          known_(known) {}

    SIGHTLANE_INLINE Float value() const { return value_; }
    SIGHTLANE_INLINE Float divide(Float numerator) const { return numerator / divisor_; }

    SIGHTLANE_INLINE Float inverse() const {
        return known_ == Known::nothing ? divide(1.0F) : ordinary_reciprocal(divisor_);
    }

private:
    Float value_;
    Float divisor_;
    Known known_;
};

#endif

} // namespace
} // namespace sightlane::kernels
