// The arrays that the kernel rows work on.
#pragma once

#include "harness/rows.hpp"

#include <sightlane/sightlane.hpp>

#include <array>

namespace bench {

/// An engine's struct, with a position somewhere inside.
struct Transform {
    float rotation[4], position[3], rest[9];
};

template <int D>
struct KernelData {
    explicit KernelData(std::size_t n);

    sl::VecBuffer<D> a, b;      ///< Uniform in [-100, 100].
    sl::VecBuffer<D> forward;   ///< Unit vectors.
    sl::VecBuffer<D> half_zero; ///< `a`, with a random half of it zero.
    sl::QuatBuffer rotation;    ///< Of any length.
    sl::FloatBuffer fraction;   ///< Uniform in [0, 1].
    sl::ConeBuffer cones;
    sl::MaskBuffer half, other_half;    ///< Random bits.
    std::vector<std::uint32_t> indices; ///< Rising with gaps and repeats, like lists of targets.

    std::vector<sl::Vec<D>> packed; ///< `a` again, in the layouts that engines use.
    std::vector<sl::Quat> padded;
    std::vector<Transform> transforms;
    std::vector<std::array<double, static_cast<std::size_t>(D)>> doubles;

    sl::Vec<D> point, facing;
    float range = 100, step = 5;
    sl::Cone cone = sl::Cone::from_fov_degrees(120, range);
    sl::Cone short_cone = sl::Cone::from_fov_degrees(120, D == 2 ? 6 : 18); ///< Reaches 3 of `a` in 1,000.

    sl::VecBuffer<D> out;
    sl::QuatBuffer out_rotation;
    sl::FloatBuffer floats;
    sl::MaskBuffer mask;
    std::vector<sl::Vec<D>> out_packed;
    std::vector<std::uint32_t> out_indices;
    std::size_t count = 0;
    std::uint32_t choice = 0;
};

/// Made on first use, and shared by all rows of that size.
template <int D>
KernelData<D>& kernel_data(std::size_t n);

} // namespace bench
