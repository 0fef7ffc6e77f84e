#include "src/core/failure.hpp"

#include <atomic>

namespace sightlane {
namespace {

struct NumberedFailure {
    Failure failure;
    std::uint32_t number = 0; ///< What `failure_count` was just before it.
};

constinit thread_local NumberedFailure this_threads_failure;

// Counting them here lets a call that succeeds keep away from thread-local memory, whose first use in a
// shared library may allocate.
constinit std::atomic<std::uint32_t> failures_on_all_threads{1};

} // namespace

Failure last_failure() noexcept { return this_threads_failure.failure; }

void detail::record_failure(Status status, const char* cause, std::size_t index) noexcept {
    this_threads_failure = {{status, cause, index},
                            failures_on_all_threads.fetch_add(1, std::memory_order_relaxed)};
}

std::uint32_t failure_count() noexcept { return failures_on_all_threads.load(std::memory_order_relaxed); }

bool has_failed_since(std::uint32_t count) noexcept {
    return this_threads_failure.number - count < failure_count() - count;
}

} // namespace sightlane
