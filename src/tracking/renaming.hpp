// The former frame's pairs by the next update's indices, after despawns, forgets and reordered arrays.
#pragma once

#include "src/tracking/draft.hpp"

namespace sightlane::tracking {

class Renaming {
public:
    Renaming(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// False if memory runs out.
    [[nodiscard]] bool prepare(const Draft& draft) noexcept;

    /// By former pair. The cones mean something only if the next observers have groups.
    const std::uint32_t *targets = nullptr, *cones = nullptr;
    /// The target of a pair that cannot go on: the index after the last.
    std::uint32_t gone = 0;
    bool renamed = false; ///< If not, no pair is `gone`.

private:
    void rename_targets(const Draft& draft) noexcept;
    void rename_cones(const Draft& draft) noexcept;

    Allocator allocator_;
    Indices next_target_{allocator_}, targets_{allocator_}, cones_{allocator_};
};

} // namespace sightlane::tracking
