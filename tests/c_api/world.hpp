// The same agents in C and in C++, for the tests of perception and tracking.
#pragma once

#include "kernel_calls.hpp"
#include "twins.hpp"

#include <cstring>

namespace c_world {

/// `BY_DIMENSION(sl_tracker, _update)` is `sl_tracker2_update` or `sl_tracker3_update`.
#define BY_DIMENSION(stem, rest) by_dimension<D>(stem##2##rest, stem##3##rest)
#define PERCEPTION(member) BY_DIMENSION(sl_perception, _##member)
#define TRACKER(member) BY_DIMENSION(sl_tracker, _##member)

template <int D>
auto by_dimension(auto two, auto three) {
    if constexpr (D == 2)
        return two;
    else
        return three;
}

template <int D>
using CPerception = std::conditional_t<D == 2, SlPerception2, SlPerception3>;
template <int D>
using CTracker = std::conditional_t<D == 2, SlTracker2, SlTracker3>;
template <int D>
using CContact = std::conditional_t<D == 2, SlContact2, SlContact3>;

bool same_bytes(const auto& c, const auto& cpp) {
    return c.size == cpp.size() && (cpp.empty() || std::memcmp(c.data, cpp.data(), cpp.size_bytes()) == 0);
}

/// The same agents in both languages. With `everything`, no member keeps its default.
template <int D>
struct World {
    static constexpr std::size_t n = 200;

    float floats[7][n];
    std::uint32_t layers[n];
    std::uint32_t selves[n];
    std::uint64_t ids[2][n];
    std::uint64_t awake[4] = {~0x11ULL, ~0x2200ULL, ~0ULL, ~0x4ULL};
    support::Random random{3};
    std::size_t tasks = 0;

    std::conditional_t<D == 2, SlObservers2, SlObservers3> c_observers =
        defaults(BY_DIMENSION(sl_observers, _defaults));
    std::conditional_t<D == 2, SlTargets2, SlTargets3> c_targets =
        defaults(BY_DIMENSION(sl_targets, _defaults));
    SlQuery c_query = defaults(sl_query_defaults);
    SlTrackingFrame c_frame = defaults(sl_tracking_frame_defaults);
    SlTrackingOptions c_options = defaults(sl_tracking_options_defaults);
    sl::Observers<D> observers;
    sl::Targets<D> targets;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;

    std::uint64_t held[sl::mask_words(n)] = {};

    explicit World(bool everything) {
        for (std::size_t i = 0; i < n; ++i) {
            for (auto& array : floats)
                array[i] = random.symmetric(3);
            floats[6][i] = random.positive(0);
            layers[i] = random.below(4);
            selves[i] = random.below(n);
            ids[0][i] = random.next();
            ids[1][i] = random.next();
        }
        const auto many = [&](int k) {
            return by_dimension<D>(sl_vec2_many(floats[k], floats[k + 1], n),
                                   sl_vec3_many(floats[k], floats[k + 1], floats[k + 2], n));
        };
        const float* const arrays[] = {floats[0], floats[1], floats[2], floats[3], floats[4], floats[5]};
        c_observers.eye = c_targets.position = many(0);
        c_observers.forward = many(3);
        c_observers.cone = sl_cone_one(sl_cone_from_fov_degrees(120, 5));
        c_observers.self.is_same_index = true;
        c_frame.observer_ids = {ids[0], n};
        c_frame.target_ids = {ids[1], n};
        observers.eye = targets.position = sl::VecView<D>(arrays, n);
        observers.forward = sl::VecView<D>(arrays + 3, n);
        observers.cone = sl::Cone::from_fov_degrees(120, 5);
        observers.self = sl::same_index;
        frame.observer_ids = ids[0];
        frame.target_ids = ids[1];
        if (everything)
            set_the_rest();
    }

    void set_the_rest() {
        c_observers.self = {sl_uint32_many(selves, n), false};
        c_observers.sees_layers = sl_uint32_one(2);
        c_targets.layers = sl_uint32_in({layers, n});
        c_targets.radius = c_frame.visibility_factor = c_frame.cone_factor = sl_float_in({floats[6], n});
        c_frame.gain_cone = sl_cone_one(sl_cone_from_fov_degrees(90, 4));
        c_query = {sizeof c_query, 3, 5000, {run_backwards, &tasks, 4}, false, 1U << 20};
        c_options = {sizeof c_options, true,  150,   0.6F, 9.0F, 0.25F, 0.5F,
                     &c_query,         false, 0.01F, 0.2F, 0.25F};
        c_observers.occluders = {by_dimension<D>(kernel_calls::c_physics2, kernel_calls::c_physics3), 2};
        c_observers.where = {awake, n};
        c_frame.hold = {held, n};
        frame.hold = sl::MaskView(held, n);
        observers.occluders = kernel_calls::cpp_physics<D>();
        observers.where = sl::MaskView(awake, n);
        observers.self = selves;
        observers.sees_layers = 2U;
        targets.layers = layers;
        targets.radius = frame.visibility_factor = frame.cone_factor = floats[6];
        frame.gain_cone = sl::Cone::from_fov_degrees(90, 4);
        options = {true,  150,   0.6F, 9.0F, 0.25F, 0.5F, {.nearest = 3, .max_pairs = 5000},
                   false, 0.01F, 0.2F, 0.25F};
        if constexpr (D == 3) {
            c_observers.vertical_fov_degrees = sl_float_one(50);
            c_observers.up = sl_vec3_one(0, 0, 1);
            observers.vertical_fov_degrees = 50.0F;
            observers.up = {0, 0, 1};
        }
    }

    void step() {
        c_frame.seconds = frame.seconds += 0.25;
        for (std::uint64_t& word : held)
            word = random.next() & (~word >> 1);
        for (float& x : floats[0])
            x += random.symmetric(0);
    }
};

} // namespace c_world
