// Perception in either dimension, and its brute-force reference.
#pragma once

#include "world.hpp"

namespace support {

/// A `Perception2` or a `Perception3`, chosen at run time so that each test is compiled once.
class Sight {
public:
    explicit Sight(int dimension, const sightlane::Allocator& allocator = {})
        : is_flat_(dimension == 2), flat_(allocator), solid_(allocator) {}

    /// 2D drops z, the vertical limit and the occluders.
    sightlane::Status update(const sightlane::Observers3& observers, const sightlane::Targets3& targets,
                             const sightlane::Query& query = {});
    /// With the recipe's `nearest`, walls and absent observers.
    sightlane::Status update(const World& world, sightlane::Query query = {});

    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::size_t observer) const;
    sightlane::Status observers_of(std::size_t target, std::span<const std::uint32_t>& observers);
    [[nodiscard]] std::size_t pair_count() const;
    [[nodiscard]] std::size_t observer_count() const;
    [[nodiscard]] std::size_t target_count() const;

    /// How many the walls were given in the last update of a world.
    [[nodiscard]] std::size_t rays() const { return rays_; }

    /// Of every list, in its order.
    [[nodiscard]] std::uint64_t hash() const;

private:
    sightlane::Status update(const sightlane::Observers3& observers, const sightlane::Occluders2& flat_walls,
                             const sightlane::Targets3& targets, const sightlane::Query& query);

    bool is_flat_;
    std::size_t rays_ = 0;
    sightlane::Perception2 flat_;
    sightlane::Perception3 solid_;
};

/// The first way in which the result differs from `in_cone` over all pairs and then the filters; empty if in
/// none. With more than `most_observers`, about that many are compared, the furthest-sighted among them.
std::string fault_in(const Sight& sight, const World& world, std::size_t most_observers = ~std::size_t{0});

/// The first way in which `observers_of` differs from the inverse of `targets_of`; empty if in none.
std::string fault_in_inverse(Sight& sight);

} // namespace support
