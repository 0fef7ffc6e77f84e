// What src/ knows of the kernels that search for a few targets.
#pragma once

#include "kernels/scene/sort_table.hpp"
#include "kernels/search/column.hpp"
#include "kernels/walls/cast/fans.hpp"

namespace sightlane::kernels {

/// A set of them is one word. With more, the general search is quicker where all are in range.
constexpr std::uint32_t most_few_targets = 16;

struct FewTargetsCall {
    Column<float> eye, forward, cone, vertical_fov_degrees, up, radius;
    Column<std::uint32_t> self, sees_layers, layers;
    const float* const* position;
    const std::uint64_t* where; ///< Null for every observer.
    std::uint32_t target_count;
    bool same_index;
    bool shaped; ///< There are radii or a vertical limit.
};

/// The observers that see something, in rising order. Both arrays have `max_lanes` elements to spare.
struct Seers {
    std::uint32_t* observer;
    std::uint32_t* targets; ///< A bit for each.
    std::size_t count;
    std::size_t pairs;
};

/// A fan for each of some seers.
struct SeerFans {
    static constexpr std::size_t room = max_rays + max_lanes;

    std::size_t count, ray_count;
    float eye[3][max_rays], to[3][room];
    std::uint32_t ends[max_rays];
    std::uint32_t seer[room], target[room]; ///< By ray.
};

struct FewTargetsKernels {
    /// By dimension less 2. Fills `seers` for the observers from `first`, a multiple of 64, to `end`.
    void (*find_seers[2])(const FewTargetsCall& call, std::size_t first, std::size_t end, Seers& seers);
    /// By dimension less 2. Takes as many seers as fit, from `first` on.
    void (*make_fans[2])(const FewTargetsCall& call, const Seers& seers, std::size_t first, SeerFans& fans);
    /// Writes the seers' rows, with their targets from `first_pair` on. Those have `max_lanes` to spare. It
    /// copies the seers' observers to `filled`.
    void (*write_rows)(const Seers& seers, std::uint32_t target_count, std::size_t first_pair, PairRow* rows,
                       std::uint32_t* targets, std::uint32_t* filled);
};

SIGHTLANE_DECLARE_TABLES(FewTargetsKernels, few_targets_tables, exact);

} // namespace sightlane::kernels
