// Finds the pairs of a scene. `Perception` and `Tracker` each own one.
#pragma once

#include "src/perception/search.hpp"

namespace sightlane::perception {

class Engine {
public:
    explicit Engine(const Allocator& allocator) noexcept
        : index_(allocator), search_(allocator), findings_(allocator), pairs_(allocator) {}

    /// A failure leaves the last pairs as they were.
    Status update(const pairs::Scene& scene, const Query& query) noexcept;

    [[nodiscard]] pairs::PairList& pairs() noexcept { return pairs_; }
    [[nodiscard]] const pairs::PairList& pairs() const noexcept { return pairs_; }

    /// Of the last update that had observers and targets.
    [[nodiscard]] bool eyes_were_targets() const noexcept { return eyes_were_targets_; }
    [[nodiscard]] const float* forward_records() const noexcept { return index_.forward_records(); }

private:
    Status search(const Request& request, const Query& query) noexcept;

    Index index_;
    Search search_;
    Findings findings_;
    pairs::PairList pairs_;
    bool eyes_were_targets_ = false;
};

} // namespace sightlane::perception
