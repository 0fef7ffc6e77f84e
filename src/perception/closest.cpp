#include "src/perception/closest.hpp"

#include <algorithm>

namespace sightlane::perception {

Closest::Closest(const Request& request, Findings& findings, float search_radius) noexcept
    : request_(request), findings_(findings), search_radius_(search_radius) {
    group_size = kernels::block_size;
    for (std::uint32_t observer = 0; observer < kernels::block_size; ++observer)
        clear(observer);
}

void Closest::clear(std::uint32_t observer) noexcept {
    closest_.exact[observer] = kernels::no_cutoff;
    closest_.rough[observer] = kernels::most_rough_distance;
}

void Closest::add(const Hits& hits, Row* rows) noexcept {
    request_.kernels->keep_closest(hits.targets, hits.block, hits.probes, closest_);
    const double sure_within = double{search_radius_} * search_radius_;
    std::uint32_t targets[kernels::block_size];
    std::uint32_t count = 0;
    for_each_observer(hits.finished, [&](std::uint32_t observer) {
        const kernels::Neighbour best = closest_.exact[observer];
        const bool may_miss_one =
            best.squared_distance > sure_within && hits.sees_beyond(observer, search_radius_);
        inconclusive |= ObserverSet{may_miss_one} << observer;
        rows[observer] = {
            count, !may_miss_one && best.squared_distance < kernels::no_cutoff.squared_distance ? 1U : 0U};
        targets[count] = best.index;
        count += rows[observer].count;
        clear(observer);
    });
    const Findings::Claim claim = findings_.claim(count, count);
    if (claim.slots != nullptr)
        std::copy_n(targets, count, claim.slots);
    for_each_observer(hits.finished,
                      [&](std::uint32_t observer) { rows[observer].first += claim.first_pair; });
}

} // namespace sightlane::perception
