// Perception as a user first meets it: cases with known answers, bad input, and the object's life.
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "support/sight.hpp"

#include <sightlane/buffers.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

namespace support {
namespace {

using Indices = std::vector<std::uint32_t>;

static_assert(!std::is_copy_constructible_v<sl::Perception3> && !std::is_copy_assignable_v<sl::Perception3>);
static_assert(std::is_nothrow_move_constructible_v<sl::Perception2> &&
              std::is_nothrow_move_assignable_v<sl::Perception2>);
static_assert(std::is_convertible_v<Indices&, sl::Self> && !std::is_convertible_v<Indices, sl::Self>);

constexpr sl::Vec3 along_x{1, 0, 0};

Indices listed(std::span<const std::uint32_t> indices) { return {indices.begin(), indices.end()}; }

Indices sorted(std::span<const std::uint32_t> indices) {
    Indices copy = listed(indices);
    std::sort(copy.begin(), copy.end());
    return copy;
}

sl::Vec3Buffer points(std::initializer_list<sl::Vec3> values) {
    sl::Vec3Buffer buffer;
    for (const sl::Vec3 value : values)
        buffer.push_back(value);
    return buffer;
}

sl::Cone fov(float degrees, float range = sl::unlimited) {
    return sl::Cone::from_fov_degrees(degrees, range);
}

/// Asks in both dimensions what an eye facing +x sees: alone, and again among enough bystanders, far behind
/// it, to need an index.
void expect_seen(sl::Vec3 eye, sl::Cone cone, const sl::Vec3Buffer& targets, const Indices& expected,
                 float radius = 0.0F) {
    sl::Vec3Buffer eyes = points({eye}), crowd = targets;
    for (int i = 0; i < 400; ++i) {
        const sl::Vec3 bystander{-1000.0F - static_cast<float>(i % 20), static_cast<float>(i - i % 20) / 20,
                                 0};
        eyes.push_back(bystander);
        crowd.push_back(bystander);
    }
    for (const int dimension : {2, 3}) {
        Sight sight(dimension);
        ASSERT_OK(sight.update({eye, along_x, cone}, {.position = targets, .radius = radius}));
        EXPECT_EQ(sorted(sight.targets_of(0)), expected) << dimension << "D, alone";
        ASSERT_OK(sight.update({eyes, along_x, cone}, {.position = crowd, .radius = radius}));
        EXPECT_EQ(sorted(sight.targets_of(0)), expected) << dimension << "D, in a crowd";
    }
}

TEST_ON_EVERY_BACKEND(Perception, FindsATargetAcrossZeroOnce) {
    expect_seen({0.2F, 0, 0}, fov(360, 0.6F), points({{-0.3F, 0, 0}}), {0});
}

TEST_ON_EVERY_BACKEND(Perception, TakesFarAndNonFiniteTargetsInItsStride) {
    const sl::Vec3Buffer targets =
        points({{1, 0, 0}, {3e9F, 0, 0}, {not_a_number, 0, 0}, {sl::unlimited, 0, 0}});
    expect_seen({}, fov(90, 10), targets, {0});
    expect_seen({}, fov(90, 1e10F), targets, {0, 1});
    expect_seen({}, fov(90), targets, {0, 1});
}

TEST_ON_EVERY_BACKEND(Perception, KeepsTheEdgesOfTheVisionTest) {
    const sl::Vec3Buffer targets =
        points({{0, 0, 0}, {4, 3, 0}, {0, 5, 0}, {-1, 1, 0}, {-5, 0, 0}, {6, 0, 0}});
    expect_seen({}, fov(180, 5), targets, {0, 1});
    expect_seen({}, fov(270, 5), targets, {0, 1, 2});
    expect_seen({}, fov(360, 5), targets, {0, 1, 2, 3, 4});
    expect_seen({}, fov(0, 5).with_near_radius(2), targets, {0, 3});
    expect_seen({}, fov(90, 0), targets, {0});
    expect_seen({}, sl::Cone(), targets, {});
}

TEST_ON_EVERY_BACKEND(Perception, SeesAnyPartOfATargetWithARadius) {
    expect_seen({}, fov(20, 10), points({{1, 1, 0}, {1, 2, 0}, {10.5F, 0, 0}, {11.5F, 0, 0}}), {0, 2}, 1.0F);
}

TEST_ON_EVERY_BACKEND(Perception, AVerticalLimitHidesWhatIsOverhead) {
    const sl::Vec3Buffer targets = points({{5, 1, 0}, {1, 5, 0}, {1, 0, 5}});
    sl::Observers3 guard{
        .eye = {0, 0, 0}, .forward = along_x, .cone = fov(200, 10), .vertical_fov_degrees = 60.0F};
    sl::Perception3 sight;
    ASSERT_OK(sight.update(guard, {.position = targets}));
    EXPECT_EQ(sorted(sight.targets_of(0)), (Indices{0, 2}));
    guard.up = {0, 0, 3};
    ASSERT_OK(sight.update(guard, {.position = targets}));
    EXPECT_EQ(sorted(sight.targets_of(0)), (Indices{0, 1}));
}

TEST_ON_EVERY_BACKEND(Perception, HasNoSilentCapOnOnePoint) {
    const std::size_t count = scaled(4000, 500);
    const sl::Vec2Buffer position(count);
    const sl::Observers2 observers{
        .eye = position, .forward = {1, 0}, .cone = fov(90, 5), .self = sl::same_index};
    sl::Perception2 sight;
    ASSERT_OK(sight.update(observers, {.position = position}));
    EXPECT_EQ(sight.pair_count(), count * (count - 1));
    Indices others(count - 1);
    std::iota(others.begin(), others.end(), 0U);
    EXPECT_EQ(sorted(sight.targets_of(count - 1)), others);
    EXPECT_EQ(sight.update(observers, {.position = position}, {.max_pairs = 100'000}),
              sl::Status::too_many_pairs);
}

TEST_ON_EVERY_BACKEND(Perception, NearestAreTheTrueNearest) {
    sl::Vec2Buffer position;
    for (int i = 0; i < 100; ++i)
        position.push_back({static_cast<float>(100 - i * 37 % 100), 0});
    sl::Perception2 sight;
    ASSERT_OK(sight.update({{0, 0}, {1, 0}, fov(90, 200)}, {.position = position}, {.nearest = 6}));
    EXPECT_EQ(listed(sight.targets_of(0)), (Indices{27, 54, 81, 8, 35, 62}));
}

TEST_ON_EVERY_BACKEND(Perception, NearestTellsApartDistancesThatFloatCannot) {
    const sl::Vec3Buffer targets = points(
        {{1, 1e-5F, 0}, {1, 0, 0}, {3e30F, 0, 0}, {2e30F, 0, 0}, {2e-30F, 0, 0}, {1e-30F, 0, 0}, {0, 1, 0}});
    for (const int dimension : {2, 3}) {
        Sight sight(dimension);
        ASSERT_OK(sight.update({{0, 0, 0}, along_x, fov(360)}, {.position = targets}, {.nearest = 100}));
        EXPECT_EQ(listed(sight.targets_of(0)), (Indices{5, 4, 1, 6, 0, 3, 2}));
    }
}

TEST_ON_EVERY_BACKEND(Perception, FiltersComeBeforeNearest) {
    const sl::Vec3Buffer position = points({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}});
    const Indices team{1, 1, 2, 2}, enemies{2, 3, 1, 0};
    sl::Perception3 sight;
    ASSERT_OK(sight.update({.eye = position,
                            .forward = along_x,
                            .cone = fov(360),
                            .self = sl::same_index,
                            .sees_layers = enemies},
                           {.position = position, .layers = team}, {.nearest = 1}));
    const Indices expected[] = {{2}, {0}, {1}, {}};
    for (std::size_t i = 0; i < 4; ++i)
        EXPECT_EQ(listed(sight.targets_of(i)), expected[i]) << i;
}

TEST_ON_EVERY_BACKEND(Perception, SelfSkipsOneIndexAndNotAPlace) {
    const sl::Vec3Buffer position(3);
    const Indices own{2, sl::no_index, 3};
    sl::Perception3 sight;
    ASSERT_OK(sight.update({.eye = position, .cone = fov(360), .self = own}, {.position = position}));
    EXPECT_EQ(sorted(sight.targets_of(0)), (Indices{0, 1}));
    EXPECT_EQ(sight.pair_count(), 8U);
    std::span<const std::uint32_t> observers;
    ASSERT_OK(sight.observers_of(2, observers));
    EXPECT_EQ(listed(observers), (Indices{1, 2}));
    ASSERT_OK(sight.update({.eye = position, .cone = fov(360), .self = 2U}, {.position = position}));
    ASSERT_OK(sight.observers_of(2, observers));
    EXPECT_TRUE(observers.empty());
}

TEST(Perception, CountsComeFromTheArrays) {
    const Indices three(3, 1), two(2, 1);
    sl::Perception2 sight;
    const auto counts = [&] {
        return std::vector{sight.observer_count(), sight.target_count(), sight.pair_count()};
    };
    using Counts = std::vector<std::size_t>;
    EXPECT_EQ(counts(), (Counts{0, 0, 0}));
    ASSERT_OK(sight.update({.eye = {0, 0}, .cone = fov(360)}, {.position = {1, 0}}));
    EXPECT_EQ(counts(), (Counts{1, 1, 1}));
    ASSERT_OK(sight.update({.eye = {0, 0}, .cone = fov(360), .sees_layers = three},
                           {.position = {1, 0}, .layers = two}));
    EXPECT_EQ(counts(), (Counts{3, 2, 6}));
    ASSERT_OK(sight.update({.eye = {0, 0}, .cone = fov(360)}, {}));
    EXPECT_EQ(counts(), (Counts{1, 0, 0}));
    ASSERT_OK(sight.update({}, {.position = {1, 0}}));
    EXPECT_EQ(counts(), (Counts{0, 1, 0}));
    ASSERT_OK(sight.update({}, {}));
    EXPECT_EQ(counts(), (Counts{0, 0, 0}));
}

TEST(Perception, AnIndexOutOfRangeReadsNothing) {
    const Indices untouched{7};
    std::span<const std::uint32_t> observers = untouched;
    sl::Perception3 sight;
    EXPECT_TRUE(sight.targets_of(0).empty());
    EXPECT_EQ(sight.observers_of(0, observers), sl::Status::invalid_argument);
    ASSERT_OK(sight.update({.eye = along_x, .cone = fov(360)}, {.position = along_x}));
    for (const std::size_t index : {std::size_t{1}, ~std::size_t{0} / 2 + 1, ~std::size_t{0}}) {
        EXPECT_TRUE(sight.targets_of(index).empty());
        EXPECT_EQ(sight.observers_of(index, observers), sl::Status::invalid_argument);
    }
    EXPECT_EQ(observers.data(), untouched.data());
}

/// Replaces the array of one member by a part of it, which is null if it leaves the array.
void cut(unsigned which, std::size_t first, std::size_t count, sl::Observers3& observers,
         sl::Targets3& targets) {
    const auto cut_if = [&](unsigned bit, auto& in) {
        if (which == bit)
            in = in.subspan(first, count);
    };
    sl::Uint32In self = observers.self.indices();
    cut_if(member::eye, observers.eye);
    cut_if(member::forward, observers.forward);
    cut_if(member::cone, observers.cone);
    cut_if(member::self, self);
    cut_if(member::sees_layers, observers.sees_layers);
    cut_if(member::vertical, observers.vertical_fov_degrees);
    cut_if(member::up, observers.up);
    cut_if(member::position, targets.position);
    cut_if(member::layers, targets.layers);
    cut_if(member::radius, targets.radius);
    observers.self = self.view();
}

TEST(Perception, BadInputIsNamedAndLosesNothing) {
    for (const int dimension : {2, 3}) {
        constexpr std::uint32_t count = 200;
        const World world({.dimension = dimension,
                           .observers = count,
                           .targets = count,
                           .selves = Selves::listed,
                           .as_many = member::all});
        Sight sight(dimension);
        ASSERT_OK(sight.update(world));
        const std::uint32_t* const first_list = sight.targets_of(0).data();
        for (unsigned which = 1; which < member::all; which *= 2) {
            if ((world.singles & which) != 0)
                continue;
            const auto update_with_part = [&](std::size_t first, std::size_t size) {
                sl::Observers3 observers = world.observers();
                sl::Targets3 targets = world.targets();
                cut(which, first, size, observers, targets);
                return sight.update(observers, targets);
            };
            EXPECT_EQ(update_with_part(0, count - 1), sl::Status::size_mismatch) << "member " << which;
            EXPECT_EQ(update_with_part(0, 1), sl::Status::size_mismatch) << "member " << which;
            EXPECT_EQ(update_with_part(0, 0), sl::Status::size_mismatch) << "member " << which;
            EXPECT_EQ(update_with_part(1, count), sl::Status::invalid_argument) << "member " << which;
        }
        for (const sl::Cone cone : {fov(361), fov(90, -1), fov(not_a_number), fov(90).with_near_radius(-1)}) {
            EXPECT_EQ(sight.update({along_x, along_x, cone}, world.targets()), sl::Status::invalid_argument);
            EXPECT_EQ(sight.update({.cone = cone}, {}), sl::Status::invalid_argument);
        }
        // Refused by its size alone: nothing may be read.
        const float one = 0;
        const sl::Vec3View too_many(&one, &one, &one, std::size_t{1} << 30);
        EXPECT_EQ(sight.update({.eye = too_many}, world.targets()), sl::Status::invalid_argument);
        EXPECT_EQ(sight.update(world.observers(), {.position = too_many}), sl::Status::invalid_argument);
        EXPECT_EQ(sight.targets_of(0).data(), first_list);
        EXPECT_EQ(fault_in(sight, world), "");
    }
}

TEST(Perception, KeepsNoInputs) {
    const Recipe recipe{.selves = Selves::listed, .nearest = 3};
    Sight sight(3);
    ASSERT_OK(sight.update(World(recipe)));
    EXPECT_EQ(fault_in_inverse(sight), "");
    EXPECT_EQ(fault_in(sight, World(recipe)), "");
}

/// Copies of a world's arrays, each against a page that faults.
class GuardedCopies {
public:
    template <class T>
    std::span<const T> of(std::span<const T> values, Edge edge) {
        const std::span<T> copy = pages_[next_++ % std::size(pages_)].template place<T>(values.size(), edge);
        std::copy(values.begin(), values.end(), copy.begin());
        return copy;
    }

    sl::Vec3View of(sl::Vec3View values, Edge edge) {
        return sl::Vec3View(of(values.x(), edge).data(), of(values.y(), edge).data(),
                            of(values.z(), edge).data(), values.size());
    }

private:
    GuardedPages pages_[20];
    std::size_t next_ = 0;
};

TEST_ON_EVERY_BACKEND(Perception, ReadsNothingOutsideItsArrays) {
    GuardedCopies copy;
    for (const std::uint32_t count : {1U, 3U, 17U, 63U, 331U})
        for (const Edge edge : {Edge::front, Edge::back})
            for (const int dimension : {2, 3}) {
                const World world({.dimension = dimension,
                                   .observers = count,
                                   .targets = count + 2,
                                   .radii = Radii::mixed,
                                   .vertical = Vertical::mixed,
                                   .selves = Selves::listed,
                                   .layers = Layers::teams,
                                   .as_many = member::all,
                                   .nearest = count % 3});
                const sl::Observers3 observers{copy.of(world.eye.view(), edge),
                                               copy.of(world.forward.view(), edge),
                                               sl::ConeView(copy.of(world.cone.view(), edge)),
                                               copy.of(std::span(world.self), edge),
                                               copy.of(std::span(world.sees_layers), edge),
                                               copy.of(std::span(world.vertical_fov_degrees), edge),
                                               copy.of(world.up.view(), edge)};
                const sl::Targets3 targets{copy.of(world.position.view(), edge),
                                           copy.of(std::span(world.layers), edge),
                                           copy.of(std::span(world.radius), edge)};
                Sight sight(dimension);
                ASSERT_OK(sight.update(observers, targets, {.nearest = world.recipe.nearest}));
                EXPECT_EQ(fault_in(sight, world), "") << describe(world.recipe);
            }
}

TEST(Perception, AMoveTakesTheResultAndItsAllocator) {
    for (const int dimension : {2, 3}) {
        const World world({.dimension = dimension}),
            other({.dimension = dimension, .targets = 3000, .seed = 2});
        CountingAllocator first, second;
        Sight source(dimension, first.allocator()), assigned(dimension, second.allocator());
        ASSERT_OK(source.update(world));
        ASSERT_OK(assigned.update(other));
        const std::uint32_t* const first_list = source.targets_of(0).data();
        const std::size_t requests = first.requests();

        Sight constructed(std::move(source));
        assigned = std::move(constructed);
        Sight& itself = assigned;
        assigned = std::move(itself);
        EXPECT_EQ(first.requests(), requests);
        EXPECT_EQ(second.live_bytes(), 0U);
        EXPECT_EQ(assigned.targets_of(0).data(), first_list);
        EXPECT_EQ(fault_in(assigned, world), "");
        ASSERT_OK(assigned.update(other));
        EXPECT_GT(first.requests(), requests);
        EXPECT_EQ(second.live_bytes(), 0U);

        for (Sight* moved_from : {&source, &constructed}) { // NOLINT(bugprone-use-after-move): under test
            EXPECT_EQ(moved_from->pair_count(), 0U);
            ASSERT_OK(moved_from->update(world));
            EXPECT_EQ(fault_in(*moved_from, world), "");
        }
        EXPECT_EQ(fault_in(assigned, other), "");
    }
}

} // namespace
} // namespace support
