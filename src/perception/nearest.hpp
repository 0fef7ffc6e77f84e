// Keeps the k nearest of an observer's hits.
#pragma once

#include "src/perception/world.hpp"

namespace sightlane::perception {

class Nearest {
public:
    struct Candidate {
        double squared_distance;
        std::uint32_t target, slot;
    };

    /// How much scratch it needs.
    static constexpr std::size_t capacity(std::uint32_t k) noexcept {
        return k == 0 ? 0 : 2 * std::size_t{k} + 32;
    }

    Nearest(const World& world, const kernels::SortedTargets& targets, std::uint32_t k,
            Candidate* scratch) noexcept
        : world_(world), targets_(targets), k_(k), candidates_(scratch) {}

    /// Offers the hits of collected probes to the observer of that index, and returns how many probes held
    /// `hits` of them. Any number of calls may come before `take`.
    std::size_t offer(std::uint32_t observer, const std::uint32_t* slots, const std::uint16_t* seen,
                      std::uint32_t hits) noexcept;

    /// How many `take` will write.
    [[nodiscard]] std::uint32_t size() const noexcept {
        return count_ < k_ ? static_cast<std::uint32_t>(count_) : k_;
    }

    /// Writes the slots, nearest first, and starts afresh.
    void take(std::uint32_t* slots) noexcept;
    void clear() noexcept;

private:
    const World& world_;
    const kernels::SortedTargets& targets_;
    std::uint32_t k_;
    Candidate* candidates_;
    std::size_t count_ = 0;
    double cutoff_ = std::numeric_limits<double>::infinity(); ///< There are k at least this near.
};

} // namespace sightlane::perception
