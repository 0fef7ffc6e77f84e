#include "src/search/index.hpp"

#include "src/core/tasks.hpp"
#include "src/scene/pair_list.hpp"
#include "src/search/key_sort.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::search {
namespace {

/// Agents a task: fewer are filed sooner than a thread wakes.
constexpr std::size_t grain = 4096;

/// With fewer targets the index stays in cache in whatever order it is read.
constexpr std::uint32_t cached_targets = 32768;

/// The other axes follow, and then any layers and radii.
constexpr std::size_t key_column = 0, index_column = 1, x_column = 2;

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
    const bool own_order = !small && !request.eyes_are_targets && !request.eye.single &&
                           request.target_count > cached_targets &&
                           request.observer_count > request.target_count / 16;
    const std::size_t longest = std::max(request.target_count, own_order ? request.observer_count : 0);
    const auto axes = static_cast<std::size_t>(request.dimension);
    const std::size_t columns =
        x_column + axes + (request.layers.single ? 0U : 1U) + (request.shaped ? 1U : 0U);
    pitch_bytes_ = column_pitch_bytes(longest);
    if (!columns_.reserve(scene::size_or_most(std::uint64_t{columns} * pitch_bytes_)) ||
        !starts_.grow(most_keys(request) + 1) || !records_.reserve(small ? 0 : axes * longest + 1) ||
        !observer_order_.reserve(own_order ? request.observer_count : 0))
        return false;

    grids_ = plan_grids(request);
    assert(grids_.unseeable_key < most_keys(request));
    lay_out_targets(request);
    order_ = own_order                            ? observer_order_.data()
             : request.eyes_are_targets && !small ? targets_.index
                                                  : nullptr;
    if (own_order)
        sort_observers(request);
    if (small) {
        starts_[0] = 0;
        std::fill_n(starts_.data() + 1, 3, request.target_count);
        run_over_range(request.executor, request.target_count, 8 * grain,
                       [&](Range slots) { copy_targets(request, nullptr, slots); });
    } else {
        sort_targets(request);
    }
    for (std::size_t i = index_column; i < columns; ++i)
        std::memset(column<std::uint32_t>(i) + request.target_count, 0, kernels::probe_width * sizeof(float));
    assert(seeable_count() <= request.target_count);
    // The positions have left the records by now.
    has_forwards_ = order_ != nullptr && !request.forward.single;
    if (has_forwards_)
        run_over_range(request.executor, request.observer_count, grain, [&](Range range) {
            request.kernels->interleave(request.forward.arrays, range.first, range.count, records_.data());
        });
    return true;
}

void Index::lay_out_targets(const Request& request) noexcept {
    std::size_t next = x_column;
    const auto take = [&](bool wanted) { return wanted ? column<float>(next++) : nullptr; };
    targets_ = {{take(true), take(true), take(request.dimension == 3)},
                column<std::uint32_t>(index_column),
                request.layers.single ? nullptr : column<std::uint32_t>(next++),
                take(request.shaped)};
}

void Index::find_keys(const Request& request, const Input<float>& position, const Input<float>& radius,
                      Range range) noexcept {
    kernels::Call call;
    call.count = range.count;
    call.singles = 0;
    bind(call, 0, position, range.first);
    bind(call, 1, radius, range.first);
    request.kernels->cell_keys(grids_, call, column<std::uint32_t>(key_column) + range.first);
}

template <class Then>
void Index::sort(const Request& request, std::uint32_t count, std::uint32_t* sorted,
                 Then sorted_strip) noexcept {
    // A strip's scratch is its own stretch of the first axis, which it fills only afterwards.
    const KeySort sort{
        column<std::uint32_t>(key_column), count, grids_.unseeable_key + 1, sorted, starts_.data(),
        column<std::uint32_t>(x_column)};
    std::fill_n(column<std::uint32_t>(key_column) + count, kernels::max_lanes, sort.key_count);
    starts_[sort.key_count] = count;
    const std::uint32_t strips = task_count(request.executor, count, grain);
    std::uint32_t borders[max_tasks + 1];
    sort.cut(strips, borders);
    run_tasks(request.executor, strips, [&](std::uint32_t strip) {
        sorted_strip(sort.sort_strip(request, borders[strip], borders[strip + 1]));
    });
}

void Index::sort_observers(const Request& request) noexcept {
    const float point = 0;
    run_over_range(request.executor, request.observer_count, grain, [&](Range range) {
        find_keys(request, request.eye, Components<float, 1>{{&point}, 0, true}, range);
    });
    sort(request, request.observer_count, observer_order_.data(), [](Range /*places*/) {});
}

void Index::sort_targets(const Request& request) noexcept {
    auto* const keys = column<std::uint32_t>(key_column);
    const std::uint32_t* const layers = request.layers.arrays[0];
    const std::uint32_t wanted = request.layers.single ? 0 : wanted_layers(request);
    run_over_range(request.executor, request.target_count, grain, [&](Range range) {
        find_keys(request, request.position, request.radius, range);
        if (const std::uint32_t unseeable = grids_.unseeable_key; !request.layers.single)
            for (std::size_t i = range.first; i < range.first + range.count; ++i)
                keys[i] = (layers[i] & wanted) != 0 ? keys[i] : unseeable;
        request.kernels->interleave(request.position.arrays, range.first, range.count, records_.data());
    });
    sort(request, request.target_count, column<std::uint32_t>(index_column),
         [&](Range slots) { copy_targets(request, targets_.index, slots); });
}

/// A null order leaves each target in the slot of its index.
void Index::copy_targets(const Request& request, const std::uint32_t* order, Range slots) const noexcept {
    const auto [first, count] = slots;
    float* position[3] = {};
    for (int c = 0; c < request.dimension; ++c)
        position[c] = const_cast<float*>(targets_.position[c]) + first;
    if (order != nullptr) {
        request.kernels->gather_records(records_.data(), order + first, count, position);
    } else {
        std::uint32_t* const index = column<std::uint32_t>(index_column) + first;
        std::iota(index, index + count, static_cast<std::uint32_t>(first));
        // Nothing has set the unseeable ones aside, and the screen takes an infinity but no NaN.
        for (int c = 0; c < request.dimension; ++c) {
            gather(request.position, c, nullptr, first, count, position[c]);
            for (float& x : std::span(position[c], count))
                x = x == x ? x : std::numeric_limits<float>::infinity();
        }
    }
    if (targets_.layers != nullptr)
        gather(request.layers, 0, order, first, count, const_cast<std::uint32_t*>(targets_.layers) + first);
    if (targets_.radius != nullptr)
        gather(request.radius, 0, order, first, count, const_cast<float*>(targets_.radius) + first);
}

} // namespace sightlane::search
