#include "src/search/key_sort.hpp"

#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::search {

void KeySort::cut(std::uint32_t strips, std::uint32_t* borders) const noexcept {
    assert(strips >= 1 && strips <= max_tasks);
    constexpr std::uint32_t samples_each = 32;
    std::uint32_t samples[samples_each * max_tasks];
    const std::uint32_t sample_count = strips == 1 ? 0 : samples_each * strips;
    for (std::uint32_t i = 0; i < sample_count; ++i)
        samples[i] = keys[sample_index(i, count)];
    std::sort(samples, samples + sample_count);
    for (std::size_t strip = 0; strip < strips; ++strip)
        borders[strip] = strip == 0 ? 0 : samples[strip * samples_each];
    borders[strips] = key_count;
}

Range KeySort::sort_strip(const Request& request, std::uint32_t first_key,
                          std::uint32_t end_key) const noexcept {
    const auto sort = [=, *this](std::uint32_t first, std::uint32_t end, auto index_at) {
        std::fill(starts + first_key, starts + end_key, 0U);
        for (std::uint32_t i = first; i < end; ++i)
            ++starts[keys[index_at(i)]];
        std::uint32_t total = first;
        for (std::size_t key = first_key; key < end_key; ++key)
            starts[key] = total += starts[key];
        assert(total == end);
        for (std::uint32_t i = end; i-- > first;) {
            const std::uint32_t index = index_at(i);
            sorted[--starts[keys[index]]] = index;
        }
        return Range{first, end - first};
    };
    if (end_key - first_key == key_count)
        return sort(0, count, [](std::uint32_t i) { return i; });
    const kernels::SlotRun run = request.kernels->pick_keys(keys, count, first_key, end_key, picked);
    return sort(run.first, run.end, [from = picked](std::uint32_t i) { return from[i]; });
}

} // namespace sightlane::search
