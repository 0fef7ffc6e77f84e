// Buffers, views, masks and one-or-many inputs.
#include "support/batch.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace {

using sl::Status;

constexpr std::size_t largest_size = ~std::size_t{0};

/// Maps whole numbers to a buffer's elements and back, with 0 for a new element.
template <class Buffer>
struct Codec;

template <>
struct Codec<sl::Vec3Buffer> {
    static sl::Vec3 make(float n) { return {n, 2 * n, 3 * n}; }
    static bool holds(sl::Vec3 v, float n) { return v.x == n && v.y == 2 * n && v.z == 3 * n; }
};

template <>
struct Codec<sl::FloatBuffer> {
    static float make(float n) { return n; }
    static bool holds(float value, float n) { return value == n; }
};

template <>
struct Codec<sl::MaskBuffer> {
    static bool make(float n) { return n > 50; }
    static bool holds(bool value, float n) { return value == make(n); }
};

template <>
struct Codec<sl::ConeBuffer> {
    static sl::Cone make(float n) { return sl::Cone::from_fov_degrees(90, n).with_near_radius(n); }
    static bool holds(sl::Cone cone, float n) {
        return cone.valid() && cone.near_radius() == n && (cone.range() == n || n == 0);
    }
};

template <class Buffer>
void expect_to_act_like_a_vector() {
    support::Random random(1);
    Buffer buffer(3);
    std::vector<float> model(3);
    for (std::size_t round = 0; round < support::scaled(2000, 200); ++round) {
        const auto n = static_cast<float>(random.between(1, 100));
        const std::size_t i = random.below(static_cast<std::uint32_t>(model.size())),
                          size = random.below(200);
        switch (random.below(model.empty() ? 5 : 9)) {
        case 0:
            buffer.resize(size);
            model.resize(size);
            break;
        case 1: buffer.reserve(size * 3); break;
        case 2: {
            const Buffer copy = buffer;
            buffer = Buffer(size);
            buffer = copy;
            break;
        }
        case 3: {
            Buffer moved = std::move(buffer);
            buffer.resize(size); // NOLINT(bugprone-use-after-move): a moved-from buffer is usable.
            buffer = std::move(moved);
            break;
        }
        case 4:
        case 5:
            (void)buffer.push_back(Codec<Buffer>::make(n));
            model.push_back(n);
            break;
        case 6:
            buffer.swap_remove(i);
            model[i] = model.back();
            model.pop_back();
            break;
        default: (void)buffer.set(i, Codec<Buffer>::make(n)); model[i] = n;
        }
        ASSERT_EQ(buffer.size(), model.size());
        ASSERT_EQ(buffer.empty(), model.empty());
        for (std::size_t j = 0; j < model.size(); ++j)
            ASSERT_TRUE(Codec<Buffer>::holds(buffer[j], model[j]))
                << "element " << j << " in round " << round;
    }

    buffer.reserve(buffer.size() + 1000);
    const std::size_t allocations = support::heap_allocations();
    for (int pushes = 0; pushes < 1000; ++pushes)
        (void)buffer.push_back(Codec<Buffer>::make(1));
    EXPECT_EQ(support::heap_allocations(), allocations) << "within the reserved capacity";
    for (int pushes = 0; pushes < 10000; ++pushes)
        (void)buffer.push_back(Codec<Buffer>::make(1));
    EXPECT_LT(support::heap_allocations(), allocations + 20) << "growth should be geometric";
}

TEST(Buffers, VectorsActLikeAStdVector) { expect_to_act_like_a_vector<sl::Vec3Buffer>(); }
TEST(Buffers, FloatsActLikeAStdVector) { expect_to_act_like_a_vector<sl::FloatBuffer>(); }
TEST(Buffers, MasksActLikeAStdVector) { expect_to_act_like_a_vector<sl::MaskBuffer>(); }
TEST(Buffers, ConesActLikeAStdVector) { expect_to_act_like_a_vector<sl::ConeBuffer>(); }

TEST(Buffers, AnImpossibleSizeThrowsAndLosesNothing) {
    sl::Vec3Buffer buffer;
    buffer.push_back({1, 2, 3});
    for (const std::size_t size : {largest_size, largest_size / 2, largest_size / 3 + 1, largest_size / 4 + 1,
                                   largest_size / 12 + 1}) {
        EXPECT_THROW(buffer.resize(size), std::length_error) << size;
        EXPECT_THROW(buffer.reserve(size), std::length_error) << size;
    }
    ASSERT_EQ(buffer.size(), 1U);
    EXPECT_EQ(buffer[0].z, 3.0F);
}

TEST(Buffers, EveryArrayIs64ByteAlignedAfterGrowthAndCopy) {
    const auto aligned = [](const float* array) { return reinterpret_cast<std::uintptr_t>(array) % 64 == 0; };
    sl::QuatBuffer grown;
    for (std::size_t size = 1; size < 100; ++size) {
        grown.push_back({1, 2, 3, 4});
        const sl::QuatBuffer copy = grown;
        for (const sl::QuatView view : {sl::QuatView(grown), sl::QuatView(copy)}) {
            ASSERT_TRUE(std::all_of(view.arrays(), view.arrays() + 4, aligned));
            ASSERT_EQ(view.w().size(), size);
            ASSERT_EQ(view.w().back(), 4.0F);
        }
        ASSERT_TRUE(aligned(sl::FloatBuffer(size).data()));
        const sl::Vec2Buffer flat(size);
        ASSERT_TRUE(aligned(flat.y().data()));
    }
}

