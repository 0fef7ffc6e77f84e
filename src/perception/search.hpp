// Finds every observer's targets in the index.
#pragma once

#include "src/perception/findings.hpp"
#include "src/perception/index.hpp"
#include "src/perception/nearest.hpp"

namespace sightlane::perception {

/// One task's scratch, sized to stay in the first-level cache.
struct Workspace {
    kernels::Aims aims;
    kernels::Probes probes;
    float gathered[10][kernels::block_size]; ///< The observers' inputs, when they are taken out of order.
    std::uint32_t observers[kernels::block_size];
    std::uint32_t
        probe_ends[kernels::block_size]; ///< By observer: the place in the queue after its last probe.
};

class Search {
public:
    explicit Search(const Allocator& allocator) noexcept : workspaces_(allocator), candidates_(allocator) {}

    /// `nearest` is 0 for all, and at most the number of targets. False if memory ran out.
    [[nodiscard]] bool prepare(const World& world, std::uint32_t nearest) noexcept;

    /// Stops early once the findings are over their limit.
    void run(const World& world, const Index& index, Findings& findings) noexcept;

private:
    Storage<Workspace> workspaces_;
    Storage<Nearest::Candidate> candidates_;
    std::uint32_t tasks_ = 1;
    std::uint32_t nearest_ = 0;
};

} // namespace sightlane::perception
