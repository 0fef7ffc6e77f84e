#include "src/search/all_pairs.hpp"

#include "src/core/backend.hpp"

namespace sightlane::search {

void AllPairs::add(const Hits& hits, Row* rows) noexcept {
    hit_count += hits.count;
    if (findings_ == nullptr)
        return;
    if (walls_ != nullptr)
        return keep_clear(hits, rows);
    const kernels::Probes& probes = hits.probes;
    keep(
        hits, {probes.slots, probes.hit, static_cast<std::uint32_t>(probes.count), hits.count},
        [hits](std::uint32_t observer) { return hits.end_of(observer); }, rows);
}

void AllPairs::keep_clear(const Hits& hits, Row* rows) noexcept {
    if (!findings_->count_rays(hits.count))
        return;
    request_.kernels->unpack_slots(hits.probes, hit_slots_);
    RayCaster caster(request_, hits, hit_slots_, *walls_, findings_->rays());
    std::uint32_t ends[kernels::block_size];
    std::size_t observers = 0;
    std::uint32_t first = 0;
    for_each_observer(hits.present, [&](std::uint32_t observer) {
        const std::uint32_t end = ends[observers++] = hits.end_of(observer);
        caster.add(observer, end - std::exchange(first, end));
    });
    caster.finish();

    const kernels::FanKernels& rays = active(kernels::fan_tables);
    const auto count =
        static_cast<std::uint32_t>(rays.pack(hit_slots_, walls_->clear, hits.count, hit_slots_));
    rays.renumber(walls_->clear, ends, observers);
    keep(
        hits, {hit_slots_, nullptr, count, count},
        [next = ends + 0](std::uint32_t /*observer*/) mutable { return *next++; }, rows);
}

template <class Bits>
void AllPairs::Entries::copy_to(std::uint32_t* to_slots, Bits* to_seen) const noexcept {
    std::copy_n(slots, count, to_slots);
    if (seen == nullptr)
        std::fill_n(to_seen, count, Bits{1});
    else
        std::transform(seen, seen + count, to_seen,
                       [](std::uint32_t bits) { return static_cast<Bits>(bits); });
}

template <class EndOf>
void AllPairs::keep(const Hits& hits, Entries entries, EndOf end_of, Row* rows) noexcept {
    const std::uint32_t waited = waiting_pairs_;
    if (hits.finished == 0 || waited != 0) {
        const std::size_t room = unfinished_row_.size() / 2;
        assert(std::has_single_bit(hits.present) && waiting_entries_ + entries.count <= room);
        std::uint32_t* const slots = unfinished_row_.data();
        entries.copy_to(slots + waiting_entries_, slots + room + waiting_entries_);
        waiting_entries_ += entries.count;
        waiting_pairs_ += entries.pairs;
        if (hits.finished == 0)
            return;
        entries = {slots, slots + room, std::exchange(waiting_entries_, 0), std::exchange(waiting_pairs_, 0)};
    }
    const Findings::Claim claim = findings_->claim(entries.count, entries.pairs);
    if (claim.slots != nullptr)
        entries.copy_to(claim.slots, claim.seen);

    const auto lowest = static_cast<std::uint32_t>(std::countr_zero(hits.finished));
    const auto end = static_cast<std::uint32_t>(std::bit_width(hits.finished));
    assert(hits.finished == observers_from(lowest, end));
    for (std::uint32_t observer = lowest, first = claim.first_pair; observer < end; ++observer) {
        const std::uint32_t next = claim.first_pair + waited + end_of(observer);
        rows[observer] = {first, next - first};
        first = next;
    }
}

} // namespace sightlane::search
