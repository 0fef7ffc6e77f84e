// A stable counting sort of indices by cell key, with the same result on any number of threads.
//
// The keys are cut into a strip for each task: ranges that hold about as many agents each. A strip reads all
// the keys, picks out its own and counts those below, which tells it where its part of the output starts. So
// strips are sorted side by side with no barrier, and each task writes one stretch of its own.
#pragma once

#include "src/search/plan.hpp"

namespace sightlane::search {

struct KeySort {
    const std::uint32_t* keys; ///< Padded with `key_count`.
    std::uint32_t count;
    std::uint32_t key_count; ///< Every key is below it.
    std::uint32_t* sorted;   ///< Gets the indices.
    std::uint32_t* starts;   ///< Gets where each key begins.
    std::uint32_t* picked;   ///< Scratch, of which a strip uses the same stretch as of `sorted`.

    /// Writes each strip's first key, and then `key_count`.
    void cut(std::uint32_t strips, std::uint32_t* borders) const noexcept;

    /// Returns the stretch of `sorted` that it has filled.
    Range sort_strip(const Request& request, std::uint32_t first_key, std::uint32_t end_key) const noexcept;
};

} // namespace sightlane::search
