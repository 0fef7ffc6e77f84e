// Keeps the k nearest of an observer's hits.
#pragma once

#include "src/perception/request.hpp"

namespace sightlane::perception {

class Nearest {
public:
    struct Candidate {
        double squared_distance;
        std::uint32_t target, slot;
    };

    /// The most scratch that it can use.
    static constexpr std::size_t capacity(std::uint32_t k) noexcept {
        return k == 0 ? 0 : 2 * std::size_t{k} + 32;
    }

    Nearest(const Request& request, const kernels::SortedTargets& targets,
            std::span<Candidate> scratch) noexcept
        : request_(request), targets_(targets), k_(request.nearest), candidates_(scratch.data()),
          room_(scratch.size()) {}

    /// Ignores targets beyond this distance, until `take` or `clear`.
    void look_within(double distance) noexcept { cutoff_ = distance * distance; }

    /// Whether some observer had more hits than a scratch smaller than `capacity` holds. The results are then
    /// void.
    [[nodiscard]] bool outgrown() const noexcept { return outgrown_; }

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
    const Request& request_;
    const kernels::SortedTargets& targets_;
    std::uint32_t k_;
    Candidate* candidates_;
    std::size_t room_;
    bool outgrown_ = false;
    std::size_t count_ = 0;
    double cutoff_ = std::numeric_limits<double>::infinity(); ///< Squared.
};

} // namespace sightlane::perception
