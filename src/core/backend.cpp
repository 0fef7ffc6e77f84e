#include "src/core/backend.hpp"

#include "src/core/refuse.hpp"

#include <sightlane/backend.hpp>

namespace sightlane {
namespace {

#define SIGHTLANE_BACKEND(name, isa) Backend::isa
constexpr Backend backends[] = {SIGHTLANE_EACH_ISA(SIGHTLANE_BACKEND, unused)};

/// Threads that race here find the same answer, so there is no lock.
kernels::CpuSupport cpu_support() noexcept {
    static constinit std::atomic<std::uint32_t> cache{0};
    std::uint32_t packed = cache.load(std::memory_order_relaxed);
    if (packed == 0) {
        const kernels::CpuSupport cpu = kernels::detect_cpu();
        packed = cpu.fused << 16 | cpu.exact;
        cache.store(packed, std::memory_order_relaxed);
    }
    return {packed & 0xffffU, packed >> 16};
}

/// The value of `chosen_isas` that uses the first `count`.
std::uint32_t choice_of(std::uint32_t count) noexcept {
    const std::uint32_t fused = cpu_support().fused;
    return (count < fused ? count : fused) << 16 | count;
}

} // namespace

constinit std::atomic<std::uint32_t> chosen_isas{0};

std::uint32_t choose_widest_isas() noexcept {
    const std::uint32_t widest = choice_of(cpu_support().exact);
    std::uint32_t forced = 0;
    return chosen_isas.compare_exchange_strong(forced, widest, std::memory_order_relaxed) ? widest : forced;
}

std::span<const Backend> available_backends() noexcept { return {backends, cpu_support().exact}; }

Backend active_backend() noexcept { return backends[active_isa(kernels::Rounding::exact)]; }

Status set_backend(Backend backend) noexcept {
    for (std::uint32_t i = 0; i < cpu_support().exact; ++i)
        if (backends[i] == backend) {
            chosen_isas.store(choice_of(i + 1), std::memory_order_relaxed);
            return Status::ok;
        }
    return refuse(Status::unsupported_backend,
                  "backend is one that this CPU or build lacks; pick one from available_backends()");
}

const char* to_string(Backend backend) noexcept {
    switch (backend) {
    case Backend::scalar: return "scalar";
    case Backend::sse2: return "sse2";
    case Backend::avx2: return "avx2";
    case Backend::avx512: return "avx512";
    case Backend::neon: return "neon";
    case Backend::wasm: return "wasm";
    }
    return "unknown";
}

// Probed by arithmetic, which needs no knowledge of any CPU's control register.
bool float_mode_is_default() noexcept {
    const volatile float one = 1.0F;
    const volatile float smallest_normal = 0x1p-126F;
    const volatile float subnormal = smallest_normal * 0.5F;
    const volatile float doubled = subnormal * 2.0F;
    const volatile float rounded_down = one + 0x1p-25F;
    const volatile float rounded_up = one + 0x1.8p-24F;
    return doubled == smallest_normal && rounded_down == 1.0F && rounded_up != 1.0F;
}

} // namespace sightlane
