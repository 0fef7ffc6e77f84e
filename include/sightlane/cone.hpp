// A field of view with a range, and views of one per agent.
#pragma once

#include <sightlane/status.hpp>
#include <sightlane/vectors.hpp>

namespace sightlane {

/// With `d = target - eye`, a cone sees a target when `|d| <= range`, and either `|d| <= near_radius` or the
/// angle between forward and `d` is less than half the field of view.
///
/// An angle outside [0, 360], a cosine outside [-1, 1], a negative radius or a NaN makes an invalid cone, and
/// a call given one returns `invalid_argument`.
class Cone {
public:
    /// Valid, and sees nothing, not even a target at the eye.
    Cone() = default;

    /// The full angle, from 0 (sees only within the near radius) to 360 (sees all round, whatever the
    /// forward). Above 0 and under 0.112 degrees acts as 0.112, so that dead ahead is always seen.
    [[nodiscard]] static Cone from_fov_degrees(float full_angle, float range = unlimited) noexcept;

    /// The float nearest pi means exactly 180 degrees.
    [[nodiscard]] static Cone from_fov_radians(float full_angle, float range = unlimited) noexcept;

    /// Sees where the cosine between forward and `d` is above `min_cosine`; -1 sees all round.
    [[nodiscard]] static Cone from_cosine(float min_cosine, float range = unlimited) noexcept;

    /// The same cone, which also notices anything this close, in any direction. The default is 0.
    [[nodiscard]] Cone with_near_radius(float radius) const noexcept;

    [[nodiscard]] bool valid() const noexcept;
    [[nodiscard]] float min_cosine() const noexcept; ///< The cosine of half the field of view.
    [[nodiscard]] float range() const noexcept;      ///< As it was given.
    [[nodiscard]] float near_radius() const noexcept { return packed_.z; }

private:
    friend class ConeView;
    friend class ConeSpan;
    friend struct ConeAccess;

    explicit Cone(Vec3 packed) noexcept : packed_(packed) {}

    /// Named, because under -ffast-math Clang drops the result of a call that returns NaN.
    static constexpr float no_range = __builtin_bit_cast(float, 0x7fc00000U);

    Vec3 packed_{2.0F, no_range, 0.0F};
};

/// One cone per agent, in three arrays that a `ConeBuffer` or a `ConeSpan` has filled. What the arrays hold
/// is private; they may be copied.
class ConeView {
public:
    ConeView() = default;
    explicit ConeView(Vec3View storage) noexcept : storage_(storage) {}

    [[nodiscard]] std::size_t size() const noexcept { return storage_.size(); }
    [[nodiscard]] bool empty() const noexcept { return storage_.empty(); }
    [[nodiscard]] const Vec3View& storage() const noexcept { return storage_; }
    [[nodiscard]] const Cone operator[](std::size_t i) const noexcept { return Cone(storage_[i]); }
    [[nodiscard]] ConeView subspan(std::size_t first, std::size_t count) const noexcept {
        return ConeView(storage_.subspan(first, count));
    }

private:
    Vec3View storage_;
};

/// Cones in the engine's own three arrays. Fill every element, by `set` or `load_strided`, before a kernel
/// reads it.
class ConeSpan : public ConeView {
public:
    ConeSpan() = default;
    explicit ConeSpan(Vec3Span storage) noexcept : ConeView(storage) {}

    /// `invalid_argument` for an invalid cone or an index out of range.
    Status set(std::size_t i, Cone cone) const noexcept;

    [[nodiscard]] ConeSpan subspan(std::size_t first, std::size_t count) const noexcept {
        ConeSpan part;
        static_cast<ConeView&>(part) = ConeView::subspan(first, count);
        return part;
    }
};

} // namespace sightlane
