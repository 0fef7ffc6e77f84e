// Finds every observer's targets in the index.
#pragma once

#include "src/perception/findings.hpp"
#include "src/perception/index.hpp"
#include "src/perception/nearest.hpp"

namespace sightlane::perception {

/// One task's scratch, sized to stay in the first-level cache.
struct Workspace {
    kernels::ObserverBlock block;
    kernels::Probes probes;
    float gathered[13][kernels::block_size]; ///< The observers' inputs, when they are taken out of order.
    std::uint32_t observers[kernels::block_size];
    std::uint32_t
        probe_ends[kernels::block_size]; ///< By observer: the place in the queue after its last probe.
};

class Search {
public:
    explicit Search(const Allocator& allocator) noexcept : workspaces_(allocator), candidates_(allocator) {}

    /// Both are false if memory ran out.
    [[nodiscard]] bool prepare(const Request& request) noexcept;
    [[nodiscard]] bool grow() noexcept;

    /// Whether the last run is void for want of scratch: a large `nearest` gets only as much as its rows
    /// need.
    [[nodiscard]] bool outgrown() const noexcept { return outgrown_.load(std::memory_order_relaxed); }

    /// Stops early once the findings are over their limit.
    void run(const Request& request, const Index& index, Findings& findings) noexcept;

private:
    Storage<Workspace> workspaces_;
    Storage<Nearest::Candidate> candidates_;
    std::uint32_t tasks_ = 1;
    std::size_t most_candidates_ = 0;
    std::size_t candidate_room_ = 1024; ///< For each task.
    std::atomic<bool> outgrown_{false};
};

} // namespace sightlane::perception
