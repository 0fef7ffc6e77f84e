// The kernels of the active back end.
#pragma once

#include "kernels/isa/tables.hpp"

#include <atomic>
#include <cstdint>

namespace sightlane {

/// How many instruction sets from the start of the list are in use; 0 until first use. The last of them runs
/// the exact tables and the last that fuses runs the others, so the low and high halves may differ. The
/// tables are constants, so relaxed loads are enough.
extern std::atomic<std::uint32_t> chosen_isas;

std::uint32_t choose_widest_isas() noexcept;

/// A place in the list of instruction sets.
inline std::uint32_t active_isa(kernels::Rounding rounding) noexcept {
    std::uint32_t chosen = chosen_isas.load(std::memory_order_relaxed);
    if (chosen == 0) [[unlikely]]
        chosen = choose_widest_isas();
    return (rounding == kernels::Rounding::exact ? chosen & 0xffffU : chosen >> 16) - 1;
}

template <class Table, kernels::Rounding rounding>
const Table& active(const kernels::Tables<Table, rounding>& tables) noexcept {
    return *tables.by_isa[active_isa(rounding)];
}

} // namespace sightlane
