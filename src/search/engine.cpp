#include "src/search/engine.hpp"

#include "src/core/backend.hpp"
#include "src/search/refusals.hpp"

#include <algorithm>

namespace sightlane::search {
namespace {

/// By value, so that the order of the results does not depend on where the arrays lie.
bool eyes_are_targets(const scene::Scene& scene) {
    if (scene.eye.single || scene.position.single || scene.observer_count != scene.target_count ||
        scene.target_count == 0)
        return false;
    return std::equal(scene.eye.arrays, scene.eye.arrays + scene.dimension, scene.position.arrays,
                      [&](const float* a, const float* b) {
                          return a == b || std::memcmp(a, b, scene.target_count * sizeof(float)) == 0;
                      });
}

} // namespace

Status Engine::update(const scene::Scene& scene, const Query& query) noexcept {
    if (FewTargets::suits(scene, query))
        return few_targets_.update(scene, query, pairs_);
    if (scene.observer_count == 0 || scene.target_count == 0)
        return pairs_.resize_empty(scene.observer_count, scene.target_count, 0) ? Status::ok
                                                                                : refuse_memory_for_search();
    // With `nearest` an observer casts several fans, which would take each other's hints.
    const bool hinted = query.nearest == 0 && scene.occluders.takes_hints();
    if (hinted && !reserve_hints(scene.observer_count))
        return refuse_memory_for_search();
    const Request request{scene,
                          &active(kernels::perception_tables).by_dimension[scene.dimension - 2],
                          active(kernels::probe_screen_tables).by_dimension[scene.dimension - 2],
                          &active(kernels::target_tree_tables),
                          query.executor,
                          std::min(query.nearest, scene.target_count),
                          eyes_are_targets(scene),
                          hinted ? hints_.data() : nullptr};
    if (const Status status = search(request, query); status != Status::ok)
        return status;
    if (!pairs_.resize(scene.observer_count, scene.target_count, findings_.pair_count()))
        return refuse_memory_for_pairs();
    findings_.write(request, index_, pairs_);
    if (query.sorted && query.nearest == 0)
        pairs_.sort_rows(query.executor);
    return Status::ok;
}

bool Engine::reserve_hints(std::size_t observers) noexcept {
    const std::size_t old_capacity = hints_.capacity();
    if (!hints_.reserve(scene::size_or_most(std::uint64_t{kernels::Hints::per_observer} * observers)))
        return false;
    if (hints_.capacity() != old_capacity)
        std::fill_n(hints_.data(), hints_.capacity(), ~0U);
    return true;
}

Status Engine::search(const Request& request, const Query& query) noexcept {
    if (!findings_.prepare(request, query) || !index_.build(request))
        return refuse_memory_for_search();
    // A second run, with the room that the first has counted, always fits.
    while (true) {
        if (!search_.run(request, index_, findings_))
            return refuse_memory_for_search();
        if (findings_.over_limit())
            return findings_.rays().exceeded() ? refuse_rays() : refuse_pairs();
        if (findings_.all_kept())
            return Status::ok;
        if (!findings_.grow_and_clear())
            return refuse_memory_for_pairs();
    }
}

} // namespace sightlane::search
