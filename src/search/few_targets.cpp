#include "src/search/few_targets.hpp"

#include "kernels/search/neighbours.hpp"
#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/search/column_of.hpp"
#include "src/search/refusals.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::search {
namespace {

using kernels::max_rays;
using kernels::Seers;

/// With `nearest`, every pair in the cone has its ray cast here, which the general search would spare.
constexpr std::uint32_t most_targets_for_nearest = 4;

constexpr std::size_t tests_per_task = 8192;

kernels::FewTargetsCall call_of(const scene::Scene& scene) {
    return {column_of(scene.eye),
            column_of(scene.forward),
            column_of(scene.cone),
            column_of(scene.vertical_fov_degrees),
            column_of(scene.up),
            column_of(scene.radius),
            column_of(scene.self),
            column_of(scene.sees_layers),
            column_of(scene.layers),
            scene.position.arrays,
            scene.where,
            scene.target_count,
            scene.same_index,
            scene.shaped};
}

/// Takes the blocked targets out of each seer's word. `rim_rule` is null if the search does not need it.
void cast_rays(const scene::Scene& scene, const kernels::FewTargetsCall& call, Seers& seers,
               kernels::SeerFans& fans, BlockRimRule* rim_rule, RayBudget& budget) {
    std::uint64_t cast[mask_words(max_rays)], clear[mask_words(max_rays)];
    for (std::size_t first = 0; first < seers.count && !budget.exceeded(); first += fans.count) {
        active(kernels::few_targets_tables).make_fans[scene.dimension - 2](call, seers, first, fans);
        walls::set_first(cast, fans.ray_count);
        walls::set_first(clear, fans.ray_count);
        const walls::NamedFans rays{{fans.count,
                                     fans.ray_count,
                                     {fans.eye[0], fans.eye[1], fans.eye[2]},
                                     fans.ends,
                                     {fans.to[0], fans.to[1], fans.to[2]},
                                     clear},
                                    seers.observer + first,
                                    fans.target};
        if (rim_rule != nullptr)
            rim_rule->block(scene, rays, budget);
        else
            scene.occluders.block(rays);
        for (std::size_t i = 0; i < mask_words(fans.ray_count); ++i)
            for (std::uint64_t blocked = cast[i] ^ clear[i]; blocked != 0; blocked &= blocked - 1) {
                const std::size_t ray = 64 * i + static_cast<std::size_t>(std::countr_zero(blocked));
                seers.targets[fans.seer[ray]] ^= 1U << fans.target[ray];
                --seers.pairs;
            }
    }
}

using Ranked = kernels::Neighbour[most_targets_for_nearest];

/// Puts a seer's targets nearest first, and returns how many there are.
std::uint32_t rank(const scene::Scene& scene, const Seers& seers, std::size_t seer, Ranked& ranked) {
    std::uint32_t count = 0;
    for (std::uint32_t left = seers.targets[seer]; left != 0; left &= left - 1) {
        const auto target = static_cast<std::uint32_t>(std::countr_zero(left));
        const kernels::Neighbour next{
            scene::squared_distance(scene.eye, seers.observer[seer], scene.position, target), target};
        std::uint32_t place = count++;
        for (; place != 0 && kernels::nearer(next, ranked[place - 1]); --place)
            ranked[place] = ranked[place - 1];
        ranked[place] = next;
    }
    return count;
}

bool sees_several(const Seers& seers, std::size_t seer) {
    return (seers.targets[seer] & (seers.targets[seer] - 1)) != 0;
}

void keep_nearest(const scene::Scene& scene, std::uint32_t nearest, Seers& seers) {
    Ranked ranked;
    for (std::size_t seer = 0; seer < seers.count; ++seer)
        for (std::uint32_t i = sees_several(seers, seer) ? rank(scene, seers, seer, ranked) : 0; i > nearest;
             --i) {
            seers.targets[seer] ^= 1U << ranked[i - 1].index;
            --seers.pairs;
        }
}

void put_nearest_first(const scene::Scene& scene, const Seers& seers, scene::PairList& pairs) {
    Ranked ranked;
    for (std::size_t seer = 0; seer < seers.count; ++seer)
        for (std::uint32_t i = sees_several(seers, seer) ? rank(scene, seers, seer, ranked) : 0; i-- != 0;)
            pairs.targets()[pairs.rows()[seers.observer[seer]].first + i] = ranked[i].index;
}

void write(const scene::Scene& scene, std::uint32_t nearest, std::span<const Seers> shares,
           scene::PairList& pairs) {
    std::size_t first_pair = 0;
    for (const Seers& seers : shares) {
        if (seers.pairs == 0)
            continue;
        active(kernels::few_targets_tables)
            .write_rows(seers, scene.target_count, first_pair, pairs.rows(), pairs.targets(),
                        pairs.list_filled(seers.count));
        if (nearest > 1)
            put_nearest_first(scene, seers, pairs);
        first_pair += seers.pairs;
    }
}

std::size_t count_pairs(std::span<const Seers> shares) {
    std::size_t pairs = 0;
    for (const Seers& seers : shares)
        pairs += seers.pairs;
    return pairs;
}

} // namespace

