// Hands observers out to tasks, by work stealing.
//
// Each task starts on its own share of the index's order, which is the strip of the world that it has just
// indexed and so holds in its cache. Crowds make some shares much dearer than others, so a task that is done
// with its own goes on to help with the next.
#pragma once

#include "src/core/tasks.hpp"
#include "src/search/findings.hpp"

#include <algorithm>

namespace sightlane::search {

class Shares {
public:
    Shares(std::uint32_t count, std::uint32_t tasks) noexcept
        : count_(count), tasks_(tasks),
          step_(tasks == 1 ? kernels::block_size : std::min(count / (16 * tasks) + 1, kernels::block_size)) {
        assert(tasks >= 1 && tasks <= max_tasks);
        for (std::uint32_t share = 0; share < tasks; ++share)
            cursors_[share].next.store(start_of(share), std::memory_order_relaxed);
    }

    /// Calls `visit(first, count)`, for a block at most, until all are taken or the findings pass their
    /// limit.
    template <class Visit>
    void take(std::uint32_t task, const Findings& findings, Visit visit) noexcept {
        for (std::uint32_t turn = 0; turn < tasks_; ++turn) {
            const std::uint32_t share = (task + turn) % tasks_, end = start_of(share + 1);
            while (!findings.over_limit()) {
                const std::uint32_t first = cursors_[share].next.fetch_add(step_, std::memory_order_relaxed);
                if (first >= end)
                    break;
                visit(first, std::min(step_, end - first));
            }
        }
    }

private:
    [[nodiscard]] std::uint32_t start_of(std::uint32_t share) const noexcept {
        return static_cast<std::uint32_t>(std::uint64_t{count_} * share / tasks_);
    }

    struct alignas(64) Cursor {
        std::atomic<std::uint32_t> next;
    };

    std::uint32_t count_, tasks_, step_;
    Cursor cursors_[max_tasks];
};

} // namespace sightlane::search