TEST(Buffers, ACopyIsItsOwnAndSelfAssignmentKeepsTheElements) {
    sl::Vec2Buffer buffer(2);
    buffer.set(1, {5, 6});
    sl::Vec2Buffer copy = buffer;
    copy.set(1, {7, 8});
    const sl::Vec2Buffer& same = buffer;
    buffer = same;
    EXPECT_EQ(buffer[1].y, 6.0F);
}

TEST(Views, ReadAndWriteTheCallersArrays) {
    float x[] = {1, 2, 3}, y[] = {4, 5, 6}, z[] = {7, 8, 9};
    const sl::Vec3Span span(x, y, z, 3);
    span.subspan(1, 2).set(1, {-1, -2, -3});
    EXPECT_EQ(y[2], -2.0F);
    const sl::Vec3View view = span;
    EXPECT_EQ(view.subspan(1, 1).size(), 1U);
    EXPECT_EQ(view.subspan(1, 1)[0].z, 8.0F);
    EXPECT_EQ(view.x().data(), x);
    EXPECT_TRUE(view.subspan(3, 0).empty());
}

TEST_ON_EVERY_BACKEND(Views, ASubspanThatLeavesItsArraysIsRefused) {
    sl::Vec2Buffer vectors(200), good_vectors(10);
    sl::FloatBuffer floats(200), good_floats(10);
    sl::MaskBuffer mask(200), good_mask(10);
    const sl::ConeBuffer cones(200);
    const sl::Vec2 v{1, 0};
    for (const std::size_t first :
         {std::size_t{192}, std::size_t{256}, largest_size - 63, largest_size - 4}) {
        for (const Status status : {
                 sl::length(vectors.subspan(first, 10), good_floats),
                 sl::length(sl::Vec2In(vectors).subspan(first, 10), good_floats),
                 sl::length(v, floats.subspan(first, 10)),
                 sl::normalize(v, vectors.subspan(first, 10)),
                 sl::scale(v, floats.subspan(first, 10), good_vectors),
                 sl::scale(v, sl::FloatIn(floats).subspan(first, 10), good_vectors),
                 sl::in_cone(v, v, cones.subspan(first, 10), v, good_mask),
                 sl::in_range(v, v, 1.0F, mask.subspan(first, 10)),
                 sl::in_range(v, v, 1.0F, mask.subspan(1, 10)),
                 sl::direction(v, v, good_vectors, {.where = mask.subspan(first, 10)}),
             })
            EXPECT_EQ(status, Status::invalid_argument) << first;
    }
    EXPECT_FALSE(mask.any());
}

TEST_ON_EVERY_BACKEND(Inputs, TakeAValueOrAnyContiguousRangeOfFloats) {
    const float plain[] = {1, 2};
    const std::array<float, 2> array{10, 20};
    const std::vector<float> vector{100, 200};
    std::vector<float> out(2);
    ASSERT_OK(sl::add(plain, array, out));
    ASSERT_OK(sl::add(out, vector, out));
    ASSERT_OK(sl::add(std::span(out), 1000.0F, out));
    EXPECT_EQ(out, (std::vector<float>{1111, 1222}));
}

TEST(Inputs, IndexAndSplitAlikeForOneValueOrMany) {
    const float values[] = {1, 2, 3};
    const sl::FloatIn one = 7.0F, many = values;
    EXPECT_TRUE(one.subspan(50, 9).is_single());
    EXPECT_EQ(one.subspan(50, 9)[8], 7.0F);
    EXPECT_FALSE(many.is_single());
    EXPECT_EQ(many.subspan(1, 2)[1], 3.0F);
    EXPECT_EQ(many.subspan(1, 2).view().size(), 2U);
    EXPECT_EQ(sl::Vec3In(1, 2, 3)[99].z, 3.0F);
}

TEST(Masks, CountAndVisitOnlyTheBitsWithinTheirSize) {
    support::Random random(2);
    const support::GuardedPages page;
    for (std::size_t size = 0; size <= 260; ++size) {
        for (int round = 0; round < 8; ++round) {
            const std::vector<std::uint64_t> drawn = table::draw_mask(size, random);
            const std::span<std::uint64_t> words =
                page.place<std::uint64_t>(drawn.size(), support::Edge::back);
            std::copy(drawn.begin(), drawn.end(), words.begin());
            std::vector<std::size_t> set;
            for (std::size_t i = 0; i < size; ++i)
                if ((words[i / 64] >> i % 64 & 1) != 0)
                    set.push_back(i);

            const sl::MaskView mask(words.data(), size);
            ASSERT_EQ(std::vector<std::size_t>(mask.begin(), mask.end()), set);
            ASSERT_EQ(mask.count(), set.size());
            ASSERT_EQ(mask.any(), !set.empty());
            ASSERT_EQ(mask.all(), set.size() == size);
        }
    }
}

TEST(Masks, NullWordsCountAsClear) {
    const sl::MaskView mask(nullptr, 70);
    EXPECT_EQ(mask.count(), 0U);
    EXPECT_FALSE(mask.any());
    EXPECT_FALSE(mask.all());
    EXPECT_TRUE(mask.begin() == mask.end());
}

TEST(Masks, ASubspanStartsOnAWord) {
    sl::MaskBuffer mask(200);
    mask.subspan(64, 100).set(70, true);
    mask.set(170, true);
    EXPECT_EQ(mask.words()[2], std::uint64_t{1} << 6 | std::uint64_t{1} << 42);
    EXPECT_EQ(*mask.subspan(128, 10).begin(), 6U);
    EXPECT_EQ(mask.subspan(128, 10).count(), 1U);
    EXPECT_EQ(mask.subspan(32, 10).words(), nullptr);
    EXPECT_EQ(mask.subspan(128, 73).words(), nullptr);
}

} // namespace
