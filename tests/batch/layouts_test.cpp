// Copies to and from arrays of structs, against plain loops.
#include "support/bit_arrays.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/layouts.hpp>

#include <bit>
#include <utility>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace {

using sl::Status;
using support::BitArrays;
using support::Edge;
using support::GuardedArrays;
using support::GuardedPages;
using support::Random;
using Values = std::vector<std::uint32_t>;

constexpr double far_origin[] = {1e9 + 0.3, -7e7 - 0.1, 12345.678};

Status load_exact(sl::StridedView source, const BitArrays& out) {
    return support::with_dimension<4>(out.dimension,
                                      [&](auto n) { return sl::load_strided(source, out.out<n>()); });
}

Status store_exact(sl::StridedSpan out, const BitArrays& source) {
    return support::with_dimension<4>(source.dimension,
                                      [&](auto n) { return sl::store_strided(source.in<n>(), out); });
}

Status load_relative(sl::StridedView source, const BitArrays& out) {
    if (out.dimension == 2)
        return sl::load_relative(source, {far_origin[0], far_origin[1]}, out.out<2>());
    return sl::load_relative(source, {far_origin[0], far_origin[1], far_origin[2]}, out.out<3>());
}

/// One overload of one copy.
struct Copy {
    enum Kind { load, store, store_single, relative } kind;
    int dimension;

    [[nodiscard]] std::size_t scalar_bytes() const { return kind == relative ? 8 : 4; }
    [[nodiscard]] std::size_t element_bytes() const {
        return scalar_bytes() * static_cast<std::size_t>(dimension);
    }
    [[nodiscard]] bool stores() const { return kind == store || kind == store_single; }
};

constexpr Copy copies[] = {
    {Copy::load, 1},         {Copy::load, 2},         {Copy::load, 3},         {Copy::load, 4},
    {Copy::store, 1},        {Copy::store, 2},        {Copy::store, 3},        {Copy::store, 4},
    {Copy::store_single, 1}, {Copy::store_single, 2}, {Copy::store_single, 3}, {Copy::store_single, 4},
    {Copy::relative, 2},     {Copy::relative, 3},
};

Status run(Copy copy, sl::StridedSpan structs, const BitArrays& arrays) {
    if (copy.stores())
        return store_exact(structs, arrays);
    return copy.kind == Copy::load ? load_exact(structs, arrays) : load_relative(structs, arrays);
}

/// Mostly so near the origin that subtracting in float would lose it all; sometimes any double at all.
std::uint64_t draw_position_bits(Random& random, int axis) {
    const std::uint64_t specials[] = {
        0, 1, 0x7ff0000000000000U, 0xfff0000000000000U, 0x7ff8000000000000U, random.next()};
    if (random.one_in(8))
        return specials[random.below(6)];
    return std::bit_cast<std::uint64_t>(far_origin[axis]) ^ random.next() >> random.between(12, 63);
}

/// Fills the elements, and only them, then runs the copy and checks every component.
void check(Copy copy, sl::StridedSpan structs, const GuardedArrays& pages, Edge edge, Random& random) {
    const BitArrays arrays =
        pages.draw(random, copy.dimension, structs.size, edge, copy.kind == Copy::store_single);
    const auto for_each_component = [&](const auto& visit) {
        for (std::size_t i = 0; i < structs.size; ++i)
            for (int c = 0; c < copy.dimension; ++c)
                visit(i, c,
                      static_cast<char*>(structs.first) + i * structs.stride_bytes +
                          static_cast<std::size_t>(c) * copy.scalar_bytes());
    };
    Values expected, actual;
    for_each_component([&](std::size_t i, int c, char* address) {
        if (copy.kind == Copy::relative) {
            const auto position = std::bit_cast<double>(draw_position_bits(random, c));
            std::memcpy(address, &position, sizeof position);
            expected.push_back(support::canonical_bits(static_cast<float>(position - far_origin[c])));
        } else {
            const std::uint32_t bits =
                random.one_in(8) ? 0x7f800001U : static_cast<std::uint32_t>(random.next());
            std::memcpy(address, &bits, sizeof bits);
            expected.push_back(copy.stores() ? arrays.at(i, c) : bits);
        }
    });
    ASSERT_OK(run(copy, structs, arrays));
    for_each_component([&](std::size_t i, int c, const char* address) {
        std::uint32_t bits =
            copy.kind == Copy::relative ? support::canonical_bits(arrays.arrays[c][i]) : arrays.at(i, c);
        if (copy.stores())
            std::memcpy(&bits, address, sizeof bits);
        actual.push_back(bits);
    });
    ASSERT_EQ(actual, expected) << "kind " << copy.kind << ", dimension " << copy.dimension << ", size "
                                << structs.size << ", stride " << structs.stride_bytes;
}

