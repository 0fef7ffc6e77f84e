// The failures that both methods of search can meet. Only the calling thread reports them.
#pragma once

#include "src/core/refuse.hpp"

namespace sightlane::search {

inline constexpr char too_many_pairs[] =
    "the observers see more pairs than max_pairs; raise it, shorten the cones' range, or set nearest";

inline Status refuse_pairs() noexcept { return refuse(Status::too_many_pairs, too_many_pairs); }

inline Status refuse_rays() noexcept {
    return refuse(Status::too_many_pairs,
                  "the occluders would get more rays than max_rays; raise it, or shorten the cones' range");
}

inline Status refuse_memory_for_pairs() noexcept {
    return refuse(Status::out_of_memory,
                  "the allocator has no room for the pairs that are seen; give it more, "
                  "shorten the cones' range, or set nearest");
}

inline Status refuse_memory_for_search() noexcept {
    return refuse(Status::out_of_memory, "the allocator has no room for the search's scratch memory; give it "
                                         "more, or pass fewer observers and targets");
}

} // namespace sightlane::search
