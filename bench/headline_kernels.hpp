// The kernels that every peer has, and whose inner loops tools/ports.py reads.
#pragma once

#include "kernel.hpp"

namespace bench {

inline constexpr Kernel<3> dots{"dot", to_floats(6), CALL(sl::dot(d.a, d.b, d.floats))};
inline constexpr Kernel<3> units{"normalize", to_vec3(3), CALL(sl::normalize(d.a, d.out))};
inline constexpr Kernel<3> one_eye{"in_cone:one_eye", to_mask(3),
                                   CALL(sl::in_cone(d.point, d.facing, d.cone, d.a, d.mask))};
inline constexpr Kernel<3> many_eyes{"in_cone:many_eyes", to_mask(6),
                                     CALL(sl::in_cone(d.a, d.forward, d.cone, d.point, d.mask))};
inline constexpr Kernel<3> angles{"angle_between", to_floats(6), CALL(sl::angle_between(d.a, d.b, d.floats))};
inline constexpr Kernel<3> moves{"move_towards", to_vec3(6), CALL(sl::move_towards(d.a, d.b, d.step, d.out))};
inline constexpr Kernel<3> fast_units{"fast::normalize", to_vec3(3), CALL(sl::fast::normalize(d.a, d.out))};
inline constexpr Kernel<3> fast_angles{"fast::angle_between", to_floats(6),
                                       CALL(sl::fast::angle_between(d.a, d.b, d.floats))};
inline constexpr Kernel<3> fast_moves{"fast::move_towards", to_vec3(6),
                                      CALL(sl::fast::move_towards(d.a, d.b, d.step, d.out))};

} // namespace bench
