// Walls in 2D that are line segments.
#pragma once

#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// A segment blocks a ray whose ends are strictly on opposite sides of its line, and which touches it, ends
/// included. So a segment has two sides and no inside. It blocks nothing if an end of the ray lies on it, if
/// it lies along the ray, or if it has no length. The answer is exact for the floats given, with no epsilon,
/// unit or limit of size; under flush-to-zero, subnormal coordinates are excluded.
///
/// A point exactly on a segment is on neither side, so it sees both. Keep units a little away from walls, as
/// a collision radius does.
///
/// It is moved but not copied. It holds about 50 bytes a segment, and 130 while `set` runs. A level that
/// replaces another, or has at most 1,024 segments, is taken to move: it holds about 175 bytes a segment, so
/// that setting as many again each frame does not allocate. Long slanted segments whose boxes overlap are
/// held in slices, each of which takes the memory and the time in `set` of one more. That adds at most 31 for
/// each segment and 2^18 in all, and a level with no more segments than an earlier one gets only the room
/// that is there. Memory is given back only when the object is destroyed or assigned to. A query never
/// allocates, and takes up to 40 KB of stack.
class SegmentOccluder {
public:
    static constexpr std::size_t max_size = std::size_t{1} << 24;

    SegmentOccluder() noexcept = default;
    explicit SegmentOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the level with a segment from each `a[i]` to `b[i]`, all enabled, in n log n time. Lengths
    /// that differ are `size_mismatch`. A coordinate that is not finite, a null array or more than `max_size`
    /// segments is `invalid_argument`. After any failure, `out_of_memory` too, the old level stays.
    Status set(Vec2View a, Vec2View b) noexcept;

    /// Opens or shuts a door: a segment that is not enabled blocks nothing. It takes time in proportion to
    /// `count` and its slices, and never allocates. A range that goes past `size()` is `invalid_argument`.
    Status set_enabled(std::size_t first, std::size_t count, bool enabled) noexcept;

    /// False for an index out of range.
    [[nodiscard]] bool enabled(std::size_t segment) const noexcept;

    /// How many segments there are, enabled or not.
    [[nodiscard]] std::size_t size() const noexcept;

    /// The result points at this object, and follows its later changes.
    operator Occluder2() const& noexcept;
    operator Occluder2() const&& = delete;

private:
    detail::Owner owner_;
};

} // namespace sightlane
