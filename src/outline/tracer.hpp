// Samples the edge of what one observer sees: evenly at first, and then more finely where that edge bends.
#pragma once

#include "src/core/list.hpp"
#include "src/outline/sight_probe.hpp"

namespace sightlane::outline {

class Tracer {
public:
    explicit Tracer(const Allocator& allocator) noexcept : samples_(allocator), added_(allocator) {}

    /// False if there is no memory. The section's range is at most 65,536 tolerances.
    [[nodiscard]] bool trace(const Section& section, const walls::OccluderList& occluders,
                             double tolerance) noexcept;

    /// At least two, in the order of their angles. If the section goes all round, the last is the first
    /// again.
    [[nodiscard]] std::span<Sample> samples() noexcept { return {samples_.data(), samples_.size()}; }

private:
    [[nodiscard]] bool add_arc(double first_radians, double last_radians, double radius,
                               double tolerance) noexcept;
    [[nodiscard]] bool split_bends(double flatness) noexcept;
    [[nodiscard]] bool merge_added() noexcept;
    void close_ring() noexcept;

    List<Sample> samples_, added_;
};

} // namespace sightlane::outline
