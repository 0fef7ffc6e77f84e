// An `Executor` on OpenMP. Optional: sightlane.hpp leaves it out, and the library itself needs no OpenMP.
#pragma once

#ifndef _OPENMP
#error "sightlane/openmp.hpp needs OpenMP: link OpenMP::OpenMP_CXX, or compile with -fopenmp or /openmp"
#endif

#include <sightlane/tasks.hpp>

#include <omp.h>

namespace sightlane {
namespace detail {

inline void run_on_openmp(void* /*context*/, std::uint32_t task_count, Task task, void* data) {
    // Signed for OpenMP 2.0, which is MSVC's.
    const std::int64_t count = task_count;
#pragma omp parallel for schedule(dynamic)
    for (std::int64_t i = 0; i < count; ++i)
        task(data, static_cast<std::uint32_t>(i));
}

} // namespace detail

/// Runs tasks in a parallel region of `omp_get_max_threads()` threads. Inside another region, OpenMP by
/// default gives it one.
[[nodiscard]] inline Executor openmp_executor() noexcept {
    return {detail::run_on_openmp, nullptr, static_cast<std::uint32_t>(omp_get_max_threads())};
}

} // namespace sightlane