TEST_ON_EVERY_BACKEND(Layouts, CopiesAtAnySizeStrideAndAlignmentLeaveTheRestAlone) {
    constexpr std::size_t margin = 4;
    constexpr std::byte filler{0xa5};
    const GuardedPages memory(131 * 64);
    const GuardedArrays arrays;
    Random random(1);
    for (const Copy copy : copies) {
        const std::size_t element = copy.element_bytes();
        for (std::size_t size = 0; size <= 130; ++size) {
            for (const std::size_t padding : {0U, 4U, 1 + random.below(40)}) {
                const std::size_t stride = element + padding;
                const std::size_t extent = size == 0 ? 0 : (size - 1) * stride + element;
                const std::size_t before = random.one_in(2) ? 0 : random.below(margin);
                const std::size_t after = random.one_in(2) ? 0 : random.below(margin);
                const Edge edge = random.one_in(3) ? Edge::front : Edge::back;
                const std::span<std::byte> bytes = memory.place<std::byte>(before + extent + after, edge);
                std::memset(bytes.data(), static_cast<int>(filler), bytes.size());
                ASSERT_NO_FATAL_FAILURE(
                    check(copy, {bytes.data() + before, stride, size}, arrays, edge, random));
                for (std::size_t i = 0; i < size; ++i)
                    std::memset(&bytes[before + i * stride], static_cast<int>(filler), element);
                ASSERT_TRUE(bytes.empty() ||
                            (bytes[0] == filler &&
                             std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0))
                    << "size " << size << ", stride " << stride;
            }
        }
    }
}

bool forbid(void* page, std::size_t size) {
#ifdef _WIN32
    DWORD before = 0;
    return VirtualProtect(page, size, PAGE_NOACCESS, &before) != 0;
#else
    return mprotect(page, size, PROT_NONE) == 0;
#endif
}

TEST_ON_EVERY_BACKEND(Layouts, TheBytesBetweenElementsAreNotEvenRead) {
    constexpr std::size_t most = 35;
    const std::size_t page = GuardedPages().bytes().size();
    const GuardedPages memory(2 * most * page);
    for (std::size_t i = 0; i < most; ++i)
        ASSERT_TRUE(forbid(&memory.bytes()[(2 * i + 1) * page], page));
    const GuardedArrays arrays;
    Random random(2);
    for (const Copy copy : copies)
        for (const std::size_t offset : {std::size_t{0}, page - copy.element_bytes()})
            for (const std::size_t size : {std::size_t{3}, most})
                check(copy, {&memory.bytes()[offset], 2 * page, size}, arrays, Edge::back, random);
}

TEST_ON_EVERY_BACKEND(Layouts, RelativePositionsKeepWhatAFloatWouldLose) {
    struct Position {
        double x, y;
    };
    // Rounded first to float, x would be the origin itself, and y would tie and round down.
    const std::vector<Position> positions(40, {1e9 + 0.25, 1 + 0x1p-24 + 0x1p-40});
    sl::Vec2Buffer out(positions.size());
    ASSERT_OK(sl::load_relative(sl::strided(positions), {1e9, 0}, out));
    for (std::size_t i = 0; i < out.size(); ++i) {
        ASSERT_EQ(out[i].x, 0.25F);
        ASSERT_EQ(out[i].y, 1 + 0x1p-23F);
    }
}

TEST(Layouts, StridedFindsAMemberOfEachStruct) {
    struct Transform {
        int id;
        sl::Vec3 position;
        float scale;
    };
    std::vector<Transform> transforms = {{1, {2, 3, 4}, 5}, {6, {7, 8, 9}, 10}};
    sl::Vec3Buffer positions(2);
    ASSERT_OK(sl::load_strided(sl::strided(std::as_const(transforms), &Transform::position), positions));
    EXPECT_EQ(positions[1].y, 8.0F);
    ASSERT_OK(sl::store_strided(positions.z(), sl::strided(transforms, &Transform::scale)));
    EXPECT_EQ(transforms[0].scale, 4.0F);
    EXPECT_EQ(transforms[1].scale, 9.0F);
    transforms.clear();
    EXPECT_OK(sl::store_strided(1.0F, sl::strided(transforms, &Transform::scale)));
}

