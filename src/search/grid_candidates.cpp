#include "kernels/search/queue.hpp"
#include "src/search/candidates.hpp"

#include <algorithm>

namespace sightlane::search {

using kernels::Probes;
using kernels::probes_for;
using kernels::queue_short_run;
using kernels::short_run;

namespace {

/// Calls `visit(first, count)` for runs that hold each target in the box once.
template <class Visit>
SIGHTLANE_INLINE void for_each_run_in_box(const kernels::Grid& grid, const kernels::Boxes& boxes,
                                          const std::uint32_t* all_starts, std::size_t observer,
                                          Visit visit) noexcept {
    const std::uint32_t* const starts = all_starts + grid.first_key;
    const std::uint32_t size = grid.cell_count;
    const std::uint32_t row_stride = grid.axes[grid.order[1]].stride;
    const std::uint32_t plane_stride = grid.axes[grid.order[2]].stride;
    std::uint64_t width = boxes.cells[grid.order[0]][observer];
    std::uint32_t rows = boxes.cells[grid.order[1]][observer];
    std::uint32_t planes = boxes.cells[grid.order[2]][observer];
    if (width == 0)
        return;

    // Rows or planes that would overlap in the table become one run.
    const std::uint64_t plane_span = width + std::uint64_t{rows - 1} * row_stride;
    const std::uint64_t span = plane_span + std::uint64_t{planes - 1} * plane_stride;
    if (span >= size)
        return visit(starts[0], starts[size] - starts[0]);
    if (plane_span >= plane_stride && planes > 1) {
        width = span;
        rows = planes = 1;
    } else if (width >= row_stride) {
        width = plane_span;
        rows = 1;
    }

    for (std::uint32_t plane = 0; plane < planes; ++plane)
        for (std::uint32_t row = 0, key = boxes.corner[observer] + plane * plane_stride; row < rows;
             ++row, key += row_stride) {
            const std::uint32_t first = key & (size - 1);
            std::uint32_t end = first + static_cast<std::uint32_t>(width);
            if (end > size) [[unlikely]] {
                visit(starts[0], starts[end - size] - starts[0]);
                end = size;
            }
            visit(starts[first], starts[end] - starts[first]);
        }
}

} // namespace

GridCandidates::GridCandidates(const Request& request, const Index& index, ConeTest& test,
                               Scratch& scratch) noexcept
    : request_(request), index_(index), test_(test), scratch_(scratch),
      has_coarse_(index.starts()[index.grids().coarse.first_key] != index.seeable_count()) {}

void GridCandidates::find_boxes() noexcept {
    request_.kernels->find_boxes(index_.grids().fine, test_.scratch().block, scratch_.fine);
    if (has_coarse_)
        request_.kernels->find_boxes(index_.grids().coarse, test_.scratch().block, scratch_.coarse);
}

template <class Visit>
SIGHTLANE_INLINE void GridCandidates::for_each_run(std::uint32_t observer, Visit visit) const noexcept {
    for_each_run_in_box(index_.grids().fine, scratch_.fine, index_.starts(), observer, visit);
    if (has_coarse_)
        for_each_run_in_box(index_.grids().coarse, scratch_.coarse, index_.starts(), observer, visit);
}

/// Returns the place after the observer's probes, which is beyond the queue's size if they do not fit.
SIGHTLANE_NOINLINE std::size_t GridCandidates::queue_any_box(std::size_t start, std::uint32_t observer,
                                                             std::size_t most_probes) noexcept {
    Probes& probes = test_.scratch().probes;
    const std::size_t limit = std::min(start + most_probes, test_.collector().queue_size);
    std::size_t at = start;
    for_each_run(observer, [&](std::uint32_t first, std::uint32_t length) {
        if (const std::size_t end = at + probes_for(length); end > limit) [[unlikely]] {
            at = end;
            return;
        }
        for (; length > short_run; first += short_run, length -= short_run)
            at = queue_short_run(probes, at, observer, first, short_run);
        at = queue_short_run(probes, at, observer, first, length);
    });
    if (at - start <= most_probes)
        return at;
    scratch_.probe_counts[observer] = static_cast<std::uint32_t>(at - start);
    put_off_ |= only(observer);
    return start;
}

ObserverSet GridCandidates::search_light(std::size_t first_place, std::size_t most_probes) noexcept {
    assert(most_probes >= Probes::overrun && most_probes <= test_.collector().queue_size);
    find_boxes();
    put_off_ = 0;
    ConeTest::Scratch& queue = test_.scratch();
    const std::size_t count = queue.block.count;
    const std::size_t queue_size = test_.collector().queue_size;
    for (std::size_t observer = 0; observer < count;) {
        const std::size_t first_queued = observer;
        for (; observer < count; ++observer) {
            if (!has_coarse_)
                observer =
                    request_.kernels->queue_usual_boxes(scratch_.fine, index_.starts(), observer, count,
                                                        queue_size, queue.probes, queue.probe_ends);
            if (observer == count)
                break;
            const std::size_t end =
                queue_any_box(queue.probes.count, static_cast<std::uint32_t>(observer), most_probes);
            if (end > queue_size)
                break;
            queue.probe_ends[observer] = static_cast<std::uint32_t>(queue.probes.count = end);
        }
        assert(observer > first_queued);
        const ObserverSet tested =
            observers_from(static_cast<std::uint32_t>(first_queued), static_cast<std::uint32_t>(observer));
        prefetch_forwards(first_place + count + first_queued, observer - first_queued);
        test_.flush(index_.targets(), tested, tested);
    }
    return put_off_;
}

/// In a big world the next block's forwards are in no cache.
void GridCandidates::prefetch_forwards(std::size_t first_place, std::size_t count) const noexcept {
    constexpr std::uint32_t cached_observers = 16384;
    const float* const records = index_.forward_records();
    if (records == nullptr || request_.observer_count < cached_observers ||
        first_place + count > request_.observer_count)
        return;
    for (const std::uint32_t observer : std::span(index_.observer_order() + first_place, count))
        SIGHTLANE_PREFETCH(records + static_cast<std::size_t>(request_.dimension) * observer);
}

std::uint64_t GridCandidates::count_probes() noexcept {
    find_boxes();
    std::uint64_t count = 0;
    for (std::uint32_t observer = 0; observer < test_.scratch().block.count; ++observer)
        for_each_run(observer,
                     [&](std::uint32_t /*first*/, std::uint32_t length) { count += probes_for(length); });
    return count;
}

void GridCandidates::search_heavy(const Findings& findings) noexcept {
    find_boxes();
    ConeTest::Scratch& queue = test_.scratch();
    Probes& probes = queue.probes;
    const std::size_t full = test_.collector().queue_size - probes_for(short_run);
    for (std::uint32_t observer = 0; observer < queue.block.count && !findings.over_limit(); ++observer) {
        const auto flush = [&](bool finished) {
            queue.probe_ends[observer] = static_cast<std::uint32_t>(probes.count);
            test_.flush(index_.targets(), only(observer), finished ? only(observer) : 0);
        };
        for_each_run(observer, [&](std::uint32_t first, std::uint32_t length) {
            for (std::uint32_t done = 0; done < length; done += short_run) {
                if (probes.count > full)
                    flush(false);
                probes.count = queue_short_run(probes, probes.count, observer, first + done,
                                               std::min(length - done, short_run));
            }
        });
        flush(true);
    }
}

} // namespace sightlane::search
