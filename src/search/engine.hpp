// Finds the pairs of a scene. `Perception` and `Tracker` each own one.
#pragma once

#include "src/search/few_targets.hpp"
#include "src/search/search.hpp"

namespace sightlane::search {

class Engine {
public:
    explicit Engine(const Allocator& allocator) noexcept
        : few_targets_(allocator), index_(allocator), search_(allocator), findings_(allocator),
          pairs_(allocator), hints_(allocator) {}

    /// A failure leaves the last pairs as they were.
    Status update(const scene::Scene& scene, const Query& query) noexcept;

    [[nodiscard]] scene::PairList& pairs() noexcept { return pairs_; }
    [[nodiscard]] const scene::PairList& pairs() const noexcept { return pairs_; }

private:
    [[nodiscard]] bool reserve_hints(std::size_t observers) noexcept;
    Status search(const Request& request, const Query& query) noexcept;

    FewTargets few_targets_;
    Index index_;
    Search search_;
    Findings findings_;
    scene::PairList pairs_;
    Storage<std::uint32_t> hints_;
};

} // namespace sightlane::search
