#include "src/perception/key_sort.hpp"

#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

/// Beyond this, the counters and the output no longer fit the second-level cache.
constexpr std::uint32_t one_pass_limit = 150'000;

/// Sorts elements `first` to `end`, whose keys are those from `first_key` to `end_key`, into the same places.
template <class IndexOf>
void sort_stretch(const KeySort& sort, const std::uint32_t* keys, IndexOf index_of, std::uint32_t first,
                  std::uint32_t end, std::uint32_t first_key, std::uint32_t end_key) {
    std::uint32_t* const starts = sort.starts;
    std::uint32_t* const sorted = sort.sorted;
    std::fill(starts + first_key, starts + end_key, 0U);
    for (std::size_t i = first; i < end; ++i)
        ++starts[keys[i]];
    std::uint32_t total = first;
    for (std::size_t key = first_key; key < end_key; ++key)
        starts[key] = total += starts[key];
    for (std::uint32_t i = end; i-- > first;)
        sorted[--starts[keys[i]]] = index_of(i);
}

void sort_in_buckets(const KeySort& sort, const Executor& executor, std::uint32_t tasks) {
    int shift = 0;
    while ((sort.key_count - 1) >> shift >= max_buckets)
        ++shift;
    const std::uint32_t buckets = ((sort.key_count - 1) >> shift) + 1;

    run_tasks(executor, tasks, [&sort, tasks, shift](std::uint32_t task) {
        const Range range = split(sort.count, tasks, task);
        std::uint32_t counts[max_buckets] = {};
        for (std::size_t i = range.first; i < range.first + range.count; ++i)
            ++counts[sort.keys[i] >> shift];
        std::copy_n(counts, max_buckets, sort.bucket_counts + std::size_t{task} * max_buckets);
    });

    std::uint32_t bucket_starts[max_buckets + 1] = {};
    for (std::uint32_t bucket = 0, total = 0; bucket < buckets; ++bucket) {
        for (std::size_t task = 0; task < tasks; ++task) {
            std::uint32_t& count = sort.bucket_counts[task * max_buckets + bucket];
            const std::uint32_t start = total;
            total += count;
            count = start;
        }
        bucket_starts[bucket + 1] = total;
    }

    run_tasks(executor, tasks, [&sort, tasks, shift](std::uint32_t task) {
        const Range range = split(sort.count, tasks, task);
        std::uint32_t next[max_buckets];
        std::copy_n(sort.bucket_counts + std::size_t{task} * max_buckets, max_buckets, next);
        for (std::size_t i = range.first; i < range.first + range.count; ++i) {
            const std::uint32_t key = sort.keys[i];
            const std::uint32_t place = next[key >> shift]++;
            sort.spare_keys[place] = key;
            sort.spare_indices[place] = static_cast<std::uint32_t>(i);
        }
    });

    run_jobs(executor, tasks, buckets, [&](std::size_t job) {
        const auto bucket = static_cast<std::uint32_t>(job);
        const auto index_of = [indices = sort.spare_indices](std::uint32_t i) { return indices[i]; };
        sort_stretch(sort, sort.spare_keys, index_of, bucket_starts[bucket], bucket_starts[bucket + 1],
                     bucket << shift, std::min((bucket + 1) << shift, sort.key_count));
    });
}

} // namespace

void sort_by_key(const KeySort& sort, const Executor& executor, std::uint32_t tasks) noexcept {
    if (tasks == 1 && sort.count <= one_pass_limit)
        sort_stretch(
            sort, sort.keys, [](std::uint32_t i) { return i; }, 0, sort.count, 0, sort.key_count);
    else
        sort_in_buckets(sort, executor, tasks);
    sort.starts[sort.key_count] = sort.count;
}

} // namespace sightlane::perception
