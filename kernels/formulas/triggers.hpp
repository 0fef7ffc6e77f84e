// One-way volumes and gates.
#pragma once

#include "kernels/formulas/steering.hpp"
#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// A box's unit axes. They are divided, not multiplied by an inverse, so that axis-aligned ones are exact.
template <int D>
struct Frame {
    Vec<D> forward;
    Vec<D> side;
};

template <int D>
SIGHTLANE_INLINE Frame<D> make_frame(Guard& guard, Vec<D> forward, [[maybe_unused]] Vec<3> up) {
    const auto divided = [](Vec<D> v) { return v / max(tiny, norm(v)); };
    Vec<D> ahead = divided(measure(guard, forward).v);
    if constexpr (D == 2)
        return {ahead, perpendicular(ahead)};
    else
        return {ahead, divided(sideways(guard, ahead, up))};
}

template <int D>
SIGHTLANE_INLINE Bool within_section(const Frame<D>& frame, Vec<D> offset, Float half_width,
                                     [[maybe_unused]] Float half_height) {
    const Bool inside = abs(dot(offset, frame.side)) <= half_width;
    if constexpr (D == 2)
        return inside;
    else
        return inside & (abs(dot(offset, cross(frame.forward, frame.side))) <= half_height);
}

template <int D>
SIGHTLANE_INLINE Bool in_sphere_trigger(Guard& guard, Vec<D> position, Vec<D> facing, Vec<D> center,
                                        Vec<D> forward, Float radius) {
    return in_range(guard, center, position, radius) & faces_along(guard, facing, forward);
}

template <int D>
SIGHTLANE_INLINE Bool in_box_trigger(Guard& guard, Vec<D> position, Vec<D> facing, Vec<D> center,
                                     Vec<D> forward, Float half_depth, Float half_width, Float half_height,
                                     Vec<3> up) {
    Frame<D> frame = make_frame(guard, forward, up);
    Vec<D> offset = position - center;
    const Float depth = dot(offset, frame.forward);
    return is_finite(depth) & (abs(depth) <= half_depth) &
           within_section(frame, offset, half_width, half_height) & faces_along(guard, facing, forward);
}

/// A position's depth has the same bits in the frame that ends there and the one that starts there, so a
/// crossing is never missed or counted twice.
template <int D>
SIGHTLANE_INLINE Bool crossed_gate(Guard& guard, Vec<D> previous, Vec<D> position, Vec<D> center,
                                   Vec<D> forward, Float half_width, Float half_height, Vec<3> up) {
    Frame<D> frame = make_frame(guard, forward, up);
    Vec<D> start = previous - center;
    Vec<D> end = position - center;
    const Float before = dot(start, frame.forward);
    const Float after = dot(end, frame.forward);
    const Bool crossed = (before < 0.0F) & (after >= 0.0F) & is_finite(before - after);
    Vec<D> hit = lerp(start, end, before / select(crossed, before - after, 1.0F));
    return crossed & within_section(frame, hit, half_width, half_height);
}

} // namespace
} // namespace sightlane::kernels
