// Prepares a block of observers, tests the probes that are queued for them, and hands the hits to a
// collector.
#pragma once

#include "src/search/collector.hpp"
#include "src/search/index.hpp"

namespace sightlane::search {

class ConeTest {
public:
    /// One task's, sized to stay in the first-level cache.
    struct Scratch {
        kernels::ObserverBlock block;
        kernels::Probes probes;
        std::uint32_t probe_ends[kernels::block_size]; ///< By observer: where its probes end in the queue.
    };

    ConeTest(const Request& request, const Index& index, Scratch& scratch, Collector& collector) noexcept;

    /// Both take places in the index's order of observers, and where the block's rows are to go. The first is
    /// for the first pass, and cuts ranges to just over the search radius. One object must not be given both.
    void load(std::uint32_t first, std::uint32_t count, scene::Row* rows) noexcept;
    void load(std::span<const std::uint32_t> places, scene::Row* rows) noexcept;

    /// Tests the queue and empties it. The sets are as in `Hits`.
    void flush(const kernels::SortedTargets& targets, ObserverSet present, ObserverSet finished) noexcept;

    [[nodiscard]] Scratch& scratch() const noexcept { return scratch_; }
    [[nodiscard]] const Collector& collector() const noexcept { return collector_; }

private:
    /// From `block.index`. Eyes that are not null are read from `first` on instead.
    void prepare(const float* const* eyes, std::uint32_t first, float most_range) noexcept;

    const Request& request_;
    const Index& index_;
    Scratch& scratch_;
    Collector& collector_;
    scene::Row* rows_ = nullptr;
    std::uint32_t singles_filled_ =
        0; ///< How many observers of the block hold the inputs that are one value.
};

} // namespace sightlane::search
