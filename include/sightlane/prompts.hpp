// Interaction prompts: which objects a player could use, and which one to offer.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>

namespace sightlane {

/// `in_range(eye, object, reach)` and `in_front(eye, forward, object)`, to the bit.
Status in_reach(const Vec2In& eye, const Vec2In& forward, const FloatIn& reach, const Vec2In& object,
                MaskSpan mask) noexcept;
Status in_reach(const Vec3In& eye, const Vec3In& forward, const FloatIn& reach, const Vec3In& object,
                MaskSpan mask) noexcept;

enum class Prefer {
    central, ///< The least `angle_between(forward, object - eye)`.
    nearest, ///< The least `distance(eye, object)`.
};

struct PromptOptions {
    Prefer prefer = Prefer::central;
    /// The object on offer now. It stays while it is `in_reach` and no other beats it by more than `margin`.
    /// An index past the end, such as that of a removed object, counts as none.
    std::uint32_t current = no_index;
    /// Radians for `central`, a distance for `nearest`. Negative or NaN is `invalid_argument`.
    float margin = 0.0F;
};

/// The index of the best object `in_reach`, ties to the lower index, or `no_index`. If every input is one
/// value there is one object.
Status pick_prompt(const Vec2In& eye, const Vec2In& forward, const FloatIn& reach, const Vec2In& object,
                   std::uint32_t& choice, const PromptOptions& options = {}) noexcept;
Status pick_prompt(const Vec3In& eye, const Vec3In& forward, const FloatIn& reach, const Vec3In& object,
                   std::uint32_t& choice, const PromptOptions& options = {}) noexcept;

} // namespace sightlane
