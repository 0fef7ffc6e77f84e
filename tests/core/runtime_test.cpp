// Statuses, the choice of back end, the floating-point mode, and splitting a call into jobs.
#include "support/executors.hpp"
#include "support/float_mode.hpp"
#include "support/harness.hpp"
#include "support/judge.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <string_view>

#ifdef HAS_THREADS
#include <thread>
#endif

namespace {

using sl::Backend;
using sl::Status;

// Read before any test forces a back end.
const Backend first_choice = sl::active_backend();

TEST(Status, EachTextStartsWithItsNameAndAFailureGoesOnToExplain) {
    const std::pair<Status, std::string_view> names[] = {{Status::ok, "ok"},
                                                         {Status::size_mismatch, "size_mismatch"},
                                                         {Status::overlap, "overlap"},
                                                         {Status::invalid_argument, "invalid_argument"},
                                                         {Status::unsupported_backend, "unsupported_backend"},
                                                         {Status::out_of_memory, "out_of_memory"},
                                                         {Status::too_many_pairs, "too_many_pairs"}};
    for (const auto& [status, name] : names) {
        const std::string_view text = sl::to_string(status);
        EXPECT_TRUE(text.starts_with(name)) << text;
        EXPECT_TRUE(status == Status::ok || text.ends_with("last_failure()")) << text;
    }
    EXPECT_NE(sl::to_string(static_cast<Status>(99)), nullptr);
}

TEST(Backend, ScalarIsFirstAndTheWidestIsChosen) {
    const std::span<const Backend> available = sl::available_backends();
    ASSERT_FALSE(available.empty());
    EXPECT_EQ(available.front(), Backend::scalar);
    EXPECT_TRUE(std::adjacent_find(available.begin(), available.end(), std::greater_equal<>()) ==
                available.end());
    EXPECT_EQ(first_choice, available.back());
#if defined(__x86_64__) || defined(_M_X64)
    ASSERT_GE(available.size(), 2U);
    EXPECT_EQ(available[1], Backend::sse2);
#elif defined(__aarch64__)
    EXPECT_EQ(available.back(), Backend::neon);
#endif
}

TEST(Backend, HasAName) {
    EXPECT_STREQ(sl::to_string(Backend::scalar), "scalar");
    EXPECT_STREQ(sl::to_string(Backend::sse2), "sse2");
    EXPECT_STREQ(sl::to_string(Backend::avx2), "avx2");
    EXPECT_STREQ(sl::to_string(Backend::avx512), "avx512");
    EXPECT_STREQ(sl::to_string(Backend::neon), "neon");
    EXPECT_STREQ(sl::to_string(Backend::wasm), "wasm");
    EXPECT_NE(sl::to_string(static_cast<Backend>(99)), nullptr);
}

TEST(Backend, OnlyAnAvailableOneCanBeForced) {
    const std::span<const Backend> available = sl::available_backends();
    for (const int number : {0, 1, 2, 3, 4, 5, 6, 99, -1}) {
        const auto backend = static_cast<Backend>(number);
        const Backend before = sl::active_backend();
        const bool present = std::find(available.begin(), available.end(), backend) != available.end();
        EXPECT_EQ(sl::set_backend(backend), present ? Status::ok : Status::unsupported_backend);
        EXPECT_EQ(sl::active_backend(), present ? backend : before);
    }
}

#ifdef HAS_THREADS
TEST(Backend, MayChangeWhileOtherThreadsAreInsideKernels) {
    support::Random random(1);
    std::atomic<int> running = 3;
    std::string differences[3];
    std::vector<std::thread> threads;
    for (const char* name : {"in_cone 3D", "move_towards 2D", "rotate_towards 3D"}) {
        const table::Batch batch = draw(table::kernel_named(name), 500, table::Diet::mixed, random);
        threads.emplace_back([&running, &found = differences[threads.size()], batch, expected = run(batch)] {
            for (std::size_t round = 0; round < support::scaled(500, 20) && found.empty(); ++round)
                found = difference(batch, run(batch), expected);
            --running;
        });
    }
    while (running != 0) {
        for (const Backend backend : sl::available_backends()) {
            EXPECT_OK(sl::set_backend(backend));
            std::this_thread::yield();
        }
    }
    for (std::thread& thread : threads)
        thread.join();
    for (const std::string& found : differences)
        EXPECT_EQ(found, "");
}
#endif

TEST(FloatMode, NoticesFlushToZero) {
    EXPECT_TRUE(sl::float_mode_is_default());
    const support::FlushToZero flush;
    EXPECT_EQ(sl::float_mode_is_default(), !support::FlushToZero::available());
}

// WebAssembly names the other roundings, and has none.
#if defined(FE_UPWARD) && !defined(__wasm__)
TEST(FloatMode, NoticesEveryOtherRounding) {
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        ASSERT_EQ(std::fesetround(rounding), 0);
        const bool is_default = sl::float_mode_is_default();
        const int after = std::fegetround();
        std::fesetround(FE_TONEAREST);
        EXPECT_FALSE(is_default) << rounding;
        EXPECT_EQ(after, rounding);
    }
}
#endif

TEST(Split, CoversTheCountInNearEqualRangesThatShareNoWord) {
    constexpr std::size_t huge = ~std::size_t{0};
    const std::size_t counts[] = {0, 1, 63, 64, 65, 128, 1000, 4097, 100'000, huge / 2, huge};
    for (const std::size_t count : counts) {
        for (std::size_t parts = 1; parts <= 70; ++parts) {
            std::size_t next = 0, least = huge, most = 0;
            for (std::size_t i = 0; i < parts; ++i) {
                const sl::Range range = sl::split(count, parts, i);
                ASSERT_TRUE(range.first % 64 == 0 && range.first <= count)
                    << count << ' ' << parts << ' ' << i;
                ASSERT_TRUE(range.count == 0 || range.first == next) << count << ' ' << parts << ' ' << i;
                next += range.count;
                least = std::min(least, range.count);
                most = std::max(most, range.count);
            }
            ASSERT_EQ(next, count) << parts;
            ASSERT_LT(most - least, 128U) << count << ' ' << parts;
            ASSERT_EQ(sl::split(count, parts, parts).count, 0U);
        }
        EXPECT_EQ(sl::split(count, 0, 0).count, 0U);
    }
}

TEST_ON_EVERY_BACKEND(Split, JobsGiveTheResultOfOneCall) {
    support::Random random(2);
    sl::Vec2Buffer targets;
    for (int i = 0; i < 333; ++i)
        targets.push_back({random.symmetric(3), random.symmetric(3)});
    sl::MaskBuffer whole(targets.size());
    ASSERT_OK(sl::in_range({0, 0}, targets, 6.0F, whole));
    for (const std::size_t parts : {2U, 3U, 20U}) {
        sl::MaskBuffer pieces(targets.size());
        for (std::size_t i = parts; i-- > 0;) {
            const auto [first, count] = sl::split(targets.size(), parts, i);
            ASSERT_OK(
                sl::in_range({0, 0}, targets.subspan(first, count), 6.0F, pieces.subspan(first, count)));
        }
        EXPECT_TRUE(std::equal(whole.begin(), whole.end(), pieces.begin(), pieces.end()));
    }
}

} // namespace
