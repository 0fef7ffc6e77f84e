#pragma once

#include <cstdint>

namespace levels {

/// Random numbers from integers alone, since the standard library's distributions differ between platforms.
/// Roll once in a statement: compilers evaluate a call's arguments in different orders.
class Dice {
public:
    /// Each place has its own stream, so what is made there does not depend on the size of the level.
    explicit Dice(std::uint32_t seed, std::uint32_t x = 0, std::uint32_t y = 0)
        : state_(mixed(mixed(seed) ^ (std::uint64_t{x} << 32 | y))) {}

    /// From `least` to `most`, both included.
    int between(int least, int most) {
        return least + static_cast<int>(next() * static_cast<std::uint64_t>(most - least + 1) >> 32);
    }

    /// From 0 up to, but never, 1.
    float fraction() { return static_cast<float>(next() >> 8) * 0x1p-24F; }

private:
    // SplitMix64, by Steele, Lea and Flood, with Stafford's constants.
    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
        return bits ^ bits >> 31;
    }
    std::uint64_t next() { return mixed(state_ += 0x9e3779b97f4a7c15U) >> 32; }

    std::uint64_t state_;
};

} // namespace levels
