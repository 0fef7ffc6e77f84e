// The C calls that are neither kernels nor objects, beside their C++ twins.
#include "twins.hpp"

#include <sightlane/version.hpp>

#include <cstring>

namespace {

#define SAME_NUMBER(c, cpp) static_assert(int{c} == static_cast<int>(sl::cpp))

SAME_NUMBER(SL_STATUS_OK, Status::ok);
SAME_NUMBER(SL_STATUS_SIZE_MISMATCH, Status::size_mismatch);
SAME_NUMBER(SL_STATUS_OVERLAP, Status::overlap);
SAME_NUMBER(SL_STATUS_INVALID_ARGUMENT, Status::invalid_argument);
SAME_NUMBER(SL_STATUS_UNSUPPORTED_BACKEND, Status::unsupported_backend);
SAME_NUMBER(SL_STATUS_OUT_OF_MEMORY, Status::out_of_memory);
SAME_NUMBER(SL_STATUS_TOO_MANY_PAIRS, Status::too_many_pairs);
SAME_NUMBER(SL_BACKEND_SCALAR, Backend::scalar);
SAME_NUMBER(SL_BACKEND_SSE2, Backend::sse2);
SAME_NUMBER(SL_BACKEND_AVX2, Backend::avx2);
SAME_NUMBER(SL_BACKEND_AVX512, Backend::avx512);
SAME_NUMBER(SL_BACKEND_NEON, Backend::neon);
SAME_NUMBER(SL_BACKEND_WASM, Backend::wasm);
SAME_NUMBER(SL_COMPARISON_LESS, Comparison::less);
SAME_NUMBER(SL_COMPARISON_LESS_EQUAL, Comparison::less_equal);
SAME_NUMBER(SL_COMPARISON_GREATER, Comparison::greater);
SAME_NUMBER(SL_COMPARISON_GREATER_EQUAL, Comparison::greater_equal);
SAME_NUMBER(SL_COMPARISON_EQUAL, Comparison::equal);
SAME_NUMBER(SL_COMPARISON_NOT_EQUAL, Comparison::not_equal);
SAME_NUMBER(SL_PREFER_CENTRAL, Prefer::central);
SAME_NUMBER(SL_PREFER_NEAREST, Prefer::nearest);

TEST(CRuntime, NamesAndVersion) {
    for (std::int32_t i = -1; i < 9; ++i) {
        EXPECT_STREQ(sl_status_to_string(i), to_string(static_cast<sl::Status>(i)));
        EXPECT_STREQ(sl_backend_to_string(i), to_string(static_cast<sl::Backend>(i)));
    }
    EXPECT_EQ(sl_version(), sl::version());
    EXPECT_STREQ(sl_version_string(), sl::version_string());
    EXPECT_EQ(sl_float_mode_is_default(), sl::float_mode_is_default());
}

TEST(CRuntime, Backends) {
    const std::span<const sl::Backend> available = sl::available_backends();
    const SlBackend active = sl_active_backend();
    std::vector<SlBackend> backends(8, -1);
    EXPECT_EQ(sl_available_backends(nullptr, 8), available.size());
    EXPECT_EQ(sl_available_backends(backends.data(), 1), available.size());
    EXPECT_EQ(backends[1], -1);
    EXPECT_EQ(sl_available_backends(backends.data(), 8), available.size());
    EXPECT_EQ(backends[available.size()], -1);
    for (std::size_t i = 0; i < available.size(); ++i) {
        EXPECT_C_OK(sl_set_backend(backends[i]));
        EXPECT_EQ(sl::active_backend(), available[i]);
        EXPECT_EQ(sl_active_backend(), backends[i]);
    }
    EXPECT_EQ(sl_set_backend(99), SL_STATUS_UNSUPPORTED_BACKEND);
    EXPECT_C_OK(sl_set_backend(active));
}

TEST(CRuntime, Cones) {
    const std::pair<SlCone, sl::Cone> cones[] = {
        {sl_cone_default(), sl::Cone()},
        {sl_cone_from_fov_degrees(70, 9), sl::Cone::from_fov_degrees(70, 9)},
        {sl_cone_from_fov_radians(4, SL_UNLIMITED), sl::Cone::from_fov_radians(4)},
        {sl_cone_with_near_radius(sl_cone_from_cosine(0.3F, 8), 2),
         sl::Cone::from_cosine(0.3F, 8).with_near_radius(2)},
        {sl_cone_from_fov_degrees(400, 9), sl::Cone::from_fov_degrees(400, 9)},
    };
    float storage[3] = {};
    const SlConeSpan span{{&storage[0], &storage[1], &storage[2], 1}};
    for (const auto& [c, cpp] : cones) {
        EXPECT_EQ(std::memcmp(&c, &cpp, sizeof c), 0);
        EXPECT_EQ(sl_cone_valid(c), cpp.valid());
        EXPECT_EQ(sl_cone_min_cosine(c), cpp.min_cosine());
        EXPECT_EQ(sl_cone_range(c), cpp.range());
        EXPECT_EQ(sl_cone_near_radius(c), cpp.near_radius());
        EXPECT_REFUSED(sl_cone_span_set(span, 1, c));
        EXPECT_REFUSED(sl_cone_span_set({{nullptr, nullptr, nullptr, 1}}, 0, c));
        EXPECT_EQ(sl_cone_span_set(span, 0, c), cpp.valid() ? SL_STATUS_OK : SL_STATUS_INVALID_ARGUMENT);
        const SlCone stored = sl_cone_span_get(span, 0);
        EXPECT_EQ(std::memcmp(&stored, &c, sizeof c) == 0, cpp.valid());
    }
}

TEST(CRuntime, Masks) {
    const std::uint64_t words[] = {~std::uint64_t{0}, 0x35};
    for (const std::size_t size : {0U, 1U, 64U, 65U, 69U, 128U}) {
        const sl::MaskView cpp(words, size);
        EXPECT_EQ(SL_MASK_WORDS(size), sl::mask_words(size));
        EXPECT_EQ(sl_mask_view_count({words, size}), cpp.count());
        EXPECT_EQ(sl_mask_view_any({words, size}), cpp.any());
        EXPECT_EQ(sl_mask_view_all({words, size}), cpp.all());
        for (std::size_t i = 0; i < size; ++i)
            EXPECT_EQ(sl_mask_view_get({words, size}, i), cpp[i]);
    }
    EXPECT_EQ(sl_mask_view_count({nullptr, 9}), 0U);
}

TEST(CRuntime, SettingAMaskBitLeavesTheOthers) {
    std::uint64_t words[] = {1, 0x35};
    const SlMaskSpan mask{words, 70};
    sl_mask_span_set(mask, 63, true);
    sl_mask_span_set(mask, 0, true);
    sl_mask_span_set(mask, 66, false);
    sl_mask_span_set(mask, 65, false);
    EXPECT_EQ(words[0], 0x8000000000000001U);
    EXPECT_EQ(words[1], 0x31U);
}

TEST(CRuntime, Tasks) {
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(sl_split(1000, 3, i).first, sl::split(1000, 3, i).first);
        EXPECT_EQ(sl_split(1000, 3, i).count, sl::split(1000, 3, i).count);
    }
    std::size_t tasks = 0;
    std::size_t covered = 0;
    const SlExecutor executor{run_backwards, &tasks, 4};
    const SlJob job = [](void* data, SlRange range) -> SlStatus {
        *static_cast<std::size_t*>(data) += range.count;
        return range.first == 0 ? SL_STATUS_OK : SL_STATUS_OVERLAP;
    };
    EXPECT_EQ(sl_for_each_range(executor, 100000, job, &covered), SL_STATUS_OVERLAP);
    EXPECT_EQ(covered, 100000U);
    EXPECT_GT(tasks, 1U);
    EXPECT_C_OK(sl_for_each_range({}, 100000, job, &covered));
    EXPECT_REFUSED(sl_for_each_range(executor, 1, nullptr, nullptr));
    sl_task_run(nullptr, nullptr, 0);
}

} // namespace
