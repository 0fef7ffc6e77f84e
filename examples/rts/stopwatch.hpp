#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

namespace rts {

enum class Step { look, target, morale, keep_apart, share_vision, fight, blast, move, fog };
constexpr std::size_t step_count = static_cast<std::size_t>(Step::fog) + 1;

/// The time that each step takes in each frame.
class Stopwatch {
public:
    template <class Work>
    void time(Step step, Work work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        times_[static_cast<std::size_t>(step)].push_back(taken.count());
    }

    /// The median, or 0 for a step that was never timed.
    [[nodiscard]] double milliseconds(Step step) const {
        std::vector<double> times = times_[static_cast<std::size_t>(step)];
        std::ranges::sort(times);
        return times.empty() ? 0 : times[times.size() / 2];
    }

private:
    std::array<std::vector<double>, step_count> times_;
};

} // namespace rts
