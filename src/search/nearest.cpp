#include "src/search/nearest.hpp"

#include "kernels/search/neighbours.hpp"

namespace sightlane::search {
namespace {

/// No target whose rough distance is beyond this is within that exact one.
float rough_limit(double squared_distance) {
    const double limit = squared_distance * (1 + double{kernels::rough_distance_error});
    if (limit >= double{kernels::most_rough_distance})
        return kernels::most_rough_distance;
    return limit > double{kernels::least_rough_distance} ? static_cast<float>(limit)
                                                         : kernels::least_rough_distance;
}

void forget_closest(kernels::ClosestHits& closest, std::uint32_t observer) {
    closest.exact[observer] = {kernels::no_cutoff.squared_distance, 0, 0};
    closest.rough[observer] = kernels::most_rough_distance;
}

} // namespace

Nearest::Nearest(const Request& request, Findings& findings, Scratch scratch, std::uint32_t carried,
                 float search_radius) noexcept
    : request_(request), findings_(findings), scratch_(scratch), carried_(carried),
      search_radius_(search_radius), rough_{scratch.words, scratch.words + padded_hits(request.nearest),
                                            scratch.words + 2 * padded_hits(request.nearest)},
      wants_closest_(request.nearest == 1 && scratch.walls == nullptr) {
    for (std::uint32_t observer = 0; wants_closest_ && observer < kernels::block_size; ++observer)
        forget_closest(closest_, observer);
    queue_size = queue_size_for(request.nearest);
    if (carried != 0)
        group_size = static_cast<std::uint32_t>(
            std::bit_floor(std::clamp<std::size_t>(usual_room / carried, 1, kernels::block_size)));
}

void Nearest::add(const Hits& hits, Row* rows) noexcept {
    if (wants_closest_)
        return keep_closest(hits, rows);
    request_.kernels->unpack_distances(hits.targets, hits.block, hits.probes, rough_);
    for (ObserverSet choosing = start(hits); choosing != 0;) {
        request_.kernels->choose_nearest(rough_, shortlists_, choosing);
        const std::uint64_t* const clear = scratch_.walls != nullptr ? cast_rays(hits, choosing) : nullptr;
        if (findings_.over_limit())
            return;
        choosing = request_.dimension == 2 ? keep_chosen<2>(hits, choosing, clear)
                                           : keep_chosen<3>(hits, choosing, clear);
    }
    unfinished_ = (unfinished_ | hits.present) & ~hits.finished;

    for_each_observer(far_sighted_, [&](std::uint32_t observer) {
        if (best_[observer].cutoff().squared_distance > double{search_radius_} * search_radius_) {
            best_[observer].start(nullptr, request_.nearest);
            inconclusive |= only(observer);
        }
    });

    std::uint32_t total = 0;
    for_each_observer(hits.finished, [&](std::uint32_t observer) { total += best_[observer].size(); });
    Findings::Claim claim = findings_.claim(total, total);
    if (claim.slots != nullptr)
        std::fill_n(claim.seen, total, std::uint16_t{1});
    for_each_observer(hits.finished, [&](std::uint32_t observer) {
        const std::uint32_t kept = best_[observer].size();
        rows[observer] = {std::exchange(claim.first_pair, claim.first_pair + kept), kept};
        if (claim.slots != nullptr)
            best_[observer].write_in_order(std::exchange(claim.slots, claim.slots + kept));
    });
}

/// A running minimum, since lists and heaps would make such a frame up to 1.6 times as long.
void Nearest::keep_closest(const Hits& hits, Row* rows) noexcept {
    request_.kernels->keep_closest(hits.targets, hits.block, hits.probes, closest_);
    const double sure_within = double{search_radius_} * search_radius_;
    std::uint32_t slots[kernels::block_size];
    std::uint32_t count = 0;
    for_each_observer(hits.finished, [&](std::uint32_t observer) {
        const double distance = closest_.exact[observer].squared_distance;
        const bool may_miss_one = distance > sure_within && hits.sees_beyond(observer, search_radius_);
        inconclusive |= ObserverSet{may_miss_one} << observer;
        rows[observer] = {count, !may_miss_one && distance < kernels::no_cutoff.squared_distance ? 1U : 0U};
        slots[count] = closest_.exact[observer].slot;
        forget_closest(closest_, observer);
        count += rows[observer].count;
    });
    const Findings::Claim claim = findings_.claim(count, count);
    if (claim.slots != nullptr) {
        std::copy_n(slots, count, claim.slots);
        std::fill_n(claim.seen, count, std::uint16_t{1});
    }
    for_each_observer(hits.finished,
                      [&](std::uint32_t observer) { rows[observer].first += claim.first_pair; });
}

/// Returns the observers that have hits.
ObserverSet Nearest::start(const Hits& hits) noexcept {
    const std::uint32_t k = request_.nearest;
    ObserverSet with_hits = 0;
    far_sighted_ = 0;
    std::uint32_t first = 0;
    std::size_t room_used = 0;
    for_each_observer(hits.present, [&](std::uint32_t observer) {
        const std::uint32_t end = hits.end_of(observer);
        NearestFew& best = best_[observer];
        kernels::Shortlist& list = shortlists_[observer];
        assert(end >= first && end <= hits.count);
        list = {first, end, end - first, k, kernels::most_rough_distance, 0.0F, 0};
        if ((unfinished_ & only(observer)) != 0) {
            list.limit = rough_limit(best.cutoff().squared_distance);
        } else if (carried_ != 0) {
            best.start(scratch_.neighbours + std::size_t{observer & (group_size - 1)} * carried_, k);
        } else {
            best.start(scratch_.neighbours + room_used, k);
            room_used += std::min(k, end - first);
        }
        if (hits.sees_beyond(observer, search_radius_)) {
            far_sighted_ |= only(observer);
            list.limit = rough_limit(double{search_radius_} * search_radius_);
        }
        with_hits |= ObserverSet{end != first} << observer;
        first = end;
    });
    assert(room_used <= usual_room);
    return with_hits;
}

const std::uint64_t* Nearest::cast_rays(const Hits& hits, ObserverSet observers) noexcept {
    std::size_t rays = 0;
    for_each_observer(observers, [&](std::uint32_t observer) { rays += shortlists_[observer].chosen; });
    if (!findings_.count_rays(rays))
        return nullptr;
    RayCaster caster(request_, hits, rough_.chosen, *scratch_.walls, findings_.rays());
    for_each_observer(observers,
                      [&](std::uint32_t observer) { caster.add(observer, shortlists_[observer].chosen); });
    caster.finish();
    return scratch_.walls->clear;
}

/// `clear` has a bit for each chosen target, or is null for all. Returns the observers that need another
/// wave.
template <int D>
ObserverSet Nearest::keep_chosen(const Hits& hits, ObserverSet observers,
                                 const std::uint64_t* clear) noexcept {
    const kernels::SortedTargets targets = hits.targets;
    ObserverSet again = 0;
    std::size_t next = 0;
    for_each_observer(observers, [&](std::uint32_t observer) {
        kernels::Shortlist& list = shortlists_[observer];
        NearestFew& best = best_[observer];
        for (const std::size_t end = next + list.chosen; next != end; ++next) {
            if (clear != nullptr && (clear[next / 64] >> next % 64 & 1) == 0)
                continue;
            best.offer(kernels::ranked_hit<D>(targets, rough_.chosen[next], hits.block, observer));
        }
        if (clear == nullptr && (hits.finished & ~far_sighted_ & only(observer)) != 0)
            return;
        best.settle();
        const float limit = rough_limit(best.cutoff().squared_distance);
        list.limit = limit < list.limit ? limit : list.limit;
        list.wanted = std::min(2 * list.wanted, list.left);
        again |= ObserverSet{clear != nullptr && list.left != 0 && list.chosen_within < list.limit}
                 << observer;
    });
    return again;
}

} // namespace sightlane::search
