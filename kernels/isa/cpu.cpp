// Built with baseline flags, since it runs before anything is known of the CPU.
#include "kernels/isa/x64_support.hpp"

#if defined(SIGHTLANE_X64)
#include <xsimd/config/xsimd_cpuid.hpp>

#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#endif

sightlane::kernels::CpuSupport sightlane::kernels::detect_cpu() noexcept {
#if defined(SIGHTLANE_X64)
    // A CPU without leaf 7 gives other values for it, but lacks AVX2, so they are never read.
    int leaf1[4], leaf7[4];
#if defined(_MSC_VER)
    __cpuidex(leaf1, 1, 0);
    __cpuidex(leaf7, 7, 0);
#else
    __cpuid_count(1, 0, leaf1[0], leaf1[1], leaf1[2], leaf1[3]);
    __cpuid_count(7, 0, leaf7[0], leaf7[1], leaf7[2], leaf7[3]);
#endif
    // Calling the function would take a lock, and share its static with any other xsimd in the program.
    const decltype(xsimd::available_architectures()) cpu;
    return x64_support(cpu, static_cast<unsigned>(leaf1[2]), static_cast<unsigned>(leaf7[1]));
#else
    return {isa_count, isa_count};
#endif
}
