#include "src/scene/scene.hpp"

#include "src/scene/layers.hpp"
#include "src/walls/cast/up_axis.hpp"

namespace sightlane::scene {
namespace {

template <class... Inputs>
Status count_observers(std::uint32_t& count, const std::optional<MaskView>& where, const Inputs&... inputs) {
    const std::size_t size = where && (inputs.is_single() && ...) ? where->size() : count_of(inputs...);
    count = static_cast<std::uint32_t>(size);
    if (const Status status =
            check_inputs<"observers.eye", "observers.forward", "observers.cone", "observers.self",
                         "observers.sees_layers", "observers.sees_through", "observers.vertical_fov_degrees",
                         "observers.up">(size, inputs...);
        status != Status::ok)
        return status;
    if (where && where->size() != size)
        return refuse(Status::size_mismatch, cause::other_length<"observers.where">.text);
    if (where && size != 0 && where->words() == nullptr)
        return refuse(Status::invalid_argument, cause::null_array<"observers.where">.text);
    if (size >= max_agents)
        return refuse(Status::invalid_argument,
                      "observers holds 2^30 agents or more; split them among calls");
    return Status::ok;
}

template <int D>
Status count_targets(std::uint32_t& count, const Targets<D>& targets) {
    const std::size_t size = count_of(targets.position, targets.layers, targets.radius);
    count = static_cast<std::uint32_t>(size);
    const Status status = check_inputs<"targets.position", "targets.layers", "targets.radius">(
        size, targets.position, targets.layers, targets.radius);
    if (status == Status::ok && size >= max_agents)
        return refuse(Status::invalid_argument, "targets holds 2^30 agents or more; split them among calls");
    return status;
}

/// For observers with no forward: only one that sees all round, or close by, or is meant to be blind, can do
/// without. The three floats are those of kernels/formulas/vision.hpp.
Status check_cones_need_no_forward(const Scene& scene) {
    const std::uint32_t count = scene.cone.single ? 1 : scene.observer_count;
    const float* const* const cone = scene.cone.arrays;
    // Most often they all see all round, which this finds with no branch.
    std::uint32_t with_sides = 0;
    for (std::size_t i = 0; i < count; ++i)
        with_sides += cone[0][i] >= -1.0F ? 1 : 0;
    for (std::uint32_t i = 0; with_sides != 0 && i < count; ++i)
        if (cone[2][i] == 0.0F && cone[0][i] >= -1.0F && cone[1][i] >= 0.0F &&
            (scene.cone.single || scene.takes_part(i)))
            return refuse(Status::invalid_argument,
                          "observers.forward was never set, and a cone is under 360 degrees with no near "
                          "radius; set forward, or see all round",
                          scene.cone.single ? no_index : i);
    return Status::ok;
}

/// Whether every observer's up points along one axis of the world, either way, to within a thousandth.
bool all_stand_along(int axis, const Scene& scene) {
    const std::uint32_t count = scene.up.single ? 1 : scene.observer_count;
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto squared = [&](int c) { return double{scene.up.at(c % 3, i)} * scene.up.at(c % 3, i); };
        if (!(squared(axis + 1) + squared(axis + 2) < squared(axis) * 1e-6))
            return false;
    }
    return true;
}

/// An up that is tilted, or differs between observers as on a small planet, says nothing about the world.
Status match_up_with_walls(const Observers3& observers, Scene& scene) {
    std::optional<UpAxis> axis;
    if (const Status status = walls::find_up_axis(observers.occluders, axis); status != Status::ok || !axis)
        return status;
    const bool z_is_up = *axis == UpAxis::z;
    if (!observers.up.is_given()) {
        static constexpr Vec3In along_z = Vec3{0.0F, 0.0F, 1.0F};
        if (z_is_up)
            scene.up = components_of(along_z);
    } else if (scene.observer_count != 0 &&
               (all_stand_along(0, scene) || all_stand_along(z_is_up ? 1 : 2, scene))) {
        return refuse(Status::invalid_argument,
                      "observers.up lies along another axis than the walls' up; give the tiles, terrain or "
                      "mesh the world's UpAxis");
    }
    return Status::ok;
}

/// Finds the members that were left out, where the search would then give a wrong answer.
template <int D>
Status check_unset(const Observers<D>& observers, const Targets<D>& targets, const Scene& scene) {
    if (scene.observer_count == 0)
        return Status::ok;
    if (!observers.cone.is_given())
        return refuse(Status::invalid_argument,
                      "observers.cone was never set; give one, such as Cone::from_fov_degrees(90, range)");
    if (!targets.layers.is_given() && scene.names_selves() && scene.target_count > 1 &&
        tells_layers_apart(observers.sees_layers))
        return refuse(Status::invalid_argument,
                      "observers.sees_layers picks among the observers' own crowd, but targets.layers was "
                      "never set; give each target's layers");
    return observers.forward.is_given() ? Status::ok : check_cones_need_no_forward(scene);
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
    scene.occluders.see_through(observers.sees_through);
    scene.position = components_of(targets.position);
    scene.radius = components_of(targets.radius);
    scene.layers = components_of(targets.layers);
    scene.shaped = !is_point(targets.radius) || !is_open(*vertical_fov);

    if (const std::size_t entry = scene.occluders.first_without_test(); entry != no_index)
        return refuse(Status::invalid_argument,
                      "observers.occluders holds an entry whose test is null; give it a function", entry);
    Status status = count_observers(scene.observer_count, observers.where, observers.eye, observers.forward,
                                    observers.cone, observers.self.indices(), observers.sees_layers,
                                    observers.sees_through, *vertical_fov, *up);
    if (status == Status::ok)
        status = count_targets(scene.target_count, targets);
    if (status == Status::ok)
        status = check_unset(observers, targets, scene);
    if constexpr (D == 3)
        if (status == Status::ok)
            status = match_up_with_walls(observers, scene);
    return status;
}

} // namespace

Status describe(const Observers2& observers, const Targets2& targets, Scene& scene) noexcept {
    return describe_in(observers, targets, scene);
}

Status describe(const Observers3& observers, const Targets3& targets, Scene& scene) noexcept {
    return describe_in(observers, targets, scene);
}

} // namespace sightlane::scene
