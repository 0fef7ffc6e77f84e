// Mistakes that must not compile, and natural calls that must, without a warning.
#include "support/harness.hpp"

#include <sightlane/sightlane.hpp>

#include <array>
#include <vector>

namespace {

template <class Array, class Value>
concept AssignsByIndex = requires(Array array, Value value) {
    array[0] = value;
};
template <class Array>
concept AssignsAComponent = requires(Array array) {
    array[0].x = 1.0F;
};
template <class Array>
concept Sets = requires(Array array) {
    array.set(0, {});
};
template <class Buffer>
concept HasSubspan = requires {
    std::declval<Buffer>().subspan(0, 0);
};
template <class Input>
concept TakesBracedZeros = requires(void (*take)(const Input&)) {
    take({0, 0, 0});
};

// `operator[]` gives a copy, so a write to it would be lost. The first line of each group shows that the
// concept can hold.
static_assert(AssignsByIndex<std::vector<sl::Vec3>, sl::Vec3> && AssignsAComponent<std::vector<sl::Vec3>>);
static_assert(!AssignsByIndex<sl::Vec3Buffer, sl::Vec3> && !AssignsAComponent<sl::Vec3Buffer>);
static_assert(!AssignsByIndex<sl::Vec2Buffer, sl::Vec2> && !AssignsByIndex<sl::QuatBuffer, sl::Quat>);
static_assert(!AssignsByIndex<sl::Vec3Span, sl::Vec3> && !AssignsAComponent<sl::Vec3Span>);
static_assert(!AssignsByIndex<sl::Vec3In, sl::Vec3> && !AssignsByIndex<sl::FloatBuffer, float>);
static_assert(!AssignsByIndex<sl::ConeBuffer, sl::Cone> && !AssignsByIndex<sl::ConeSpan, sl::Cone>);
static_assert(!AssignsByIndex<sl::MaskBuffer, bool> && !AssignsByIndex<sl::MaskSpan, bool>);

// Nothing read-only becomes an output.
static_assert(Sets<sl::Vec3Span> && Sets<sl::MaskSpan> && Sets<sl::ConeSpan>);
static_assert(!Sets<sl::Vec3View> && !Sets<sl::MaskView> && !Sets<sl::ConeView>);
static_assert(!std::is_convertible_v<sl::Vec3View, sl::Vec3Span> &&
              !std::is_convertible_v<sl::MaskView, sl::MaskSpan>);
static_assert(!std::is_convertible_v<const sl::Vec3Buffer&, sl::Vec3Span>);
static_assert(!std::is_convertible_v<const sl::MaskBuffer&, sl::MaskSpan>);

// A view of a temporary container would dangle; a temporary view is fine.
template <class Buffer, class View>
constexpr bool binds_only_to_lvalues =
    std::is_convertible_v<Buffer&, View>&& std::is_convertible_v<const Buffer&, View> &&
    !std::is_constructible_v<View, Buffer> && !std::is_constructible_v<View, const Buffer>;
static_assert(binds_only_to_lvalues<sl::Vec2Buffer, sl::Vec2In> &&
              binds_only_to_lvalues<sl::Vec3Buffer, sl::Vec3In>);
static_assert(binds_only_to_lvalues<sl::QuatBuffer, sl::QuatIn> &&
              binds_only_to_lvalues<sl::ConeBuffer, sl::ConeIn>);
static_assert(binds_only_to_lvalues<sl::FloatBuffer, sl::FloatIn> &&
              binds_only_to_lvalues<std::vector<float>, sl::FloatIn>);
static_assert(binds_only_to_lvalues<std::array<float, 3>, sl::FloatIn>);
static_assert(binds_only_to_lvalues<std::vector<std::uint32_t>, sl::Uint32In>);
static_assert(binds_only_to_lvalues<sl::Vec3Buffer, sl::Vec3View> &&
              binds_only_to_lvalues<sl::MaskBuffer, sl::MaskView>);
static_assert(!std::is_convertible_v<sl::Vec3Buffer, sl::Vec3Span> &&
              !std::is_convertible_v<sl::MaskBuffer, sl::MaskSpan>);
static_assert(std::is_convertible_v<sl::Vec3Span, sl::Vec3In> &&
              std::is_convertible_v<std::span<float>, sl::FloatIn>);
static_assert(HasSubspan<sl::Vec3Buffer&> && !HasSubspan<sl::Vec3Buffer> && !HasSubspan<sl::FloatBuffer>);
static_assert(!HasSubspan<sl::MaskBuffer> && !HasSubspan<sl::ConeBuffer>);

template <class Buffer>
concept HasAnArray = requires {
    std::declval<Buffer>().x();
};

static_assert(HasAnArray<sl::Vec3Buffer&> && HasAnArray<const sl::Vec3Buffer&> &&
              !HasAnArray<sl::Vec3Buffer>);

// Dimensions do not mix, and a literal 0 is a component, not a null pointer.
static_assert(!std::is_convertible_v<sl::Vec2Buffer&, sl::Vec3In> &&
              !std::is_convertible_v<sl::Vec3, sl::Vec2In>);
static_assert(!std::is_convertible_v<sl::Vec3Buffer&, sl::ConeIn> &&
              !std::is_convertible_v<float, sl::Vec3In>);
static_assert(TakesBracedZeros<sl::Vec3In> && !TakesBracedZeros<sl::Vec2In>);

// A strided copy never converts, so it takes only elements of its own kind.
template <class Member>
struct Holder {
    char before;
    Member member;
};
template <class Member>
using MembersOf =
    decltype(sl::strided(std::declval<std::vector<Holder<Member>>&>(), &Holder<Member>::member));
template <class Strided, class Out>
concept Loads = requires(Strided source, Out out) {
    sl::load_strided(source, out);
};
template <class Strided, class Source>
concept Stores = requires(Strided out, Source source) {
    sl::store_strided(source, out);
};
template <class Strided>
concept StoresBraces = requires(Strided out) {
    sl::store_strided({1, 2, 3}, out);
};
template <class Strided>
concept LoadsRelative = requires(Strided source, sl::Vec3Span out) {
    sl::load_relative(source, {1, 2, 3}, out);
};

/// Whether just these copies compile.
template <class Strided>
constexpr bool copies_as(bool floats, bool doubles, bool integers, bool cones) {
    constexpr int of_floats = int{Loads<Strided, sl::FloatBuffer>} + int{Loads<Strided, sl::Vec3Buffer>} +
                              int{Loads<Strided, sl::QuatSpan>} + int{Stores<Strided, sl::Vec2Buffer>} +
                              int{Stores<Strided, int>} + int{StoresBraces<Strided>};
    constexpr int of_integers =
        int{Loads<Strided, std::vector<std::uint32_t>>} + int{Stores<Strided, std::uint32_t>};
    return of_floats == (floats ? 6 : 0) && of_integers == (integers ? 2 : 0) &&
           LoadsRelative<Strided> == doubles && Loads<Strided, sl::ConeBuffer> == cones;
}

// The shapes of engines' vectors.
template <class T>
struct PlainVector {
    T east, north, height;
};
template <class T>
struct GlmVector {
    GlmVector() = default;
    union {
        T x, r;
    };
    T y, z;
};
template <class T>
struct UnrealVector {
    UnrealVector() = default;
    T X, Y, Z;
};
template <class T>
class EigenVector {
public:
    T& x() { return values_[0]; }

private:
    T values_[3];
};

template <class T>
constexpr bool vectors_copy_as(bool floats, bool doubles, bool integers) {
    const auto all = [&]<class... Members>() {
        return (copies_as<MembersOf<Members>>(floats, doubles, integers, false) && ...);
    };
    return all.template operator()<T, T[3], std::array<T, 3>, PlainVector<T>, PlainVector<PlainVector<T>>,
                                   GlmVector<T>, UnrealVector<T>, EigenVector<T>>() &&
           copies_as<decltype(sl::strided(std::declval<std::vector<PlainVector<T>>&>()))>(floats, doubles,
                                                                                          integers, false);
}

enum class Team : std::uint32_t {};
class Opaque {
public:
    Opaque() = default;
};

static_assert(vectors_copy_as<float>(true, false, false) && vectors_copy_as<double>(false, true, false));
static_assert(vectors_copy_as<int>(false, false, true) && vectors_copy_as<std::uint32_t>(false, false, true));
static_assert(vectors_copy_as<std::uint16_t>(false, false, false) &&
              vectors_copy_as<std::int64_t>(false, false, false));
static_assert(copies_as<MembersOf<Team>>(false, false, true, false));
static_assert(copies_as<MembersOf<float*>>(false, false, false, false));
static_assert(copies_as<MembersOf<sl::Cone>>(false, false, false, true));
static_assert(copies_as<decltype(sl::strided(std::declval<double*>(), 24, 1))>(false, true, false, false));
static_assert(!Loads<decltype(sl::strided(std::declval<const std::vector<double>&>())), sl::FloatBuffer>);
// Raw memory, and a class that shows nothing, are the caller's to vouch for.
static_assert(copies_as<decltype(sl::strided(std::declval<char*>(), 24, 1))>(true, true, true, true));
static_assert(copies_as<MembersOf<Opaque>>(true, true, true, true));

static_assert(std::forward_iterator<sl::MaskIterator>);
static_assert(std::is_nothrow_move_constructible_v<sl::Vec3Buffer> &&
              std::is_nothrow_move_constructible_v<sl::MaskBuffer>);

TEST(CompileTraps, BracedComponentsAreOneVector) {
    const sl::Vec3Buffer origin(1);
    sl::FloatBuffer out(1);
    ASSERT_OK(sl::distance(origin, {1, 2, 2}, out));
    EXPECT_EQ(out[0], 3.0F);
    ASSERT_OK(sl::distance({0, 0}, {3, 4}, out));
    EXPECT_EQ(out[0], 5.0F);
}

// Under -Wextra, a member with no default initialiser makes one of these warn.
TEST(CompileTraps, OptionsTakeAnyOneMemberAndDefaultTheRest) {
    const sl::MaskSpan mask;
    const sl::Vec2 flat;
    const sl::Vec3 solid;
    EXPECT_FALSE(sl::SteerOptions{}.where);
    EXPECT_FALSE(sl::MoveOptions{.where = mask}.arrived);
    EXPECT_FALSE(sl::MoveOptions{.arrived = mask}.where);
    EXPECT_EQ(sl::RotateOptions{.where = mask}.up[0].y, 1.0F);
    EXPECT_FALSE(sl::RotateOptions{.up = solid}.where);
    EXPECT_EQ(sl::PromptOptions{.prefer = sl::Prefer::nearest}.current, sl::no_index);
    EXPECT_EQ(sl::PromptOptions{.margin = 1.0F}.prefer, sl::Prefer::central);
    EXPECT_EQ(sl::ViewOptions2{}.target_radius[0], 0.0F);
    EXPECT_EQ(sl::ViewOptions3{.target_radius = 1.0F}.vertical_fov_degrees[0], 180.0F);
    EXPECT_EQ(sl::ViewOptions3{.vertical_fov_degrees = 1.0F}.up[0].y, 1.0F);
    EXPECT_EQ(sl::SphereTrigger3{.center = solid}.radius[0], 0.0F);
    EXPECT_EQ(sl::SphereTrigger2{.radius = 1.0F}.center[0].x, 0.0F);
    EXPECT_EQ(sl::BoxTrigger2{.center = flat}.half_width[0], 0.0F);
    EXPECT_EQ(sl::BoxTrigger2{.half_width = 1.0F}.center[0].x, 0.0F);
    EXPECT_EQ(sl::BoxTrigger3{.center = solid}.up[0].y, 1.0F);
    EXPECT_EQ(sl::BoxTrigger3{.up = solid}.half_height[0], 0.0F);
    EXPECT_EQ(sl::Gate2{.center = flat}.half_width[0], sl::unlimited);
    EXPECT_EQ(sl::Gate2{.forward = flat}.center[0].x, 0.0F);
    EXPECT_EQ(sl::Gate3{.center = solid}.up[0].y, 1.0F);
    EXPECT_EQ(sl::Gate3{.up = solid}.half_height[0], sl::unlimited);
}

} // namespace
