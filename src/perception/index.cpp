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
    const std::size_t longest = std::max(request.target_count, own_order ? request.observer_count : 0);
    const std::size_t columns = 4U + (request.layers.single ? 0U : 1U) + (request.shaped ? 1U : 0U);
    pitch_bytes_ = column_pitch_bytes(longest);
    if (!columns_.reserve(columns * pitch_bytes_) || !starts_.grow(most_keys(request) + 1) ||
        !records_.reserve(small ? 0 : static_cast<std::size_t>(request.dimension) * longest + 1) ||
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
    copy_targets(request, small);
    has_forwards_ = order_ != nullptr && !request.forward.single;
    if (has_forwards_)
        interleave(request, request.forward, request.observer_count);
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

void Index::interleave(const Request& request, const Input<float>& vectors, std::size_t count) noexcept {
    run_over_range(request.executor, count, 4 * grain, [&](Range range) {
        request.kernels->interleave(vectors.arrays, range.first, range.count, records_.data());
    });
}

void Index::copy_targets(const Request& request, bool in_order) noexcept {
    const std::size_t count = request.target_count;
    auto* const index = column<std::uint32_t>(0);
    float* const position[] = {column<float>(1), column<float>(2), column<float>(3)};
    auto* const layers = request.layers.single ? nullptr : column<std::uint32_t>(4);
    auto* const radius = request.shaped ? column<float>(layers != nullptr ? 5 : 4) : nullptr;
    targets_ = {{position[0], position[1], position[2]}, index, layers, radius};
    for (void* padding :
         std::initializer_list<void*>{index, position[0], position[1], position[2], layers, radius})
        if (padding != nullptr)
            std::memset(static_cast<std::uint32_t*>(padding) + count, 0,
                        kernels::probe_width * sizeof *index);

    if (!in_order)
        interleave(request, request.position, count);
    run_over_range(request.executor, count, in_order ? 4 * grain : grain, [&](Range range) {
        float* const to[] = {position[0] + range.first, position[1] + range.first, position[2] + range.first};
        if (!in_order)
            request.kernels->gather_records(records_.data(), index + range.first, range.count, to);
        // Nothing has set the unseeable ones aside, and the screen takes an infinity but no NaN.
        for (int c = 0; in_order && c < request.dimension; ++c) {
            gather(request.position, c, nullptr, range.first, range.count, to[c]);
            for (float& x : std::span(to[c], range.count))
                x = x == x ? x : std::numeric_limits<float>::infinity();
        }
        const std::uint32_t* const order = in_order ? nullptr : index;
        if (layers != nullptr)
            gather(request.layers, 0, order, range.first, range.count, layers + range.first);
        if (radius != nullptr)
            gather(request.radius, 0, order, range.first, range.count, radius + range.first);
    });
}

} // namespace sightlane::perception
