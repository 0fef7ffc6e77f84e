#include "src/perception/index.hpp"

#include "src/core/tasks.hpp"
#include "src/perception/key_sort.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::perception {
namespace {

/// Agents a task: fewer are filed sooner than a thread wakes.
constexpr std::size_t grain = 8192;

/// With fewer targets the index stays in cache in whatever order it is read.
constexpr std::uint32_t cached_targets = 32768;

/// The layers that any observer sees.
std::uint32_t wanted_layers(const Request& request) {
    std::uint32_t wanted = 0;
    for (std::size_t i = 0; i < (request.sees_layers.single ? 1 : request.observer_count); ++i)
        wanted |= request.sees_layers.arrays[0][i];
    return wanted;
}

} // namespace

bool Index::build(const Request& request) noexcept {
    const bool small = is_small(request);
    const bool shared_order = request.eyes_are_targets;
    const bool own_order = !small && !shared_order && !request.eye.single &&
                           request.target_count > cached_targets &&
                           request.observer_count > request.target_count / 16;
    const bool copies_forwards = !small && (shared_order || own_order) && !request.forward.single &&
                                 request.observer_count > cached_targets;
    const std::size_t longest = std::max(request.target_count, own_order ? request.observer_count : 0);
    const std::size_t columns = 4U + (request.layers.single ? 0U : 1U) + (request.shaped ? 1U : 0U);
    pitch_bytes_ = column_pitch_bytes(longest);
    if (!columns_.reserve(columns * pitch_bytes_) || !starts_.grow(most_keys(request) + 1) ||
        !forwards_.reserve(copies_forwards ? 3 * std::size_t{request.observer_count} : 0) ||
        !observer_order_.reserve(own_order ? request.observer_count : 0) ||
        !bucket_counts_.grow(small ? 0
                                   : std::size_t{task_count(request.executor, longest, grain)} * max_buckets))
        return false;

    grids_ = plan_grids(request);
    order_ = nullptr;
    auto* const sorted = column<std::uint32_t>(0);
    if (small) {
        std::iota(sorted, sorted + request.target_count, 0U);
        starts_[0] = 0;
        std::fill_n(starts_.data() + 1, 3, request.target_count);
    } else {
        if (own_order) {
            const float point = 0;
            sort(request, request.eye, Components<float, 1>{{&point}, 0, true}, nullptr,
                 request.observer_count, observer_order_.data());
            order_ = observer_order_.data();
        } else if (shared_order) {
            order_ = sorted;
        }
        sort(request, request.position, request.radius,
             request.layers.single ? nullptr : request.layers.arrays[0], request.target_count, sorted);
    }
    copy_agents(request, small, copies_forwards);
    // Nothing has set the unseeable ones aside, and the screen takes an infinity but no NaN.
    for (std::size_t c = 1; small && c <= static_cast<std::size_t>(request.dimension); ++c)
        for (float& x : std::span(column<float>(c), request.target_count))
            x = x == x ? x : std::numeric_limits<float>::infinity();
    return true;
}

void Index::sort(const Request& request, const Input<float>& position, const Input<float>& radius,
                 const std::uint32_t* layers, std::uint32_t count, std::uint32_t* sorted) noexcept {
    auto* const keys = column<std::uint32_t>(1);
    const std::uint32_t wanted = layers != nullptr ? wanted_layers(request) : 0;
    const std::uint32_t unseeable = grids_.unseeable_key;
    run_over_range(request.executor, count, grain, [&](Range range) {
        kernels::Call call;
        call.count = range.count;
        call.singles = 0;
        bind(call, 0, position, range.first);
        bind(call, 1, radius, range.first);
        request.kernels->cell_keys(grids_, call, keys + range.first);
        if (layers != nullptr)
            for (std::size_t i = range.first; i < range.first + range.count; ++i)
                keys[i] = (layers[i] & wanted) != 0 ? keys[i] : unseeable;
    });
    sort_by_key({keys, count, unseeable + 1, sorted, starts_.data(), column<std::uint32_t>(2),
                 column<std::uint32_t>(3), bucket_counts_.data()},
                request.executor, task_count(request.executor, count, grain));
}

void Index::copy_agents(const Request& request, bool in_order, bool with_forwards) noexcept {
    const std::size_t count = request.target_count;
    auto* const index = column<std::uint32_t>(0);
    auto* const layers = request.layers.single ? nullptr : column<std::uint32_t>(4);
    auto* const radius = request.shaped ? column<float>(layers != nullptr ? 5 : 4) : nullptr;
    targets_ = {{column<float>(1), column<float>(2), column<float>(3)}, index, layers, radius};
    std::fill_n(index + count, kernels::probe_width, 0U);

    const auto copy = [&](const auto& input, int component, auto* to, Range range) {
        gather(input, component, in_order ? nullptr : index, range.first, range.count, to + range.first);
        if (range.first + range.count == count)
            std::memset(to + count, 0, kernels::probe_width * sizeof *to);
    };
    const int dimension = request.dimension;
    const std::size_t forward_count = with_forwards ? request.observer_count : 0;
    const auto forward = [&](int c) {
        return forwards_.data() + static_cast<std::size_t>(c) * forward_count;
    };

    // A job reads one array at random, which then fits its core's cache and TLB. Several at once would not.
    const std::uint32_t tasks = task_count(request.executor, count, grain);
    const std::size_t parts = with_forwards ? (tasks + 1) / 2 : tasks;
    run_jobs(request.executor, tasks, (2 * static_cast<std::size_t>(dimension) + 2) * parts,
             [&](std::size_t job) {
                 const auto array = static_cast<int>(parts == 1 ? job : job / parts);
                 const auto share = [&](std::size_t all) {
                     return parts == 1 ? Range{0, all} : split(all, parts, job % parts);
                 };
                 if (array < dimension) {
                     copy(request.position, array, column<float>(static_cast<std::size_t>(array) + 1),
                          share(count));
                 } else if (array == dimension && layers != nullptr) {
                     copy(request.layers, 0, layers, share(count));
                 } else if (array == dimension + 1 && radius != nullptr) {
                     copy(request.radius, 0, radius, share(count));
                 } else if (const int c = array - dimension - 2; c >= 0 && with_forwards) {
                     const Range range = share(forward_count);
                     gather(request.forward, c, order_, range.first, range.count, forward(c) + range.first);
                 }
             });

    forward_ = with_forwards ? request.forward : Input<float>();
    for (int c = 0; c < forward_.width; ++c)
        forward_.arrays[c] = forward(c);
}

} // namespace sightlane::perception
