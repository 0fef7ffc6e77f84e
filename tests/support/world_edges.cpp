// Targets within a few roundings of where a view ends: the ones that a search box cut too fine loses.
#include "random.hpp"
#include "world.hpp"

#include <algorithm>
#include <cmath>

namespace sl = sightlane;

namespace support {
namespace {

struct Arrow {
    double x = 0, y = 0, z = 0;

    Arrow operator+(Arrow v) const { return {x + v.x, y + v.y, z + v.z}; }
    Arrow operator*(double s) const { return {x * s, y * s, z * s}; }
    [[nodiscard]] double dot(Arrow v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] Arrow unit() const {
        return dot(*this) > 0 ? *this * (1 / std::sqrt(dot(*this))) : Arrow{};
    }
};

Arrow widen(sl::Vec3 v) { return {v.x, v.y, v.z}; }

/// Mostly along an axis, where a bounding box touches the view.
Arrow draw_outward(int dimension, Random& random) {
    double v[3] = {};
    if (random.one_in(4))
        for (int axis = 0; axis < dimension; ++axis)
            v[axis] = random.symmetric(0);
    else
        v[random.between(0, dimension - 1)] = 1;
    return Arrow{v[0], v[1], v[2]}.unit() * (random.one_in(2) ? 1 : -1);
}

/// The direction within the cone that is closest to `outward`.
Arrow closest_within(Arrow forward, double cosine, Arrow outward) {
    if (forward.dot(outward) >= cosine)
        return outward;
    const Arrow side = (outward + forward * -forward.dot(outward)).unit();
    return forward * cosine + side * std::sqrt(1 - cosine * cosine);
}

} // namespace

void World::move_targets_to_edges() {
    if (observer_count() == 0)
        return;
    Random random(~recipe.seed);
    const auto blur = [&] { return random.one_in(3) ? 0.0 : double{random.symmetric(-21)}; };
    const sl::Observers3 all = observers();
    const sl::FloatIn radii = targets().radius;
    // Odd targets go round even observers, so that eyes which are targets too stay where they are.
    for (std::size_t target = 1; target < recipe.targets; target += 2) {
        const std::size_t i = random.below(static_cast<std::uint32_t>(observer_count())) & ~1U;
        const sl::Cone view = all.cone[i];
        const Arrow outward = draw_outward(recipe.dimension, random);
        const double cosine = std::clamp(view.min_cosine() + blur(), -1.0, 1.0);
        const Arrow inside = closest_within(widen(all.forward[i]).unit(), cosine, outward);
        const double range = std::min<double>(view.range(), std::ldexp(1.0, recipe.range_exponent + 12));
        const Arrow edges[] = {inside * range, inside * range, inside * range * random.positive(0),
                               outward * std::min<double>(view.near_radius(), range)};
        const Arrow offset = edges[random.below(4)] + outward * radii[target];
        const Arrow place = widen(all.eye[i]) + offset * (1 + blur());
        if (std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) < 3.4e38)
            position.span().set(target, {static_cast<float>(place.x), static_cast<float>(place.y),
                                         static_cast<float>(place.z)});
    }
}

} // namespace support
