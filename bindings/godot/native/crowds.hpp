// The calls on packed arrays: kernels, perception and fog.
#pragma once

#include "walls.hpp"

namespace addon {

template <int D>
class Crowds {
public:
    void dot(Arguments& in);
    void normalize(Arguments& in);
    void in_cone(Arguments& in);
    void move_towards(Arguments& in);

    /// Gives where each observer's targets start, with the end last, and then the targets.
    void perceive(Arguments& in);

    void light_fog(Arguments& in);
    void visible_at(Arguments& in);

private:
    sl::Perception<D> perception_;
    sl::TileFog fog_;
};

} // namespace addon
