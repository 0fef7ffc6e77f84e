// Other ways to find who sees whom, for agents that share one cone and do not see themselves.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace bench {

using Point = std::array<float, 3>;

/// Forward is a unit vector, and the cone is under 180 degrees.
struct Crowd {
    std::vector<Point> position, forward;
    float min_cosine, range;

    [[nodiscard]] bool sees(const Point& eye, const Point& facing, const Point& target) const {
        const float x = target[0] - eye[0];
        const float y = target[1] - eye[1];
        const float z = target[2] - eye[2];
        const float square = x * x + y * y + z * z;
        const float ahead = facing[0] * x + facing[1] * y + facing[2] * z;
        return square <= range * range && ahead >= 0 && ahead * ahead >= min_cosine * min_cosine * square;
    }
};

struct PairLists {
    std::vector<std::size_t> starts; ///< One more than there are observers.
    std::vector<std::uint32_t> targets;

    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::size_t observer) const {
        return {targets.data() + starts[observer], starts[observer + 1] - starts[observer]};
    }
};

/// Builds its index and writes every pair. Each copy keeps its own scratch memory from frame to frame.
using FindPairs = std::function<void(const Crowd&, PairLists&)>;

/// A peer's file adds it with `const bool added = add_perception_peer(...);`.
bool add_perception_peer(std::string name, FindPairs find_pairs);

} // namespace bench