TEST(Layouts, ACopyWiderThanItsMemberIsRefused) {
    struct Unit {
        std::uint16_t id;
        sl::Vec2 position;
        int health;
    };
    std::vector<Unit> units(2, {1, {2, 3}, 4});
    const sl::StridedSpan positions = sl::strided(units, &Unit::position);
    const sl::StridedSpan ids = sl::strided(units, &Unit::id);
    sl::Vec3Buffer wide(2);
    sl::ConeBuffer cones(2);
    EXPECT_EQ(sl::store_strided(wide, positions), Status::invalid_argument);
    EXPECT_EQ(sl::store_strided(7U, ids), Status::invalid_argument);
    EXPECT_EQ(sl::load_strided(positions, wide), Status::invalid_argument);
    EXPECT_EQ(sl::load_strided(positions, cones), Status::invalid_argument);
    EXPECT_EQ(sl::load_strided(sl::strided(std::as_const(units), &Unit::position), wide),
              Status::invalid_argument);
    EXPECT_EQ(units[0].id, 1);
    EXPECT_EQ(units[0].position.x, 2.0F);
    EXPECT_EQ(units[0].health, 4);
    EXPECT_EQ(wide[0].x, 0.0F);
    EXPECT_EQ(sl::strided(units).element_bytes, sizeof(Unit));

    ASSERT_OK(sl::store_strided(sl::Vec2{5, 6}, positions));
    ASSERT_OK(sl::load_strided(positions, wide.z()));
    EXPECT_EQ(wide[1].z, 5.0F);
}

struct Senses {
    std::uint32_t layers = 0;
    sl::Cone cone;
    float noise = 0;
};

TEST_ON_EVERY_BACKEND(Layouts, IntegersAreCopiedBitForBit) {
    // As floats: signalling and quiet NaNs, a denormal and a negative zero.
    constexpr std::uint32_t patterns[] = {0x7f800001U, 0xffbfffffU, 0xffffffffU, 1, 0x80000000U};
    for (std::size_t size = 0; size <= 35; ++size) {
        Values values(size), packed(size), loaded(size);
        for (std::size_t i = 0; i < size; ++i)
            values[i] = patterns[i % std::size(patterns)];
        std::vector<Senses> senses(size);
        const sl::StridedSpan members = sl::strided(senses, &Senses::layers);
        for (const sl::StridedSpan structs : {members, sl::StridedSpan(sl::strided(packed))}) {
            ASSERT_OK(sl::store_strided(patterns[0], structs));
            ASSERT_OK(sl::load_strided(structs, loaded));
            ASSERT_EQ(loaded, Values(size, patterns[0]));
            ASSERT_OK(sl::store_strided(values, structs));
            ASSERT_OK(sl::load_strided(structs, loaded));
            ASSERT_EQ(loaded, values);
        }
        ASSERT_EQ(packed, values);
        for (std::size_t i = 0; i < size; ++i)
            ASSERT_EQ(senses[i].layers, values[i]);
    }
}

TEST(Layouts, IntegerCopiesCheckTheirArrays) {
    Values values = {1, 2}, longer = {3, 4, 5};
    EXPECT_EQ(sl::load_strided(sl::strided(values), longer), Status::size_mismatch);
    EXPECT_EQ(sl::store_strided(longer, sl::strided(values)), Status::size_mismatch);
    EXPECT_EQ(sl::load_strided(sl::strided(values), values), Status::overlap);
    EXPECT_EQ(sl::store_strided(values, sl::strided(values)), Status::overlap);
    EXPECT_EQ(values, (Values{1, 2}));
}

TEST(Layouts, OnlyAUint32IsStoredAsAnInteger) {
    std::uint32_t bits[1] = {};
    const auto stored = [&](auto value) {
        EXPECT_OK(sl::store_strided(value, sl::strided(bits, 4, 1)));
        return bits[0];
    };
    EXPECT_EQ(stored(std::uint32_t{1}), 1U);
    EXPECT_EQ(stored(1.0F), std::bit_cast<std::uint32_t>(1.0F));
    EXPECT_EQ(stored(sl::Uint32In(2)), 2U);
    ASSERT_OK(sl::store_strided(3, sl::strided(bits, 4, 1)));
    EXPECT_EQ(bits[0], std::bit_cast<std::uint32_t>(3.0F));
}

