// The collector that keeps every pair in plain sight.
#pragma once

#include "src/perception/findings.hpp"
#include "src/perception/wall_filter.hpp"

namespace sightlane::perception {

class AllPairs final : public Collector {
public:
    static constexpr std::size_t unpacked_size = most_hits + kernels::max_lanes;

    /// A row lies in one piece, so the entries of an unfinished one wait here.
    struct LongRow {
        std::span<std::uint32_t> slots;
        std::uint16_t* seen;
    };

    /// With occluders it needs `walls`, and `unpacked` with room for `unpacked_size` hits. Else `walls` is
    /// null.
    AllPairs(const Request& request, Findings& findings, WallFilter::Scratch* walls, std::uint32_t* unpacked,
             LongRow long_row) noexcept
        : request_(request), findings_(findings), walls_(walls), unpacked_(unpacked), long_row_(long_row) {}

    void add(const Hits& hits, Row* rows) noexcept override;

private:
    /// What is left of a queue's hits.
    struct Entries {
        const std::uint32_t* slots;
        const std::uint16_t* seen; ///< Null if the slots are target indices.
        std::uint32_t count, pairs;
    };

    /// `end_of(observer)` is as in `Hits`, and is called in order.
    template <class EndOf>
    void keep(const Hits& hits, Entries entries, EndOf end_of, Row* rows) noexcept;
    void keep_clear(const Hits& hits, Row* rows) noexcept;

    const Request& request_;
    Findings& findings_;
    WallFilter::Scratch* walls_;
    std::uint32_t* unpacked_;
    LongRow long_row_;
    std::uint32_t waiting_entries_ = 0;
    std::uint32_t waiting_pairs_ = 0;
};

} // namespace sightlane::perception
