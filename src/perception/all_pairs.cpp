#include "src/perception/all_pairs.hpp"

#include "src/core/backend.hpp"

namespace sightlane::perception {

void AllPairs::add(const Hits& hits, Row* rows) noexcept {
    if (walls_ != nullptr)
        return keep_clear(hits, rows);
    const kernels::Probes& probes = hits.probes;
    keep(
        hits, {probes.slots, probes.seen, static_cast<std::uint32_t>(probes.count), hits.count},
        [before = probes.hits_before, ends = hits.probe_ends](std::uint32_t observer) {
            return before[ends[observer]];
        },
        rows);
}

void AllPairs::keep_clear(const Hits& hits, Row* rows) noexcept {
    if (!findings_.count_rays(hits.count))
        return;
    request_.kernels->write_pairs(nullptr, hits.probes.slots, hits.probes.seen, unpacked_,
                                  unpacked_ + hits.count);
    WallFilter filter(request_, hits, unpacked_, *walls_);
    std::uint32_t ends[kernels::block_size];
    std::size_t observers = 0;
    std::uint32_t first = 0;
    for_each_observer(hits.present, [&](std::uint32_t observer) {
        const std::uint32_t end = ends[observers++] = hits.end_of(observer);
        filter.add(observer, end - std::exchange(first, end));
    });
    filter.finish();

    const kernels::RayKernels& rays = active(kernels::ray_tables);
    const auto pairs =
        static_cast<std::uint32_t>(rays.pack(walls_->targets, walls_->clear, hits.count, walls_->targets));
    rays.renumber(walls_->clear, ends, observers);
    keep(
        hits, {walls_->targets, nullptr, pairs, pairs},
        [next = ends + 0](std::uint32_t /*observer*/) mutable { return *next++; }, rows);
}

template <class EndOf>
void AllPairs::keep(const Hits& hits, Entries entries, EndOf end_of, Row* rows) noexcept {
    const auto copy = [&](std::uint32_t* slots, std::uint16_t* seen, std::size_t at) {
        std::copy_n(entries.slots, entries.count, slots + at);
        if (entries.seen != nullptr)
            std::copy_n(entries.seen, entries.count, seen + at);
    };
    const std::uint32_t waited = waiting_pairs_;
    if (hits.finished == 0 || waited != 0) {
        assert(std::has_single_bit(hits.present) &&
               waiting_entries_ + entries.count <= long_row_.slots.size());
        copy(long_row_.slots.data(), long_row_.seen, waiting_entries_);
        waiting_entries_ += entries.count;
        waiting_pairs_ += entries.pairs;
        if (hits.finished == 0)
            return;
        entries = {long_row_.slots.data(), entries.seen != nullptr ? long_row_.seen : nullptr,
                   std::exchange(waiting_entries_, 0), std::exchange(waiting_pairs_, 0)};
    }
    const Findings::Claim claim = findings_.claim(entries.count, entries.pairs);
    if (claim.slots != nullptr)
        copy(claim.slots, claim.seen, 0);

    // The finished observers are adjacent.
    const auto end = static_cast<std::uint32_t>(std::bit_width(hits.finished));
    std::uint32_t first = claim.first_pair;
    for (auto observer = static_cast<std::uint32_t>(std::countr_zero(hits.finished)); observer < end;
         ++observer) {
        const std::uint32_t next = claim.first_pair + waited + end_of(observer);
        rows[observer] = {first, next - first};
        first = next;
    }
}

} // namespace sightlane::perception
