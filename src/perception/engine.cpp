#include "src/perception/engine.hpp"

#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

/// By value, so that the order of the results does not depend on where the arrays lie.
bool eyes_are_targets(const pairs::Scene& scene) {
    if (scene.eye.single || scene.position.single || scene.observer_count != scene.target_count ||
        scene.target_count == 0)
        return false;
    return std::equal(scene.eye.arrays, scene.eye.arrays + scene.dimension, scene.position.arrays,
                      [&](const float* a, const float* b) {
                          return a == b || std::memcmp(a, b, scene.target_count * sizeof(float)) == 0;
                      });
}

} // namespace

Status Engine::update(const pairs::Scene& scene, const Query& query) noexcept {
    if (scene.observer_count == 0 || scene.target_count == 0) {
        if (!pairs_.resize(scene.observer_count, scene.target_count, 0))
            return Status::out_of_memory;
        std::fill_n(pairs_.rows(), scene.observer_count, pairs::Row{0, 0});
        return Status::ok;
    }
    eyes_were_targets_ = eyes_are_targets(scene);
    const Request request{scene,
                          &active(kernels::perception_tables).by_dimension[scene.dimension - 2],
                          active(kernels::probe_screen_tables).by_dimension[scene.dimension - 2],
                          &active(kernels::target_tree_tables),
                          query.executor,
                          std::min(query.nearest, scene.target_count),
                          eyes_were_targets_};
    if (const Status status = search(request, query); status != Status::ok)
        return status;
    if (!pairs_.resize(scene.observer_count, scene.target_count, findings_.pair_count()))
        return Status::out_of_memory;
    findings_.write(request, index_, pairs_);
    if (query.sorted && query.nearest == 0)
        pairs_.sort_rows(query.executor);
    return Status::ok;
}

Status Engine::search(const Request& request, const Query& query) noexcept {
    if (!findings_.prepare(request, query) || !index_.build(request))
        return Status::out_of_memory;
    // A second run, with the room that the first has counted, always fits.
    while (true) {
        if (!search_.run(request, index_, findings_))
            return Status::out_of_memory;
        if (findings_.over_limit())
            return Status::too_many_pairs;
        if (findings_.all_kept())
            return Status::ok;
        if (!findings_.grow_and_clear())
            return Status::out_of_memory;
    }
}

} // namespace sightlane::perception
