// What the tests of the C API share.
#pragma once

#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.h>
#include <sightlane/sightlane.hpp>

#include <memory>
#include <vector>

#define EXPECT_C_OK(...) EXPECT_EQ((__VA_ARGS__), SL_STATUS_OK)
#define ASSERT_C_OK(...) ASSERT_EQ((__VA_ARGS__), SL_STATUS_OK)
#define EXPECT_REFUSED(...) EXPECT_EQ((__VA_ARGS__), SL_STATUS_INVALID_ARGUMENT)

template <class C>
C defaults(SlStatus (*fill)(C*, std::size_t)) {
    C c;
    EXPECT_C_OK(fill(&c, sizeof c));
    return c;
}

/// A C object that lasts as long as the pointer.
template <class C>
std::unique_ptr<C, void (*)(C*)> created(SlStatus (*create)(const SlAllocator*, C**), void (*destroy)(C*)) {
    C* object = nullptr;
    EXPECT_C_OK(create(nullptr, &object));
    return {object, destroy};
}

#define CREATED(stem) created(stem##_create, stem##_destroy)
#define EXPECT_SAME_STATUS(c, cpp) EXPECT_EQ(c, static_cast<SlStatus>(cpp))

/// Runs the tasks last to first, and counts them in `context`.
inline void run_backwards(void* context, std::uint32_t task_count, SlTask task, void* data) {
    *static_cast<std::size_t*>(context) += task_count;
    while (task_count != 0)
        sl_task_run(task, data, --task_count);
}
