// A stable counting sort of indices by cell key, with the same result on any number of threads.
#pragma once

#include <sightlane/tasks.hpp>

namespace sightlane::perception {

/// A big or shared sort first deals the keys into this many buckets at most, by their top bits.
constexpr std::uint32_t max_buckets = 129;

struct KeySort {
    const std::uint32_t* keys;
    std::uint32_t count;
    std::uint32_t key_count; ///< Every key is below it.
    std::uint32_t* sorted;   ///< Gets the indices.
    std::uint32_t* starts;   ///< Gets where each key begins, and `count` after the last.

    std::uint32_t* spare_keys; ///< Scratch for `count` of each.
    std::uint32_t* spare_indices;
    std::uint32_t* bucket_counts; ///< Scratch for `max_buckets` a task.
};

void sort_by_key(const KeySort& sort, const Executor& executor, std::uint32_t tasks) noexcept;

} // namespace sightlane::perception
