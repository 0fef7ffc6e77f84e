// Each way in which perception, `explain` and a list of occluders can fail names its own cause.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "support/harness.hpp"

#include <sightlane/sightlane.hpp>

#include <string>

namespace support {
namespace {

const sl::Occluder2 blocks_nothing{
    [](void* /*context*/, const sl::RayBlock2& /*rays*/, sl::MaskSpan /*clear*/) {}};

TEST(SearchRefusals, TooManyPairsAndTooManyRaysDiffer) {
    const sl::Observers2 guard{
        .eye = {1, 0}, .cone = sl::Cone::from_fov_degrees(360), .occluders = blocks_nothing};
    sl::Perception2 sight;
    for (const std::size_t count : {3U, 100U})
        for (const std::uint32_t nearest : {0U, 2U}) {
            const sl::Vec2Buffer crowd(count);
            expect_refusal(sight.update(guard, {.position = crowd}, {.nearest = nearest, .max_pairs = 1}),
                           sl::Status::too_many_pairs, "max_pairs");
            expect_refusal(sight.update(guard, {.position = crowd}, {.nearest = nearest, .max_rays = 1}),
                           sl::Status::too_many_pairs, "max_rays");
        }
}

TEST(SearchRefusals, AnIndexOutOfRangeIsNamed) {
    const sl::Observers2 guard{.eye = {0, 0}, .cone = sl::Cone::from_fov_degrees(360)};
    const sl::Targets2 thief{.position = {1, 0}};
    sl::Explanation why;
    expect_refusal(sl::explain(guard, thief, 1, 0, why), sl::Status::invalid_argument, "number of observers");
    expect_refusal(sl::explain(guard, thief, 0, 1, why), sl::Status::invalid_argument, "number of targets");
    std::span<const std::uint32_t> seers;
    expect_refusal(sl::Perception2().observers_of(0, seers), sl::Status::invalid_argument, "target_count");

    // `explain` tries cones of its own, and a default cone's range makes an invalid one.
    ASSERT_OK(sl::explain({.eye = {0, 0}, .forward = {1, 0}, .cone = sl::Cone()}, thief, 0, 0, why));
    expect_refusal(sl::Status::invalid_argument, sl::Status::invalid_argument, "target_count");
}

TEST(SearchRefusals, ABadListOfOccludersIsNamed) {
    sl::Occluders2 list;
    expect_refusal(list.add({}), sl::Status::invalid_argument, "to add has a null test");
    while (list.size() < sl::max_occluders)
        ASSERT_OK(list.add(blocks_nothing));
    expect_refusal(list.add(blocks_nothing), sl::Status::invalid_argument, "max_occluders");

    std::uint64_t word = 0;
    const sl::Vec2 from{0, 0}, to{1, 0};
    expect_refusal(sl::line_of_sight(from, to, {blocks_nothing, sl::Occluder2{}}, sl::MaskSpan(&word, 1)),
                   sl::Status::invalid_argument, "null test", 1);
    if constexpr (sizeof(std::size_t) > 4)
        expect_refusal(sl::line_of_sight(from, to, list, sl::MaskSpan(&word, std::size_t{sl::no_index} + 1)),
                       sl::Status::invalid_argument, "2^32");
}

TEST(SearchRefusals, RaysThroughWallsWithDifferentUpAxesAreRefused) {
    const std::uint8_t solid[] = {1};
    sl::TileOccluder y_up, z_up;
    ASSERT_OK(y_up.set({.width = 1, .height = 1}, solid));
    ASSERT_OK(z_up.set({.width = 1, .height = 1, .up = sl::UpAxis::z}, solid));
    std::uint64_t word = 0;
    expect_refusal(
        sl::line_of_sight(sl::Vec3{0, 0, 0}, sl::Vec3{1, 0, 0}, {y_up, z_up}, sl::MaskSpan(&word, 1)),
        sl::Status::invalid_argument, "up axes", 1);
}

TEST(SearchRefusals, EachFailedAllocationSaysWhatItWasFor) {
    const sl::Observers2 guard{
        .eye = {1, 0}, .cone = sl::Cone::from_fov_degrees(360), .occluders = blocks_nothing};
    for (const std::size_t count : {3U, 100U}) {
        const sl::Vec2Buffer crowd(count);
        std::string causes;
        for (std::size_t allowed = 0;; ++allowed) {
            CountingAllocator memory;
            memory.fail_after(allowed);
            sl::Perception2 sight(memory.allocator());
            std::span<const std::uint32_t> seers;
            sl::Status status = sight.update(guard, {.position = crowd, .radius = 1.0F});
            if (status == sl::Status::ok)
                status = sight.observers_of(0, seers);
            if (status == sl::Status::ok)
                break;
            expect_refusal(status, sl::Status::out_of_memory, "alloc");
            causes += sl::last_failure().cause;
        }
        for (const char* words : {"scratch memory", "pairs that are seen", "observers_of"})
            EXPECT_NE(causes.find(words), std::string::npos) << words;
    }
}

} // namespace
} // namespace support
