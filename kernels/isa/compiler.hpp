// The compiler extensions that the kernels use.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define SIGHTLANE_NOINLINE __attribute__((noinline))
#if defined(__OPTIMIZE__)
#define SIGHTLANE_INLINE __attribute__((always_inline)) inline
#define SIGHTLANE_LOOP __attribute__((noinline, flatten))
#else
#define SIGHTLANE_INLINE inline
#define SIGHTLANE_LOOP
#endif
#define SIGHTLANE_UNROLL(times) _Pragma(SIGHTLANE_TEXT(GCC unroll times))
#define SIGHTLANE_TEXT(text) #text
#define SIGHTLANE_RARELY(condition) __builtin_expect(static_cast<long>(condition), 0)
// GCC takes a function that only prefetches for one with no effect, and drops the calls to it.
#define SIGHTLANE_PREFETCH(address)                                                                          \
    do {                                                                                                     \
        __builtin_prefetch(address);                                                                         \
        __asm__ volatile("");                                                                                \
    } while (false)
#else
#include <intrin.h>
// No switch undoes a parent project's /fp:contract, so the build includes this file first in every other.
#pragma fp_contract(off)
#define SIGHTLANE_NOINLINE __declspec(noinline)
#define SIGHTLANE_INLINE __forceinline
#define SIGHTLANE_LOOP [[msvc::flatten]] __declspec(noinline)
#define SIGHTLANE_UNROLL(times)
#define SIGHTLANE_RARELY(condition) (condition)
#if defined(_M_X64) || defined(_M_IX86)
#define SIGHTLANE_PREFETCH(address) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0)
#else
#define SIGHTLANE_PREFETCH(address) __prefetch(address)
#endif
#endif

// x87 keeps extra bits, on which rounding by a sum fails. 16 only says how _Float16 is computed.
#if (defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16) ||               \
    (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "Sightlane needs floats computed as floats. On x86, build it with -msse2 -mfpmath=sse or /arch:SSE2."
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define SIGHTLANE_X64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SIGHTLANE_ARM64 1
#elif defined(__wasm__)
#define SIGHTLANE_WASM 1
#endif

// Clang 14 turns `a > b ? a : b` into Arm's own maximum when one side is a constant zero, and that takes +0
// over -0. It cannot see the pattern if the value compared has passed through this.
#if defined(__clang__) && defined(__aarch64__)
#define SIGHTLANE_DISGUISE(value) __asm__("" : "+w"(value))
#else
#define SIGHTLANE_DISGUISE(value) static_cast<void>(value)
#endif
