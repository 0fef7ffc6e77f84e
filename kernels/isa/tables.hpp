// Each topic's table is compiled once for each instruction set, into an object of its own, so a program
// links only the topics that it calls. This names those tables.
#pragma once

#include "kernels/isa/compiler.hpp"

// Narrowest first. Each needs all that those before it need, so a CPU runs a prefix of the list.
#if defined(SIGHTLANE_X64) && defined(SIGHTLANE_NO_AVX512)
#define SIGHTLANE_EACH_ISA(apply, name) apply(name, scalar), apply(name, sse2), apply(name, avx2)
#elif defined(SIGHTLANE_X64)
#define SIGHTLANE_EACH_ISA(apply, name)                                                                      \
    apply(name, scalar), apply(name, sse2), apply(name, avx2), apply(name, avx512)
#elif defined(SIGHTLANE_ARM64)
#define SIGHTLANE_EACH_ISA(apply, name) apply(name, scalar), apply(name, neon)
#elif defined(SIGHTLANE_WASM) && !defined(SIGHTLANE_NO_WASM_SIMD)
#define SIGHTLANE_EACH_ISA(apply, name) apply(name, scalar), apply(name, wasm)
#else
#define SIGHTLANE_EACH_ISA(apply, name) apply(name, scalar)
#endif

#define SIGHTLANE_TABLE_FOR(name, isa) SIGHTLANE_JOIN_NAMES(name, isa)
#define SIGHTLANE_JOIN_NAMES(name, isa) name##_##isa
#define SIGHTLANE_TABLE_ADDRESS(name, isa) &SIGHTLANE_TABLE_FOR(name, isa)

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared, and is no expression.
/// Declares `name`, which holds a `Type` for each instruction set. `active(name)` picks one.
#define SIGHTLANE_DECLARE_TABLES(Type, name, rounding)                                                       \
    extern const Type SIGHTLANE_EACH_ISA(SIGHTLANE_TABLE_FOR, name);                                         \
    inline constexpr Tables<Type, Rounding::rounding> name {                                                 \
        { SIGHTLANE_EACH_ISA(SIGHTLANE_TABLE_ADDRESS, name) }                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// Starts the definition of the one for the instruction set being compiled.
#define SIGHTLANE_DEFINE_TABLE(Type, name)                                                                   \
    extern constinit const Type SIGHTLANE_TABLE_FOR(name, SIGHTLANE_ISA)

namespace sightlane::kernels {

/// No vector is wider. Arrays that are read or written in whole vectors are padded by as much.
constexpr unsigned max_lanes = 16;

/// The file of a `fused` table is built with fused multiply-add and estimated roots, where there are any.
enum class Rounding { exact, fused };

#define SIGHTLANE_COUNT_ISA(name, isa) 1
inline constexpr char each_isa[] = {SIGHTLANE_EACH_ISA(SIGHTLANE_COUNT_ISA, unused)};
inline constexpr unsigned isa_count = sizeof each_isa;

template <class Table, Rounding rounding>
struct Tables {
    const Table* by_isa[isa_count];
};

/// A table whose entries differ in type between 2D and 3D.
template <template <int> class Kernels>
struct ByDimension {
    Kernels<2> in2;
    Kernels<3> in3;

    template <int D>
    [[nodiscard]] constexpr const Kernels<D>& in() const noexcept {
        if constexpr (D == 2)
            return in2;
        else
            return in3;
    }
};

/// How many of the instruction sets this CPU runs. Some have AVX2 without fused multiply-add.
struct CpuSupport {
    unsigned exact, fused;
};

CpuSupport detect_cpu() noexcept;

} // namespace sightlane::kernels
