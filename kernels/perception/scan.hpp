// Tests queued runs of targets against their observers.
#pragma once

#include "kernels/perception/aim.hpp"

namespace sightlane::kernels {
namespace {

/// One vector of one run a turn. Moving on to the next run is arithmetic, not a branch: runs are one to three
/// vectors long, which no predictor can learn. Returns false if the guard tripped.
template <int D, bool shaped, bool careful>
SIGHTLANE_LOOP bool scan_runs(const Scan& job, std::uint32_t& hit_count) {
    const SortedTargets targets = *job.targets;
    const Aims& aims = *job.aims;
    const bool want_slots = job.want_slots;
    std::uint32_t* const hits = job.hits;
    std::uint32_t* const ends = job.ends;
    const Run* const last = job.runs + job.run_count;

    Guard guard = careful ? Guard::careful() : Guard::hopeful();
    std::size_t found = 0;
    std::uint32_t done = 0;
    for (const Run* run = job.runs; run != last;) {
        const std::size_t observer = run->observer;
        const std::uint32_t slot = run->first + done;
        const std::uint32_t left = run->count - done;
        const std::uint32_t finished = left <= lane_count ? 1 : 0;
        run += finished;
        done = (done + static_cast<std::uint32_t>(lane_count)) & (finished - 1);

        std::conditional_t<shaped, View<D>, Sight<D>> view;
        visit_fields(view, [&](Float& value, int field) { value = aims.fields[field][observer]; });
        Vec<D> position = each<D>([&](int c) { return load(targets.position[c] + slot); });
        const Int index = load(targets.index + slot);
        Bool seen = less_signed(lane_indices(), left) & unequal(index, aims.self[observer]);
        if constexpr (shaped)
            seen = seen & sees(guard, view, position, load(targets.radius + slot));
        else
            seen = seen & sees(guard, view, position);
        if (targets.layers != nullptr)
            seen = seen & unequal(load(targets.layers + slot) & aims.sees_layers[observer], 0U);

        found += store_packed(hits + found, want_slots ? lane_indices() + slot : index, to_bits(seen));
        ends[observer] = static_cast<std::uint32_t>(found);
    }
    hit_count = static_cast<std::uint32_t>(found);
    return !guard.tripped();
}

template <int D>
std::uint32_t scan(const Scan& job) {
    std::uint32_t hits = 0;
    if (job.targets->radius != nullptr) {
        if (!scan_runs<D, true, false>(job, hits))
            scan_runs<D, true, true>(job, hits);
    } else if (!scan_runs<D, false, false>(job, hits)) {
        scan_runs<D, false, true>(job, hits);
    }
    return hits;
}

} // namespace
} // namespace sightlane::kernels
