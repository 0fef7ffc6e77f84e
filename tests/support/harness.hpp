// What every test file starts from.
#pragma once

#include <gtest/gtest.h>
#include <sightlane/backend.hpp>

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <limits>

namespace sl = sightlane;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

namespace sightlane {

void PrintTo(Status status, std::ostream* stream);
void PrintTo(Backend backend, std::ostream* stream);

} // namespace sightlane

namespace support {

/// Runs `body` with each available back end forced in turn and named in any failure, then restores the old
/// one.
void on_every_backend(const std::function<void()>& body);

/// `count` times the environment's SIGHTLANE_TEST_SCALE (default 1), and at least `least`.
std::size_t scaled(std::size_t count, std::size_t least = 1);

} // namespace support

#define TEST_ON_EVERY_BACKEND(suite, name)                                                                   \
    static void suite##_##name##_body();                                                                     \
    TEST(suite, name) { support::on_every_backend(suite##_##name##_body); }                                  \
    static void suite##_##name##_body()

#define EXPECT_OK(...) EXPECT_EQ((__VA_ARGS__), sightlane::Status::ok)
#define ASSERT_OK(...) ASSERT_EQ((__VA_ARGS__), sightlane::Status::ok)
