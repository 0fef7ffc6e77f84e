// The same workloads with every standard library, whose own distributions differ.
#pragma once

#include <cmath>
#include <cstdint>

namespace bench {

class Random {
public:
    /// Two streams with one seed are the same, so each use within a scene takes its own.
    explicit Random(std::uint64_t seed = 1) : state_(seed) {}

    float uniform(float low, float high) {
        return low + (high - low) * static_cast<float>(next() >> 8) * 0x1p-24F;
    }
    std::uint32_t below(std::size_t count) {
        return static_cast<std::uint32_t>(next() * std::uint64_t{count} >> 32);
    }
    bool coin() { return below(2) == 1; }
    float radians() { return uniform(0, 6.2831853F); }

    float gaussian(float sigma) {
        const float radius = std::sqrt(-2 * std::log(1 - uniform(0, 1)));
        return sigma * radius * std::cos(radians());
    }

private:
    // The high half of Knuth's 64-bit linear congruential generator.
    std::uint32_t next() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>(state_ >> 32);
    }

    std::uint64_t state_;
};

} // namespace bench
