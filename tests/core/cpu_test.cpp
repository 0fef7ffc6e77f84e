// CPUs that no emulator offers: each lacks one thing that a back end is built with.
#if defined(__x86_64__) && defined(__linux__)
#include "kernels/isa/x64_support.hpp"

#include <cpuid.h>
#include <gtest/gtest.h>

#include <utility>

namespace {

struct MadeUpCpu {
    unsigned avx = 1, avx2 = 1, fma3_avx2 = 1, avx512f = 1, avx512cd = 1, avx512dq = 1, avx512bw = 1;
    unsigned leaf1_ecx = ~0U, leaf7_ebx = ~0U;
};

/// How many back ends it runs, exact and fused.
std::pair<unsigned, unsigned> back_ends_of(const MadeUpCpu& cpu) {
    const auto [exact, fused] = sightlane::kernels::x64_support(cpu, cpu.leaf1_ecx, cpu.leaf7_ebx);
    return {exact, fused};
}

TEST(Cpu, ABackEndNeedsEachOfItsInstructionSets) {
    using Counts = std::pair<unsigned, unsigned>;
    constexpr unsigned all = sightlane::kernels::isa_count;
    EXPECT_EQ(back_ends_of({}), Counts(all, all));

    EXPECT_EQ(back_ends_of({.avx512f = 0}), Counts(3, 3));
    EXPECT_EQ(back_ends_of({.avx512cd = 0}), Counts(3, 3));
    EXPECT_EQ(back_ends_of({.avx512dq = 0}), Counts(3, 3));
    EXPECT_EQ(back_ends_of({.avx512bw = 0}), Counts(3, 3));
    EXPECT_EQ(back_ends_of({.leaf7_ebx = ~unsigned{bit_AVX512VL}}), Counts(3, 3));

    EXPECT_EQ(back_ends_of({.fma3_avx2 = 0}), Counts(3, 2));

    EXPECT_EQ(back_ends_of({.avx = 0}), Counts(2, 2));
    EXPECT_EQ(back_ends_of({.avx2 = 0}), Counts(2, 2));
    EXPECT_EQ(back_ends_of({.leaf1_ecx = ~unsigned{bit_POPCNT}}), Counts(2, 2));
}

} // namespace
#endif
