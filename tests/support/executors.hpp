// Executors that use all the freedom the contract gives them.
#pragma once

#include <sightlane/tasks.hpp>

// MinGW's win32 thread model has no std::thread, and WebAssembly by default has one that cannot start.
#if (!defined(__GLIBCXX__) || defined(_GLIBCXX_HAS_GTHREADS)) && (!defined(__wasm__) || defined(_REENTRANT))
#define HAS_THREADS
#endif

namespace support {

enum class Order {
    rising,
    falling,
    shuffled,
    at_once, ///< A new thread for each task, where there are threads. The only order that allocates.
};

class Scheduler {
public:
    Scheduler(Order order, std::uint32_t thread_count) : order_(order), thread_count_(thread_count) {}

    [[nodiscard]] sightlane::Executor executor() { return {run, this, thread_count_}; }
    [[nodiscard]] std::size_t tasks_run() const { return tasks_run_; }
    [[nodiscard]] bool running() const { return running_; }

private:
    static void run(void* context, std::uint32_t task_count, sightlane::Task task, void* data);

    Order order_;
    std::uint32_t thread_count_;
    std::size_t tasks_run_ = 0;
    bool running_ = false;
};

} // namespace support
