#include "executors.hpp"

#include <thread>
#include <vector>

namespace support {

void Scheduler::run(void* context, std::uint32_t task_count, sightlane::Task task, void* data) {
    // A prime above any task count, so that its multiples visit every index once.
    constexpr std::uint64_t stride = 4294967311U;
    auto& self = *static_cast<Scheduler*>(context);
    self.tasks_run_ += task_count;
    self.running_ = true;
    std::vector<std::thread> threads;
    for (std::uint32_t i = 0; i < task_count; ++i) {
        switch (self.order_) {
        case Order::rising: task(data, i); break;
        case Order::falling: task(data, task_count - 1 - i); break;
        case Order::shuffled:
            task(data, static_cast<std::uint32_t>((i * stride + self.tasks_run_ / 2) % task_count));
            break;
#ifdef HAS_THREADS
        case Order::at_once: threads.emplace_back(task, data, i); break;
#else
        case Order::at_once: task(data, i); break;
#endif
        }
    }
    for (std::thread& thread : threads)
        thread.join();
    self.running_ = false;
}

} // namespace support
