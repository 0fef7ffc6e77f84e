// Finds every observer's targets in the index.
#pragma once

#include "src/perception/index.hpp"
#include "src/perception/nearest.hpp"
#include "src/perception/result.hpp"

namespace sightlane::perception {

/// One task's scratch, sized to stay in the first-level cache.
struct Workspace {
    static constexpr std::uint32_t max_runs = 512;
    static constexpr std::uint32_t max_candidates = 4096;

    kernels::Aims aims;
    float gathered[13][kernels::block_size]; ///< The observers' inputs, when they are taken out of order.
    std::uint32_t observers[kernels::block_size];
    std::uint32_t ends[kernels::block_size];
    kernels::Run runs[max_runs];
    std::uint32_t hits[max_candidates + kernels::padding];
};

class Search {
public:
    explicit Search(const Allocator& allocator) noexcept : workspaces_(allocator), candidates_(allocator) {}

    /// `nearest` is 0 for all, and at most the number of targets. False if memory ran out.
    [[nodiscard]] bool prepare(const World& world, std::uint32_t nearest) noexcept;

    /// Stops early once the output is over its limit.
    void run(const World& world, const Index& index, Output& output) noexcept;

private:
    Storage<Workspace> workspaces_;
    Storage<Nearest::Candidate> candidates_;
    std::uint32_t tasks_ = 1;
    std::uint32_t nearest_ = 0;
};

} // namespace sightlane::perception
