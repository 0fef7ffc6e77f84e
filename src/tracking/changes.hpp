// The few pairs that changed in an update: their events, and what they put into memory or take out.
#pragma once

#include "src/tracking/pairs.hpp"

namespace sightlane::tracking {

/// A remembered meter, when `drained` is the clock.
float awareness_of(const Memory& memory, double drained) noexcept;

class Changes {
public:
    Changes(const Allocator& allocator) noexcept : found_(allocator), gained_(allocator), lost_(allocator) {}

    /// Fills the next frame's events, and makes room for `commit`; false if memory runs out.
    [[nodiscard]] bool find(const Update& update, const Indices& moved_to, Memories& memories) noexcept;

    void commit(const Update& update, Memories& memories) const noexcept;

private:
    /// A pair in one frame.
    struct Change {
        std::uint64_t observer, target;
        std::uint32_t slot, rank;
    };

    [[nodiscard]] bool find_news(const Update& update) noexcept;
    [[nodiscard]] bool find_lost(const Update& update, const Indices& moved_to) noexcept;
    void recall(const Frame& next, Memories& memories) const noexcept;
    void remember(const Update& update, Memories& memories) const noexcept;

    Indices found_;
    List<Change> gained_; ///< In the next frame.
    List<Change> lost_;   ///< In the former.
};

} // namespace sightlane::tracking
