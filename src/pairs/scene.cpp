#include "src/pairs/scene.hpp"

namespace sightlane::pairs {
namespace {

/// Checks one side's inputs, and counts its agents.
template <class... Inputs>
Status count_agents(std::uint32_t& count, const std::optional<MaskView>& where, const Inputs&... inputs) {
    const std::size_t size = where ? where->size() : count_of(inputs...);
    count = static_cast<std::uint32_t>(size);
    const Status status = check_inputs(size, inputs...);
    const bool lacks_words = where && size != 0 && where->words() == nullptr;
    return status == Status::ok && (size >= max_agents || lacks_words) ? Status::invalid_argument : status;
}

template <int D>
Status describe_in(const Observers<D>& observers, const Targets<D>& targets, Scene& scene) {
    static constexpr FloatIn no_limit = 180.0F;
    static constexpr Vec3In no_axis;
    const FloatIn* vertical_fov = &no_limit;
    const Vec3In* up = &no_axis;
    if constexpr (D == 3) {
        vertical_fov = &observers.vertical_fov_degrees;
        up = &observers.up;
    }
    scene.dimension = D;
    scene.eye = components_of(observers.eye);
    scene.forward = components_of(observers.forward);
    scene.cone = components_of(observers.cone);
    scene.vertical_fov_degrees = components_of(*vertical_fov);
    scene.up = components_of(*up);
    scene.self = components_of(observers.self.indices());
    scene.sees_layers = components_of(observers.sees_layers);
    scene.same_index = observers.self.is_same_index();
    scene.where = observers.where ? observers.where->words() : nullptr;
    scene.occluders = observers.occluders;
    scene.position = components_of(targets.position);
    scene.radius = components_of(targets.radius);
    scene.layers = components_of(targets.layers);
    scene.shaped = !is_point(targets.radius) || !is_open(*vertical_fov);

    if (!scene.occluders.valid())
        return Status::invalid_argument;
    const Status status =
        count_agents(scene.observer_count, observers.where, observers.eye, observers.forward, observers.cone,
                     observers.self.indices(), observers.sees_layers, *vertical_fov, *up);
    return status != Status::ok
               ? status
               : count_agents(scene.target_count, {}, targets.position, targets.layers, targets.radius);
}

} // namespace

Status describe(const Observers2& observers, const Targets2& targets, Scene& scene) noexcept {
    return describe_in(observers, targets, scene);
}

Status describe(const Observers3& observers, const Targets3& targets, Scene& scene) noexcept {
    return describe_in(observers, targets, scene);
}

} // namespace sightlane::pairs
