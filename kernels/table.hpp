// What a back end exports. This is all that src/ knows of kernels/.
#pragma once

#include "kernels/call.hpp"
#include "kernels/tables/layouts.hpp"
#include "kernels/tables/perception.hpp"
#include "kernels/tables/selection.hpp"
#include "kernels/tables/tracking.hpp"

namespace sightlane::kernels {

struct ArithmeticKernels {
    Kernel add, subtract, scale, add_scaled, lerp;
};

/// The kernels that gain from fused multiply-add, which some CPUs with AVX2 lack.
struct FastKernels {
    Kernel normalize, angle_between, move_towards;
    /// `in_cone`, quicker for the commonest mixes. It gives the bits of the exact kernel, which it calls on.
    void (*screen_cone)(const Call& call, Kernel in_cone);
    ProbeTest screen_probes; ///< For a block that is `screenable`.
};

struct VectorKernels {
    Kernel dot, cross;
    Kernel length, length_squared, distance, distance_squared;
    Kernel normalize_or, direction, direction_and_distance, clamp_length;
    Kernel project, scalar_project, reject, reflect;
    Kernel cos_between;
    Kernel velocity_towards, rotate_towards, turn_to_face;
    Kernel in_range, in_front, in_cone, in_view;
    Kernel in_sphere_trigger, in_box_trigger, crossed_gate;
    Kernel in_reach, prompt_angle, prompt_distance;
};

/// The kernels of one dimension only.
struct AngleKernels {
    Kernel signed_angle, signed_angle_about;
    Kernel heading_radians, heading_degrees;
    Kernel direction_from_degrees, direction_from_radians, lengthdir;
    Kernel forward_from_quaternion;
};

/// Indexed by dimension less 2.
struct FastTable {
    FastKernels vectors[2];
};

struct Table {
    ArithmeticKernels arithmetic[3]; ///< By dimension less 1.
    VectorKernels vectors[2];        ///< By dimension less 2.
    FastTable exact;                 ///< The exact forms of the kernels that have a fast one.
    AngleKernels angles;
    float (*least_cost)(const float* costs, std::size_t count);
    SelectionKernels selection;
    LayoutKernels layouts;
    TrackingKernels tracking;
    PerceptionKernels perception[2]; ///< By dimension less 2.
};

extern const Table scalar_table, sse2_table, avx2_table, avx512_table, neon_table;
extern const FastTable avx2_fast_table, avx512_fast_table, neon_fast_table;

/// What the CPU and the operating system support, beyond the baseline.
struct CpuFeatures {
    bool avx2, fma, avx512;
};

CpuFeatures detect_cpu() noexcept;

} // namespace sightlane::kernels
