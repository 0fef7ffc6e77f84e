// Writes a formula's results.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/math/bits.hpp"

namespace sightlane::kernels {
namespace {

/// A loop keeps its own, since a vector store could alias the call.
template <bool steering>
class Sink {
public:
    SIGHTLANE_INLINE explicit Sink(const Call& call)
        : arrays_{call.outputs[0], call.outputs[1], call.outputs[2], call.outputs[3]},
          where_(steering ? call.where : nullptr), mask_(call.mask) {}

    /// Whether `where` clears the whole word that holds `i`, as it mostly does when a few of a crowd give
    /// chase.
    SIGHTLANE_INLINE bool skips(std::size_t i) const {
        if (where_ == nullptr || where_[i / 64] != 0)
            return false;
        if (mask_ != nullptr)
            write_lanes(mask_, i, no_lanes());
        return true;
    }

    /// Writes `count` results at `i`.
    template <int D>
    SIGHTLANE_INLINE void put(std::size_t i, Vec<D> result, std::size_t count = lane_count) const {
        const bool whole = count == lane_count;
        if (where_ != nullptr) {
            const auto old = [&](int c) {
                return whole ? load(arrays_[c] + i) : load_first(arrays_[c] + i, count);
            };
            result = select(read_lanes(where_, i), result, each<D>(old));
        }
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < D; ++c)
            whole ? store(arrays_[c] + i, result[c]) : store_first(arrays_[c] + i, result[c], count);
    }

    SIGHTLANE_INLINE void put(std::size_t i, Float result, std::size_t count = lane_count) const {
        put(i, Vec<1>{result}, count);
    }

    template <int D>
    SIGHTLANE_INLINE void put(std::size_t i, Flagged<D> result, std::size_t count = lane_count) const {
        put(i, result.value, count);
        if (steering && mask_ != nullptr)
            put(i, where_ != nullptr ? result.flag & read_lanes(where_, i) : result.flag);
    }

    SIGHTLANE_INLINE void put(std::size_t i, Bool result, std::size_t /*count*/ = lane_count) const {
        write_lanes(mask_, i, result);
    }

private:
    float* arrays_[4];
    const std::uint64_t* where_;
    std::uint64_t* mask_;
};

} // namespace
} // namespace sightlane::kernels
