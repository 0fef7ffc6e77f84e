// Calls each headline kernel at two sizes, so that ports.py can see which instructions the extra elements
// run.
//
// It prints "call KERNEL BACKEND SIZE" for each call, and makes the call between two runs of `trace_mark`. On
// x86-64 it steps through itself and prints each address; elsewhere the emulator's log holds them.
#include "headline_kernels.hpp"

#include <csignal>
#include <cstdio>

extern "C" __attribute__((noinline)) void trace_mark() { asm volatile(""); }

namespace bench {
namespace {

unsigned long long addresses[1 << 18];
volatile std::size_t address_count = 0;

#if defined(__x86_64__)
void note_address(int /*signal*/, siginfo_t* /*info*/, void* context) {
    const std::size_t count = address_count;
    if (count == std::size(addresses))
        return;
    addresses[count] =
        static_cast<unsigned long long>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
    address_count = count + 1;
}

// While bit 8 of the flags is set, the CPU raises SIGTRAP after every instruction.
void toggle_stepping() {
    struct sigaction action {};
    action.sa_sigaction = note_address;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGTRAP, &action, nullptr);
    asm volatile("pushfq; xorq $0x100, (%%rsp); popfq" ::: "memory", "cc");
}
#else
void toggle_stepping() {}
#endif

void trace(const Kernel<3>& kernel, std::size_t n) {
    KernelData<3>& data = kernel_data<3>(n);
    must(kernel.call(data));
    address_count = 0;
    toggle_stepping();
    trace_mark();
    must(kernel.call(data));
    trace_mark();
    toggle_stepping();

    std::printf("call %s %s %zu\n", kernel.name, sl::to_string(sl::active_backend()), n);
    for (const unsigned long long address : std::span(addresses, address_count))
        std::printf("at %llx\n", address);
}

} // namespace
} // namespace bench

int main() {
    using namespace bench;
    for (const sl::Backend backend : sl::available_backends().subspan(1)) {
        must(sl::set_backend(backend));
        for (const Kernel<3>& kernel :
             {dots, units, one_eye, many_eyes, angles, moves, fast_units, fast_angles, fast_moves})
            for (const std::size_t n : {256U, 512U})
                trace(kernel, n);
    }
}
