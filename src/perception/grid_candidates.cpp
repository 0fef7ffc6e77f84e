#include "src/perception/candidates.hpp"
#include "src/perception/runs.hpp"

namespace sightlane::perception {

using kernels::Probes;
using kernels::usual_rows;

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
    perception::for_each_run(index_.grids().fine, scratch_.fine, index_.starts(), observer, visit);
    if (has_coarse_)
        perception::for_each_run(index_.grids().coarse, scratch_.coarse, index_.starts(), observer, visit);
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
    const auto& row_keys = scratch_.fine.row_keys;
    const std::uint32_t* const starts = index_.starts();
    const std::uint32_t usual_limit = has_coarse_ ? 0 : short_run;
    const std::size_t count = queue.block.count;
    const std::size_t queue_size = test_.collector().queue_size;
    // In a big world the next block's forwards are in no cache. Asked for all at once, they would stall.
    const bool fetches =
        index_.forward_records() != nullptr && first_place + 2 * count <= request_.observer_count;
    const std::uint32_t* const coming =
        fetches ? index_.observer_order() + first_place + count : queue.block.index;
    const float* const coming_forwards = fetches ? index_.forward_records() : queue.block.eye[0];
    const std::size_t record_size = fetches ? static_cast<std::size_t>(request_.dimension) : 0;
    for (std::size_t observer = 0; observer < count;) {
        const std::size_t first_queued = observer;
        std::size_t queued = 0;
        // The usual box, of three short runs, takes no branch that depends on it.
        for (; observer < count; ++observer) {
            std::uint32_t first[usual_rows];
            std::uint32_t length[usual_rows];
            std::uint32_t all_lengths = 0;
            SIGHTLANE_UNROLL(3)
            for (std::size_t row = 0; row < usual_rows; ++row) {
                first[row] = starts[row_keys[row][0][observer]];
                length[row] = starts[row_keys[row][1][observer]] - first[row];
                all_lengths |= length[row];
            }
            SIGHTLANE_PREFETCH(coming_forwards + record_size * coming[observer]);
            std::size_t at = queued;
            if (all_lengths < usual_limit) [[likely]] {
                SIGHTLANE_UNROLL(3)
                for (std::size_t row = 0; row < usual_rows; ++row)
                    at = queue_short_run(queue.probes, at, static_cast<std::uint32_t>(observer), first[row],
                                         length[row]);
            } else {
                at = queue_any_box(at, static_cast<std::uint32_t>(observer), most_probes);
            }
            if (at > queue_size)
                break;
            queued = at;
            queue.probe_ends[observer] = static_cast<std::uint32_t>(at);
        }
        queue.probes.count = queued;
        const ObserverSet tested =
            observers_from(static_cast<std::uint32_t>(first_queued), static_cast<std::uint32_t>(observer));
        test_.flush(index_.targets(), tested, tested);
    }
    return put_off_;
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

} // namespace sightlane::perception
