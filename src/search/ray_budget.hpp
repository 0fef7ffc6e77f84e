// Counts a search's rays against `Query::max_rays`, before they are cast.
#pragma once

#include <atomic>
#include <cstdint>

namespace sightlane::search {

class RayBudget {
public:
    explicit RayBudget(std::uint64_t limit = ~std::uint64_t{0}) noexcept : limit_(limit) {}

    void restart(std::uint64_t limit) noexcept {
        limit_ = limit;
        exceeded_.store(false, std::memory_order_relaxed);
        taken_.store(0, std::memory_order_relaxed);
    }

    /// Any task may call it. It is false, for good, once the limit is passed.
    bool take(std::uint64_t rays) noexcept {
        if (taken_.fetch_add(rays, std::memory_order_relaxed) + rays > limit_)
            exceeded_.store(true, std::memory_order_relaxed);
        return !exceeded();
    }

    [[nodiscard]] bool exceeded() const noexcept { return exceeded_.load(std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t left() const noexcept {
        return limit_ - taken_.load(std::memory_order_relaxed);
    }

private:
    std::uint64_t limit_;
    std::atomic<bool> exceeded_{false};
    /// Tasks keep writing it, so it lies apart from the flag that they keep reading.
    alignas(64) std::atomic<std::uint64_t> taken_{0};
};

} // namespace sightlane::search
