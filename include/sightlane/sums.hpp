// What each observer makes of what it sees: counts, the nearest, sums and means over the pairs of a
// `Perception` or a `Tracker`.
//
// What holds for every call here:
//  - `eye` has an element for each observer of the last update, and `targets` for each target; any of them
//    may be one value. They may have changed since: no pair is added. `Targets::radius` is not read.
//  - No result depends on the order inside a row. Floats are added one at a time, by rising index, from zero.
//    The sums, means and `separation` are fastest after an update with `Query::sorted`.
//  - A value that is NaN or infinite is left out, so no result is NaN. A sum can overflow to infinity.
//  - An array of another length is `size_mismatch`. These cannot work in place, so an output that is even the
//    very same array as an input is `overlap`.
//  - None allocates, and any number of threads may call them on the same pairs at once.
#pragma once

#include <sightlane/mask.hpp>
#include <sightlane/pair_view.hpp>
#include <sightlane/perception.hpp>

#include <optional>

namespace sightlane {

/// Narrows the pairs for one call, so that one search serves many. Each array is for each observer.
struct PairFilter {
    /// A pair counts when this shares a bit with the target's `layers`. Picking some layers of targets whose
    /// `layers` were never set is `invalid_argument`.
    Uint32In sees_layers = all_layers;
    /// A pair counts when `in_range(eye, position, range)`. `unlimited` does not look at the positions.
    FloatIn range = unlimited;
    /// An observer whose bit is clear counts as seeing nothing.
    std::optional<MaskView> where = {};
    /// Shares out the observers, and never changes a result. `seen_by_any` and `sum_over_observers`, whose
    /// observers write to the same targets, run on the calling thread.
    Executor executor = {};
};

/// How many targets each observer sees, as a float for `compare`.
Status count_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, std::span<float> count,
                     const PairFilter& filter = {}) noexcept;
Status count_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, std::span<float> count,
                     const PairFilter& filter = {}) noexcept;

/// The nearest target whose `distance(eye, position)` is finite, and that distance. It ranks them as
/// `Query::nearest` does: in double, with ties to the lower index. An observer with none gets `no_index` and
/// infinity, which is not less than `unlimited`.
Status nearest_target(PairView pairs, const Vec2In& eye, const Targets2& targets,
                      std::span<std::uint32_t> index, std::span<float> distance,
                      const PairFilter& filter = {}) noexcept;
Status nearest_target(PairView pairs, const Vec3In& eye, const Targets3& targets,
                      std::span<std::uint32_t> index, std::span<float> distance,
                      const PairFilter& filter = {}) noexcept;

/// For each observer, the sum of `values`, one for each target, over the targets that it sees.
Status sum_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                        std::span<float> sum, const PairFilter& filter = {}) noexcept;
Status sum_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                        std::span<float> sum, const PairFilter& filter = {}) noexcept;
Status sum_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const Vec2In& values,
                        Vec2Span sum, const PairFilter& filter = {}) noexcept;
Status sum_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const Vec3In& values,
                        Vec3Span sum, const PairFilter& filter = {}) noexcept;

/// That sum divided by how many values it holds, or zero if it holds none.
Status mean_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                         std::span<float> mean, const PairFilter& filter = {}) noexcept;
Status mean_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                         std::span<float> mean, const PairFilter& filter = {}) noexcept;
Status mean_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const Vec2In& values,
                         Vec2Span mean, const PairFilter& filter = {}) noexcept;
Status mean_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const Vec3In& values,
                         Vec3Span mean, const PairFilter& filter = {}) noexcept;

/// For each observer, the sum of `(eye - position) / max(distance^2, min_distance^2)`: a push away from the
/// targets, at most `1 / min_distance` from each. A negative or NaN `min_distance` acts as 0. A target at the
/// eye, or with no finite offset from it, adds nothing. Each term is within 1e-6 of its length, unless the
/// distance or `min_distance` is outside [2^-30, 2^30].
Status separation(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& min_distance,
                  Vec2Span push, const PairFilter& filter = {}) noexcept;
Status separation(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& min_distance,
                  Vec3Span push, const PairFilter& filter = {}) noexcept;

/// For each target, whether any observer sees it. With a team as `filter.where`, that is its shared vision.
Status seen_by_any(PairView pairs, const Vec2In& eye, const Targets2& targets, MaskSpan seen,
                   const PairFilter& filter = {}) noexcept;
Status seen_by_any(PairView pairs, const Vec3In& eye, const Targets3& targets, MaskSpan seen,
                   const PairFilter& filter = {}) noexcept;

/// For each target, the sum of `values`, one for each observer, over the observers that see it: blast damage.
Status sum_over_observers(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                          std::span<float> sum, const PairFilter& filter = {}) noexcept;
Status sum_over_observers(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                          std::span<float> sum, const PairFilter& filter = {}) noexcept;

} // namespace sightlane
