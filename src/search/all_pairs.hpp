// The collector that keeps every pair in plain sight.
#pragma once

#include "src/search/findings.hpp"
#include "src/search/ray_caster.hpp"

namespace sightlane::search {

class AllPairs final : public Collector {
public:
    /// How many words of scratch it needs, if an unfinished observer has at most `carried` entries.
    static std::size_t words_for(const Request& request, std::size_t carried) noexcept {
        return (request.occluders.empty() ? 0 : most_hits + kernels::max_lanes) + 2 * carried;
    }

    /// It only counts the hits.
    explicit AllPairs(const Request& request) noexcept : request_(request) {}

    /// `walls` is null without occluders.
    AllPairs(const Request& request, Findings& findings, RayCaster::Scratch* walls,
             std::span<std::uint32_t> words) noexcept
        : request_(request), findings_(&findings), walls_(walls), hit_slots_(words.data()),
          unfinished_row_(words.subspan(words_for(request, 0))) {}

    void add(const Hits& hits, Row* rows) noexcept override;

    std::uint64_t hit_count = 0;

private:
    void keep_clear(const Hits& hits, Row* rows) noexcept;

    /// For `Findings`. With a null `seen`, each is a lone target.
    struct Entries {
        const std::uint32_t *slots, *seen;
        std::uint32_t count, pairs;

        template <class Bits>
        void copy_to(std::uint32_t* to_slots, Bits* to_seen) const noexcept;
    };

    /// `end_of(observer)` is as in `Hits`, and is called in order.
    template <class EndOf>
    void keep(const Hits& hits, Entries entries, EndOf end_of, Row* rows) noexcept;

    const Request& request_;
    Findings* findings_ = nullptr;
    RayCaster::Scratch* walls_ = nullptr;
    std::uint32_t* hit_slots_ = nullptr;
    /// A row lies in one piece, so one that takes several queues waits here: its slots, and then its bits.
    std::span<std::uint32_t> unfinished_row_;
    std::uint32_t waiting_entries_ = 0, waiting_pairs_ = 0;
};

} // namespace sightlane::search
