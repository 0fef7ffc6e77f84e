// The kernels of the active back end.
#pragma once

#include "kernels/table.hpp"

#include <sightlane/backend.hpp>

#include <atomic>

namespace sightlane {

struct BackendTables {
    Backend backend;
    const kernels::Table* table;
    const kernels::FastTable* fast;
};

/// Null until first use. It points at constants, so relaxed loads are enough.
extern std::atomic<const BackendTables*> chosen_backend;

const BackendTables& choose_widest_backend() noexcept;

inline const BackendTables& active_tables() noexcept {
    const BackendTables* chosen = chosen_backend.load(std::memory_order_relaxed);
    return chosen != nullptr ? *chosen : choose_widest_backend();
}

inline const kernels::Table& table() noexcept { return *active_tables().table; }

inline const kernels::ArithmeticKernels& arithmetic_kernels(int dimension) noexcept {
    return table().arithmetic[dimension - 1];
}

inline const kernels::VectorKernels& vector_kernels(int dimension) noexcept {
    return table().vectors[dimension - 2];
}
inline const kernels::FastKernels& exact_kernels(int dimension) noexcept {
    return table().exact.vectors[dimension - 2];
}

inline const kernels::FastKernels& fast_kernels(int dimension) noexcept {
    return active_tables().fast->vectors[dimension - 2];
}

} // namespace sightlane
