#include "float_mode.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace support {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t flush_bits = 0x8040;
std::uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_bits = 1U << 24;
std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr std::uint64_t flush_bits = 0;
std::uint64_t read_mode() { return 0; }
void write_mode(std::uint64_t) {}
#endif

} // namespace

bool FlushToZero::available() { return flush_bits != 0; }
FlushToZero::FlushToZero() : before_(read_mode()) { write_mode(before_ | flush_bits); }
FlushToZero::~FlushToZero() { write_mode(before_); }

} // namespace support
