// Options of the kernels that steer. Members are only ever appended, so designated initialisers keep working.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>

#include <optional>

namespace sightlane {

struct SteerOptions {
    /// Where its bit is clear, the output is left as it was.
    std::optional<MaskView> where = {};
};

struct MoveOptions {
    /// Where its bit is clear, the output is left as it was and `arrived` is false.
    std::optional<MaskView> where = {};
    /// Set where the step covers the distance. One that falls short but rounds onto the goal arrives on the
    /// next call. May be the same mask as `where`.
    std::optional<MaskSpan> arrived = {};
};

struct RotateOptions {
    /// Where its bit is clear, the output is left as it was.
    std::optional<MaskView> where = {};
    /// 3D only: the axis to turn about when the goal is exactly opposite. Any length. If it is zero or lies
    /// along the vector, a coordinate axis is used.
    Vec3In up = Vec3{0.0F, 1.0F, 0.0F};
};

} // namespace sightlane