bool FewTargets::suits(const scene::Scene& scene, const Query& query) noexcept {
    const std::uint32_t targets = scene.target_count;
    // The last test keeps the count of pairs within 32 bits.
    return targets != 0 &&
           targets <= (query.nearest != 0 ? most_targets_for_nearest : kernels::most_few_targets) &&
           (targets == 1 || !scene.position.single) && scene.observer_count != 0 &&
           scene.observer_count < no_index / kernels::most_few_targets;
}

Status FewTargets::update(const scene::Scene& scene, const Query& query, scene::PairList& pairs) noexcept {
    const std::size_t observers = scene.observer_count;
    const std::uint32_t tasks = task_count(query.executor, observers * scene.target_count, tests_per_task);
    const std::size_t room = observers + std::size_t{tasks} * kernels::max_lanes;
    const bool has_rims = needs_rim_rule(scene);
    if (!observers_.reserve(room) || !targets_.reserve(room) ||
        !fans_.grow(scene.occluders.empty() ? 0 : tasks) || !rim_rules_.grow(has_rims ? tasks : 0))
        return refuse_memory_for_search();

    Seers all_shares[max_tasks];
    const std::span<Seers> shares(all_shares, tasks);
    const kernels::FewTargetsCall call = call_of(scene);
    run_tasks(query.executor, tasks, [&](std::uint32_t task) {
        const Range range = tasks == 1 ? Range{0, observers} : split(observers, tasks, task);
        const std::size_t start = range.first + std::size_t{task} * kernels::max_lanes;
        shares[task] = {observers_.data() + start, targets_.data() + start, 0, 0};
        if (range.count != 0)
            active(kernels::few_targets_tables)
                .find_seers[scene.dimension - 2](call, range.first, range.first + range.count, shares[task]);
    });

    if (const std::size_t rays = count_pairs(shares); rays != 0 && !scene.occluders.empty()) {
        if (rays > query.max_rays)
            return refuse_rays();
        RayBudget budget(query.max_rays - rays);
        run_jobs(query.executor, rays < max_rays ? 1 : tasks, tasks, [&](std::size_t task) {
            cast_rays(scene, call, shares[task], fans_[task], has_rims ? &rim_rules_[task] : nullptr, budget);
        });
        if (budget.exceeded())
            return refuse_rays();
    }

    if (query.nearest != 0 && query.nearest < scene.target_count)
        for (Seers& seers : shares)
            keep_nearest(scene, query.nearest, seers);

    const std::size_t pair_count = count_pairs(shares);
    if (pair_count > query.max_pairs)
        return refuse_pairs();
    if (!pairs.resize_empty(observers, scene.target_count, pair_count))
        return refuse_memory_for_pairs();
    write(scene, query.nearest, shares, pairs);
    if (query.nearest <= 1)
        pairs.mark_sorted();
    return Status::ok;
}

} // namespace sightlane::search
