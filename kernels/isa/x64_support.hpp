// Which back ends an x86-64 CPU runs. Each flag of their isa.cmake files has its test here.
#pragma once

#include "kernels/isa/tables.hpp"

namespace sightlane::kernels {

/// `cpu` is xsimd's list, which also asks whether the system saves the wide registers. The two registers of
/// CPUID hold what that list lacks.
template <class Cpu>
constexpr CpuSupport x64_support(const Cpu& cpu, unsigned leaf1_ecx, unsigned leaf7_ebx) noexcept {
    constexpr unsigned up_to_sse2 = 2, up_to_avx2 = 3;
    constexpr unsigned popcnt = 1U << 23, avx512vl = 1U << 31;
    if (cpu.avx == 0 || cpu.avx2 == 0 || (leaf1_ecx & popcnt) == 0)
        return {up_to_sse2, up_to_sse2};
    if (cpu.fma3_avx2 == 0)
        return {up_to_avx2, up_to_sse2};
    if (cpu.avx512f == 0 || cpu.avx512cd == 0 || cpu.avx512dq == 0 || cpu.avx512bw == 0 ||
        (leaf7_ebx & avx512vl) == 0)
        return {up_to_avx2, up_to_avx2};
    return {isa_count, isa_count};
}

} // namespace sightlane::kernels
