#include "src/perception/ranking.hpp"

#include "kernels/isa/compiler.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <limits>

namespace sightlane::perception {
namespace {

constexpr auto nearer = [](const Candidate& a, const Candidate& b) {
    return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                    : a.target < b.target;
};

/// A sort of a dozen spends its time on mispredicted branches. This one has none: each distance passes
/// through a chain of minimums and maximums, with its place in its lowest bits. It fills `places` with those
/// of the nearest, in order, and declines where the lowest bits could decide.
template <std::uint32_t most>
bool rank_few(std::span<const Candidate> candidates, std::span<std::uint32_t> places) {
    constexpr std::uint64_t place_bits = 0x7ff;
    if (candidates.size() > place_bits)
        return false;
    double best[most + 1];
    for (double& key : best)
        key = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        // Far below the square of any float, and keeps a zero distance's key from being subnormal.
        const double squared = candidates[i].squared_distance + 0x1p-900;
        auto key = std::bit_cast<double>((std::bit_cast<std::uint64_t>(squared) & ~place_bits) | i);
        SIGHTLANE_UNROLL(9)
        for (double& held : best) {
            const double further = key > held ? key : held;
            held = key < held ? key : held;
            key = further;
        }
    }
    std::uint64_t keys[most + 1];
    std::memcpy(keys, best, sizeof keys);
    bool distinct = true;
    for (std::size_t rank = 0; rank < places.size(); ++rank) {
        places[rank] = static_cast<std::uint32_t>(keys[rank] & place_bits);
        distinct &= (keys[rank] ^ keys[rank + 1]) > place_bits;
    }
    return distinct;
}

constexpr std::size_t few = 8;

bool rank_few(std::span<const Candidate> candidates, std::size_t most, std::span<std::uint32_t> places) {
    return most == 1   ? rank_few<1>(candidates, places)
           : most <= 4 ? rank_few<4>(candidates, places)
                       : most <= few && rank_few<few>(candidates, places);
}

} // namespace

Candidate bring_nearest_forward(std::span<Candidate> candidates, std::size_t count) noexcept {
    assert(count >= 1 && count <= candidates.size());
    std::uint32_t places[few];
    if (count <= few && rank_few(candidates, count, {places, count})) {
        for (std::uint32_t rank = 0; rank < count; ++rank) {
            std::swap(candidates[rank], candidates[places[rank]]);
            // What was here has just moved.
            for (std::size_t later = rank + 1; later < count; ++later)
                places[later] = places[later] == rank ? places[rank] : places[later];
        }
    } else {
        std::nth_element(candidates.data(), candidates.data() + count - 1,
                         candidates.data() + candidates.size(), nearer);
    }
    return candidates[count - 1];
}

void write_nearest(std::span<Candidate> candidates, std::uint32_t k,
                   std::span<std::uint32_t> targets) noexcept {
    if (rank_few(candidates, k, targets)) {
        for (std::uint32_t& place : targets)
            place = candidates[place].target;
        return;
    }
    if (targets.size() < candidates.size())
        bring_nearest_forward(candidates, targets.size());
    std::sort(candidates.data(), candidates.data() + targets.size(), nearer);
    for (std::size_t i = 0; i < targets.size(); ++i)
        targets[i] = candidates[i].target;
}

} // namespace sightlane::perception
