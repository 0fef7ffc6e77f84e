// Walls: what every kind of occluder has in common, and line of sight between points.
//
// What holds for the built-in kinds:
//  - They are symmetric (A to B is B to A) and watertight (nothing slips through a shared corner or edge).
//  - One blocks only what touches it, and a ray from any distance takes time bounded by the level. An empty
//    one blocks nothing.
//  - `set` copies its input. A call that fails leaves the old level whole, and a change counts from the next
//    query. Any number of threads may query one at once, while none changes it.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/tasks.hpp>

namespace sightlane {

/// The most rays that an occluder is given at once.
inline constexpr std::size_t max_block_rays = 256;

/// Rays for an occluder to test. Each is finite and has a length. The arrays last until the test returns.
///
/// A ray goes from an observer's eye to a target's position. If that is blocked and the target has a radius,
/// more follow with the same indices: from the eye to the target's rim, and from its position out past its
/// rim. So cast between `from` and `to`, rather than between the agents that the indices name.
template <int D>
struct RayBlock {
    VecView<D> from = {};
    VecView<D> to = {};
    /// Indices into the call's arrays, so that a test can ignore an agent's own collider. In `line_of_sight`
    /// both are the element's.
    std::span<const std::uint32_t> observer = {};
    std::span<const std::uint32_t> target = {};

    [[nodiscard]] std::size_t size() const noexcept { return from.size(); }
};

/// Anything that blocks sight: the engine's own physics, or a built-in kind, which converts to one.
template <int D>
struct Occluder {
    /// `clear` arrives with a set bit for each ray; clear the bits of those that are blocked. It may get a
    /// ray several times, in any order, on any of the executor's threads, even in a call that then fails. It
    /// must answer alike each time, and must not throw or call the object that is calling it.
    void (*test)(void* context, const RayBlock<D>& rays, MaskSpan clear) = nullptr;
    void* context = nullptr;
};

inline constexpr std::size_t max_occluders = 8;

/// A ray is clear when none of these blocks it. Each gets only the rays that those before it left clear, so
/// put the cheapest first. The list points at the built-in kinds, so it refuses a temporary one, and they
/// must stay where they are while it is in use.
template <int D>
class Occluders {
public:
    Occluders() = default;

    template <class... Each>
    requires(sizeof...(Each) >= 1 && sizeof...(Each) <= max_occluders &&
             (std::is_convertible_v<Each, Occluder<D>> && ...)) Occluders(Each&&... each)
    noexcept : entries_{as_entry(std::forward<Each>(each))...}, size_(sizeof...(Each)) {}

    /// `invalid_argument` if the list is full or `test` is null.
    Status add(Occluder<D> occluder) noexcept {
        if (size_ == max_occluders)
            return detail::refuse(
                Status::invalid_argument,
                "the list already holds max_occluders entries; merge some of them into one");
        if (occluder.test == nullptr)
            return detail::refuse(Status::invalid_argument,
                                  "the occluder to add has a null test; give it a function");
        entries_[size_++] = occluder;
        return Status::ok;
    }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] const Occluder<D>& operator[](std::size_t i) const noexcept { return entries_[i]; }

private:
    static Occluder<D> as_entry(Occluder<D> occluder) noexcept { return occluder; }

    Occluder<D> entries_[max_occluders] = {};
    std::size_t size_ = 0;
};

using RayBlock2 = RayBlock<2>;
using RayBlock3 = RayBlock<3>;
using Occluder2 = Occluder<2>;
using Occluder3 = Occluder<3>;
using Occluders2 = Occluders<2>;
using Occluders3 = Occluders<3>;

/// Sets the bit of each ray that no occluder blocks. A ray with an end that is not finite is never clear, and
/// any other ray with no length always is. It never allocates. An occluder with a null `test`, built-in kinds
/// with different up axes, or 2^32 or more rays is `invalid_argument`. The executor shares out a call of some
/// thousands of rays.
Status line_of_sight(const Vec2In& eye, const Vec2In& target, const Occluders2& occluders, MaskSpan clear,
                     const Executor& executor = {}) noexcept;
Status line_of_sight(const Vec3In& eye, const Vec3In& target, const Occluders3& occluders, MaskSpan clear,
                     const Executor& executor = {}) noexcept;

/// How much of the sight along each ray is left after smoke: 1 in plain sight, and 0 exactly where
/// `line_of_sight` is false. The occluders' clarities are multiplied, and only a `ShapeOccluder` has one
/// between 0 and 1. It refuses what `line_of_sight` does, and never allocates.
Status clarity(const Vec2In& eye, const Vec2In& target, const Occluders2& occluders, std::span<float> out,
               const Executor& executor = {}) noexcept;
Status clarity(const Vec3In& eye, const Vec3In& target, const Occluders3& occluders, std::span<float> out,
               const Executor& executor = {}) noexcept;

} // namespace sightlane
