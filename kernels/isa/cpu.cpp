// Built with baseline flags, since it runs before anything is known of the CPU.
#include "kernels/isa/tables.hpp"

#if defined(SIGHTLANE_X64)
#include <xsimd/config/xsimd_cpuid.hpp>
#endif

sightlane::kernels::CpuSupport sightlane::kernels::detect_cpu() noexcept {
#if defined(SIGHTLANE_X64)
    constexpr unsigned up_to_sse2 = 2;
    constexpr unsigned up_to_avx2 = 3;
    // Calling the function would take a lock, and share its static with any other xsimd in the program.
    const decltype(xsimd::available_architectures()) cpu;
    if (cpu.avx == 0 || cpu.avx2 == 0)
        return {up_to_sse2, up_to_sse2};
    if (cpu.fma3_avx2 == 0)
        return {up_to_avx2, up_to_sse2};
    if (cpu.avx512f == 0 || cpu.avx512cd == 0 || cpu.avx512dq == 0 || cpu.avx512bw == 0)
        return {up_to_avx2, up_to_avx2};
#endif
    return {isa_count, isa_count};
}
