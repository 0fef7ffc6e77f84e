// What every adapter owes the library.
#pragma once

#include "support/harness.hpp"
#include "support/sight.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

namespace support {

inline void expect_each_task_runs_once(const sl::Executor& executor) {
    for (const std::uint32_t count : {0U, 1U, 2U, 64U, 1000U}) {
        std::vector<std::atomic<int>> runs(count + 1);
        const sl::Task task = [](void* data, std::uint32_t i) { ++static_cast<std::atomic<int>*>(data)[i]; };
        executor.run(executor.context, count, task, runs.data());
        EXPECT_EQ(std::count(runs.begin(), runs.end() - 1, 1), std::ptrdiff_t{count});
        EXPECT_EQ(runs.back(), 0);
    }
}

inline void expect_the_serial_result(const sl::Executor& executor) {
    const World world({.observers = 20'000, .targets = 20'000, .neighbours = 4, .eyes = Eyes::shared});
    Sight serial(3), parallel(3);
    ASSERT_OK(serial.update(world));
    ASSERT_OK(parallel.update(world, {.executor = executor}));
    EXPECT_EQ(parallel.hash(), serial.hash());
}

} // namespace support
