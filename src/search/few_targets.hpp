// The search for a few targets, such as the players among many guards.
//
// An index would cost more than it saves, and so would a box, a probe and a row for every observer. Here the
// observers are in the lanes, and what one sees is a word with a bit for each target. After the cone test
// only the seers, those that see something, cost anything: their rays are cast, and their rows are written.
#pragma once

#include "kernels/search/few_targets_table.hpp"
#include "src/scene/pair_list.hpp"
#include "src/scene/scene.hpp"
#include "src/search/rim_rule.hpp"

namespace sightlane::search {

class FewTargets {
public:
    explicit FewTargets(const Allocator& allocator) noexcept
        : observers_(allocator), targets_(allocator), fans_(allocator), rim_rules_(allocator) {}

    static bool suits(const scene::Scene& scene, const Query& query) noexcept;

    /// Rows come out by rising index, or nearest first. A failure leaves `pairs` as they were.
    Status update(const scene::Scene& scene, const Query& query, scene::PairList& pairs) noexcept;

private:
    Storage<std::uint32_t> observers_, targets_; ///< The seers' arrays.
    Storage<kernels::SeerFans> fans_;            ///< One for each task.
    Storage<BlockRimRule> rim_rules_;            ///< Likewise, if the search needs them.
};

} // namespace sightlane::search
