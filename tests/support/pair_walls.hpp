// Occluders for a seeded world that block by a hash of the pair, so that any geometry has both kinds of ray.
// They hide a target's rim along with its centre.
#pragma once

#include "world.hpp"

#include <atomic>

namespace support {

class PairWalls {
public:
    explicit PairWalls(const World& world);

    /// They end the program if they get a ray that breaks the contract, or is not its pair's.
    template <int D>
    [[nodiscard]] sightlane::Occluders<D> list();

    [[nodiscard]] bool block(std::size_t observer, std::size_t target) const;

    /// How many the first of the list has been given.
    [[nodiscard]] std::size_t rays() const { return rays_; }

private:
    template <int D, unsigned entry>
    static void test(void* context, const sightlane::RayBlock<D>& rays, sightlane::MaskSpan clear);

    [[nodiscard]] bool block(unsigned entry, std::size_t observer, std::size_t target) const;
    [[nodiscard]] bool has_length(std::size_t observer, std::size_t target) const;

    const Recipe& recipe_;
    sightlane::Vec3In eye_, position_;
    sightlane::FloatIn radius_;
    unsigned entries_;
    std::atomic<std::size_t> rays_{0};
};

} // namespace support
