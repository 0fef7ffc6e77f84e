// Built with baseline flags, since it runs before anything is known of the CPU.
#include "kernels/lanes/compiler.hpp"
#include "kernels/table.hpp"

#if defined(SIGHTLANE_X64)
#include <xsimd/config/xsimd_cpuid.hpp>
#endif

sightlane::kernels::CpuFeatures sightlane::kernels::detect_cpu() noexcept {
#if defined(SIGHTLANE_X64)
    // Calling the function would take a lock, and share its static with any other xsimd in the program.
    const decltype(xsimd::available_architectures()) cpu;
    const bool avx2 = cpu.avx != 0 && cpu.avx2 != 0;
    const bool fma = avx2 && cpu.fma3_avx2 != 0;
    return {avx2, fma,
            fma && cpu.avx512f != 0 && cpu.avx512cd != 0 && cpu.avx512dq != 0 && cpu.avx512bw != 0};
#else
    return {};
#endif
}