TEST_ON_EVERY_BACKEND(Layouts, ConesAreLoadedAllOrNone) {
    for (const std::size_t size : {1U, 3U, 35U}) {
        std::vector<Senses> senses(size);
        for (std::size_t i = 0; i < size; ++i)
            senses[i].cone = sl::Cone::from_cosine(0.5F, static_cast<float>(i + 2)).with_near_radius(1);
        const sl::StridedView source = sl::strided(senses, &Senses::cone);
        sl::ConeBuffer cones(size);
        for (Senses& one : senses) {
            const sl::Cone good = std::exchange(one.cone, sl::Cone::from_fov_degrees(361));
            ASSERT_EQ(sl::load_strided(source, cones), Status::invalid_argument);
            one.cone = good;
        }
        for (std::size_t i = 0; i < size; ++i)
            ASSERT_EQ(cones[i].range(), 0.0F);
        ASSERT_OK(sl::load_strided(source, cones));
        for (std::size_t i = 0; i < size; ++i) {
            ASSERT_EQ(cones[i].min_cosine(), 0.5F);
            ASSERT_EQ(cones[i].range(), static_cast<float>(i + 2));
            ASSERT_EQ(cones[i].near_radius(), 1.0F);
        }
        EXPECT_EQ(sl::load_strided({nullptr, sizeof(Senses), size}, cones), Status::invalid_argument);
        EXPECT_EQ(sl::load_strided(source, cones.subspan(1, size)), Status::invalid_argument);
        EXPECT_EQ(sl::load_strided(source, cones.subspan(1, size - 1)), Status::size_mismatch);

        senses[0].cone = sl::Cone();
        ASSERT_OK(sl::load_strided(source, cones.subspan(0, size)));
        EXPECT_EQ(sl::ConeView(cones)[0].range(), 0.0F);
    }
}

static_assert(std::is_convertible_v<sl::ConeBuffer&, sl::ConeView> &&
              std::is_convertible_v<sl::ConeBuffer&, sl::ConeIn> &&
              !std::is_convertible_v<const sl::ConeBuffer&, sl::ConeSpan> &&
              !std::is_convertible_v<sl::ConeBuffer, sl::ConeSpan>);

TEST(Layouts, BadArgumentsWriteNothing) {
    constexpr std::size_t size = 20, stride = 128;
    const GuardedPages memory;
    const GuardedArrays pages;
    std::byte* const first = &memory.bytes()[256];
    const std::vector<std::byte> zeros(memory.bytes().size());
    Random random(3);
    for (const Copy copy : copies) {
        const BitArrays arrays =
            pages.draw(random, copy.dimension, size, Edge::back, copy.kind == Copy::store_single);
        const Values before = arrays.bits();
        const int last = copy.dimension - 1;
        // The last two make the range wrap round to almost nothing, and to just over half of memory.
        for (const std::size_t bad : {std::size_t{0}, copy.element_bytes() - 1, SIZE_MAX,
                                      SIZE_MAX / (size - 1) + 1, SIZE_MAX / 2 / (size - 1) + 1})
            EXPECT_EQ(run(copy, {first, bad, size}, arrays), Status::invalid_argument) << bad;
        EXPECT_EQ(run(copy, {first, stride, size, copy.element_bytes() - 1}, arrays),
                  Status::invalid_argument);
        EXPECT_EQ(run(copy, {nullptr, stride, size}, arrays), Status::invalid_argument);
        EXPECT_EQ(run(copy, {reinterpret_cast<void*>(UINTPTR_MAX - stride), stride, size}, arrays),
                  Status::invalid_argument);
        EXPECT_OK(run(copy, {}, {copy.dimension}));
        if (!arrays.single) {
            const sl::StridedSpan structs{first, stride, size};
            std::byte* const end = first + (size - 1) * stride + copy.element_bytes();
            EXPECT_EQ(run(copy, structs, arrays.with_size(size - 1)), Status::size_mismatch);
            EXPECT_EQ(run(copy, structs, arrays.with_array(last, nullptr)), Status::invalid_argument);
            for (std::byte* const inside : {first - 4 * (size - 1), first, first + 32, end - 4})
                EXPECT_EQ(run(copy, structs, arrays.with_array(last, inside)), Status::overlap);
            if (last != 0 && !copy.stores()) {
                EXPECT_EQ(run(copy, structs, arrays.with_array(0, arrays.arrays[last])), Status::overlap);
            }
        }
        EXPECT_EQ(arrays.bits(), before);
        EXPECT_EQ(std::memcmp(memory.bytes().data(), zeros.data(), zeros.size()), 0);
    }
}

TEST(Layouts, AnArrayMayTouchTheStructs) {
    float values[] = {0, 0, 1, 9, 2, 0, 0};
    const sl::StridedView structs{values + 2, 2 * sizeof(float), 2};
    ASSERT_OK(sl::load_strided(structs, std::span(values, 2)));
    ASSERT_OK(sl::load_strided(structs, std::span(values + 5, 2)));
    EXPECT_EQ(std::vector(values, values + 7), (std::vector<float>{1, 2, 1, 9, 2, 1, 2}));
}

} // namespace
