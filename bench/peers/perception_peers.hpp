// Other ways to find who sees whom, for agents that share one cone and do not see themselves.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace bench {

template <std::size_t D>
using Point = std::array<float, D>;

/// A cone test with both sides squared and no branch. Forward is a unit vector.
struct SquaredCone {
    float signed_cosine,
        range; ///< Each is squared. The first keeps its sign, and is below -1 for a full circle.

    /// `square` becomes the squared distance.
    template <std::size_t D>
    bool sees(const Point<D>& eye, const Point<D>& forward, const Point<D>& target, float& square) const {
        square = (target[0] - eye[0]) * (target[0] - eye[0]);
        float ahead = (target[0] - eye[0]) * forward[0];
        for (std::size_t axis = 1; axis < D; ++axis) {
            const float offset = target[axis] - eye[axis];
            square += offset * offset;
            ahead += offset * forward[axis];
        }
        const bool in_range = square <= range;
        const bool in_angle = ahead * std::abs(ahead) >= signed_cosine * square;
        return in_range & in_angle;
    }
};

/// The first two axes are the ground's.
template <std::size_t D>
struct Crowd {
    std::vector<Point<D>> position, forward;
    std::vector<std::uint32_t> layers, sees_layers; ///< Empty if everyone may see everyone.
    SquaredCone cone;
    std::uint32_t nearest;
};

/// The lists may lie in any order.
struct PairLists {
    struct Range {
        std::uint32_t first, count;
    };

    std::vector<Range> of_observer;
    std::vector<std::uint32_t> targets;

    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::size_t observer) const {
        return {targets.data() + of_observer[observer].first, of_observer[observer].count};
    }

    /// Where to write up to `more` targets, after the `used` ones.
    std::uint32_t* room(std::size_t used, std::size_t more) {
        if (targets.size() < used + more)
            targets.resize(2 * (used + more));
        return targets.data() + used;
    }
};

/// Builds its index and writes every pair. Each copy keeps its own scratch memory from frame to frame.
template <std::size_t D>
using FindPairs = std::function<void(const Crowd<D>&, PairLists&)>;

struct PerceptionPeer {
    std::string name;
    FindPairs<2> in_2d;
    FindPairs<3> in_3d;
    bool searches_by_distance = false; ///< So it can find the nearest at any range and density.
};

/// A peer's file adds it with `const bool added = add_perception_peer({...});`.
bool add_perception_peer(PerceptionPeer peer);

} // namespace bench
