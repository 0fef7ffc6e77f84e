// The worlds that perception is timed on.
#pragma once

#include "harness/rows.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/perception.hpp>

namespace bench {

/// In 2D, the ground: x and z.
template <int D>
sl::VecView<D> view_in(const sl::Vec3Buffer& vectors) {
    if constexpr (D == 2)
        return sl::Vec2View(vectors.x().data(), vectors.z().data(), vectors.size());
    else
        return vectors;
}

/// Agents in no spatial order. Unless it has `others` to look at, each is an observer and a target.
struct Scene {
    sl::Vec3Buffer position, forward;
    sl::Cone cone = sl::Cone::from_fov_degrees(120, 20);
    sl::ConeBuffer cones;  ///< If not empty, in place of `cone`.
    sl::Vec3Buffer others; ///< If not empty, the targets.
    std::vector<std::uint32_t> layers, sees_layers;
    std::vector<float> radius;
    std::uint32_t nearest = 0;
    bool in_step = false; ///< All move by the same whole step, so those who share a point go on sharing it.

    template <int D = 3>
    [[nodiscard]] sl::Observers<D> observers() const {
        return {.eye = view_in<D>(position),
                .forward = view_in<D>(forward),
                .cone = cones.empty() ? sl::ConeIn(cone) : sl::ConeIn(cones),
                .self = others.empty() ? sl::Self(sl::same_index) : sl::Self(),
                .sees_layers = layers.empty() ? sl::Uint32In(sl::all_layers) : sl::Uint32In(sees_layers)};
    }

    template <int D = 3>
    [[nodiscard]] sl::Targets<D> targets() const {
        return {.position = view_in<D>(target_positions()),
                .layers = layers.empty() ? sl::Uint32In(sl::all_layers) : sl::Uint32In(layers),
                .radius = radius.empty() ? sl::FloatIn(0.0F) : sl::FloatIn(radius)};
    }

    [[nodiscard]] const sl::Vec3Buffer& target_positions() const {
        return others.empty() ? position : others;
    }
    [[nodiscard]] std::size_t agent_count() const { return position.size() + others.size(); }
};

/// Everyone walks at 1 to 5 units a second and turns at 0.2 to 1 radians a second.
class Gait {
public:
    Gait(std::size_t n, float frame_seconds);
    void step(Scene& scene) const;

private:
    std::vector<float> stride_;
    std::vector<sl::Vec2> turn_;
};

/// The scene's first frames at 60 a second, made beforehand so that no contender is timed moving them. There
/// are enough that a branch predictor cannot learn a small scene.
std::vector<Scene> frames_of(Scene scene);

/// Plays `count` frames forwards and backwards in turn, so that nobody jumps.
class Playhead {
public:
    explicit Playhead(std::size_t count) : period_(2 * count - 2) {}
    [[nodiscard]] std::size_t frame() const { return std::min(step_, period_ - step_); }
    std::size_t advance() {
        step_ = step_ + 1 == period_ ? 0 : step_ + 1;
        return frame();
    }

private:
    std::size_t period_, step_ = 0;
};

/// A square with 32 agents in range of each, 4 high, all facing level.
Scene uniform_scene(std::size_t n);
/// Gaussian crowds of 1,000 in a square four times as wide.
Scene clustered_scene(std::size_t n);

// The uniform scene with a filter.
Scene nearest_scene(std::size_t n);
Scene layers_scene(std::size_t n);
Scene radii_scene(std::size_t n);

// Scenes that suit no one cell size, or no index at all.
Scene volume_scene(std::size_t n);
Scene z_up_scene(std::size_t n);
Scene far_crowds_scene(std::size_t n);
Scene stray_agent_scene(std::size_t n);
Scene mixed_ranges_scene(std::size_t n);
Scene one_unlimited_scene(std::size_t n);
Scene ten_observers_scene(std::size_t n);
Scene one_target_scene(std::size_t n);
Scene one_point_scene(std::size_t n);
Scene distant_camp_scene(std::size_t n);
Scene own_tile_scene(std::size_t n);
Scene dead_pool_scene(std::size_t n);

// Scenes with few pairs, on which a search can still take quadratic time.
Scene zombies_scene(std::size_t n);
Scene armies_scene(std::size_t n);
Scene armies_at_100_scene(std::size_t n);
Scene blob_scene(std::size_t n);
Scene nearest_on_one_point_scene(std::size_t n);
Scene roads_scene(std::size_t n);
Scene towers_scene(std::size_t n);
Scene flat_towers_scene(std::size_t n);
Scene giants_scene(std::size_t n);

} // namespace bench
