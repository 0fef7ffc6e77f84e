#include "src/backend.hpp"

#include "kernels/lanes/compiler.hpp"

#include <iterator>

namespace sightlane {
namespace {

using namespace kernels;

// Each back end needs all that the ones before it need, so a CPU runs a prefix of the list.
#if defined(SIGHTLANE_X64)
constexpr Backend backends[] = {Backend::scalar, Backend::sse2, Backend::avx2, Backend::avx512};
#elif defined(SIGHTLANE_ARM64)
constexpr Backend backends[] = {Backend::scalar, Backend::neon};
#else
constexpr Backend backends[] = {Backend::scalar};
#endif

/// Threads that race here find the same answer, so there is no lock.
CpuFeatures cpu_features() noexcept {
    enum : unsigned { known = 1, avx2 = 2, fma = 4, avx512 = 8 };
    static constinit std::atomic<unsigned> cache{0};
    unsigned bits = cache.load(std::memory_order_relaxed);
    if (bits == 0) {
        const CpuFeatures cpu = detect_cpu();
        bits = known | (cpu.avx2 ? avx2 : 0U) | (cpu.fma ? fma : 0U) | (cpu.avx512 ? avx512 : 0U);
        cache.store(bits, std::memory_order_relaxed);
    }
    return {(bits & avx2) != 0, (bits & fma) != 0, (bits & avx512) != 0};
}

/// Null if this CPU cannot run it.
const BackendTables* tables_of(Backend backend) noexcept {
    static constexpr BackendTables scalar{Backend::scalar, &scalar_table, &scalar_table.exact};
    [[maybe_unused]] const CpuFeatures cpu = cpu_features();
#if defined(SIGHTLANE_X64)
    static constexpr BackendTables sse2{Backend::sse2, &sse2_table, &sse2_table.exact};
    static constexpr BackendTables avx2{Backend::avx2, &avx2_table, &avx2_table.exact};
    static constexpr BackendTables avx2_fma{Backend::avx2, &avx2_table, &avx2_fast_table};
    if (backend == Backend::sse2)
        return &sse2;
    if (backend == Backend::avx2 && cpu.avx2)
        return cpu.fma ? &avx2_fma : &avx2;
#if !defined(SIGHTLANE_NO_AVX512)
    static constexpr BackendTables avx512{Backend::avx512, &avx512_table, &avx512_fast_table};
    if (backend == Backend::avx512 && cpu.avx512)
        return &avx512;
#endif
#elif defined(SIGHTLANE_ARM64)
    static constexpr BackendTables neon{Backend::neon, &neon_table, &neon_fast_table};
    if (backend == Backend::neon)
        return &neon;
#endif
    return backend == Backend::scalar ? &scalar : nullptr;
}

} // namespace

constinit std::atomic<const BackendTables*> chosen_backend{nullptr};

const BackendTables& choose_widest_backend() noexcept {
    const BackendTables* widest = tables_of(available_backends().back());
    const BackendTables* forced = nullptr;
    return chosen_backend.compare_exchange_strong(forced, widest, std::memory_order_relaxed) ? *widest
                                                                                             : *forced;
}

std::span<const Backend> available_backends() noexcept {
    std::size_t count = std::size(backends);
    while (tables_of(backends[count - 1]) == nullptr)
        --count;
    return {backends, count};
}

Backend active_backend() noexcept { return active_tables().backend; }

Status set_backend(Backend backend) noexcept {
    const BackendTables* tables = tables_of(backend);
    if (tables == nullptr)
        return Status::unsupported_backend;
    chosen_backend.store(tables, std::memory_order_relaxed);
    return Status::ok;
}

const char* to_string(Backend backend) noexcept {
    switch (backend) {
    case Backend::scalar: return "scalar";
    case Backend::sse2: return "sse2";
    case Backend::avx2: return "avx2";
    case Backend::avx512: return "avx512";
    case Backend::neon: return "neon";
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
