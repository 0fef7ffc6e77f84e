// The sums over pairs against plain loops, and the sort inside rows.
#include "sum_case.hpp"
#include "support/executors.hpp"

#include <sightlane/geometry.hpp>
#include <sightlane/vision.hpp>

#include <array>
#include <cmath>

namespace support {
namespace {

template <int D>
std::array<float, 3> axes_of(sl::Vec<D> v) {
    if constexpr (D == 3)
        return {v.x, v.y, v.z};
    else
        return {v.x, v.y, 0.0F};
}

bool all_finite(const std::array<float, 3>& v) {
    return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]);
}

struct PlainSum {
    std::array<float, 3> sum = {};
    float count = 0;

    void add(const std::array<float, 3>& v) {
        if (!all_finite(v))
            return;
        for (std::size_t c = 0; c < 3; ++c)
            sum[c] += v[c];
        ++count;
    }
};

/// Every sum, an observer and a pair at a time.
template <int D>
class PlainSums {
public:
    PlainSums(const SumCase<D>& given, const sl::Perception<D>& sight)
        : given_(given), by_target_(given.target_count) {
        if (given.target_count != 0)
            results["seen"].resize(sl::mask_words(given.target_count) * 64);
        for (std::size_t i = 0; i < given.observer_count; ++i) {
            std::vector<std::uint32_t> row(sight.targets_of(i).begin(), sight.targets_of(i).end());
            std::ranges::sort(row);
            std::erase_if(row, [&](std::uint32_t j) { return !passes(i, j); });
            add_row(i, row);
        }
        for (const PlainSum& sum : by_target_)
            results["over observers"].push_back(canonical_bits(sum.sum[0]));
    }

    SumResults results;
    /// Those with a pair whose squares leave the range of a float, which the plain formula gets wrong.
    std::vector<std::size_t> extreme_observers;

private:
    [[nodiscard]] bool passes(std::size_t i, std::uint32_t j) const {
        const sl::PairFilter& filter = given_.filter;
        std::uint64_t near = 1;
        if (!(filter.range[i] >= std::numeric_limits<float>::max())) {
            EXPECT_OK(sl::in_range(given_.eye[i], given_.targets.position[j], filter.range[i],
                                   sl::MaskSpan(&near, 1)));
        }
        return near != 0 && (filter.sees_layers[i] & given_.targets.layers[j]) != 0 &&
               (!filter.where || (*filter.where)[i]);
    }

    void add_row(std::size_t i, const std::vector<std::uint32_t>& row) {
        PlainSum floats, vectors, push;
        std::uint32_t nearest = sl::no_index;
        float least = std::numeric_limits<float>::infinity();
        double least_squared = std::numeric_limits<double>::infinity();
        for (const std::uint32_t j : row) {
            float distance = 0;
            EXPECT_OK(sl::distance(given_.eye[i], given_.targets.position[j], {&distance, 1}));
            if (std::isfinite(distance) && squared_distance(i, j) < least_squared) {
                least_squared = squared_distance(i, j);
                least = distance;
                nearest = j;
            }
            floats.add({given_.target_values[j]});
            vectors.add(axes_of(given_.vectors[j]));
            if (distance != 0)
                push.add(push_of(i, j));
            if (distance != 0 && !(distance > 0x1p-19F && distance < 0x1p29F))
                extreme_observers.push_back(i);
            by_target_[j].add({given_.observer_values[i]});
            results["seen"][j] = 1;
        }
        put("count", i, 1, {static_cast<float>(row.size())});
        put("distance", i, 1, {least});
        results["nearest"].push_back(nearest);
        put("sum", i, 1, floats.sum);
        put("mean", i, 1, floats.sum, floats.count);
        put("vector sum", i, D, vectors.sum);
        put("vector mean", i, D, vectors.sum, vectors.count);
        put("separation", i, D, push.sum);
    }

    [[nodiscard]] double squared_distance(std::size_t i, std::uint32_t j) const {
        const auto eye = axes_of(given_.eye[i]), at = axes_of(given_.targets.position[j]);
        const double x = double{at[0]} - eye[0], y = double{at[1]} - eye[1], z = double{at[2]} - eye[2];
        return x * x + y * y + z * z;
    }

    [[nodiscard]] std::array<float, 3> push_of(std::size_t i, std::uint32_t j) const {
        const auto eye = axes_of(given_.eye[i]), at = axes_of(given_.targets.position[j]);
        const float x = eye[0] - at[0], y = eye[1] - at[1], z = eye[2] - at[2];
        const float least = given_.min_distance[i] > 0 ? given_.min_distance[i] : 0;
        const float squared = std::max(x * x + y * y + z * z, least * least);
        return {x / squared, y / squared, z / squared};
    }

    void put(const char* name, std::size_t i, std::size_t width, std::array<float, 3> value,
             float divisor = 1) {
        std::vector<std::uint32_t>& bits = results[name];
        bits.resize(width * given_.observer_count);
        for (std::size_t c = 0; c < width; ++c)
            bits[c * given_.observer_count + i] = canonical_bits(value[c] / std::max(divisor, 1.0F));
    }

    const SumCase<D>& given_;
    std::vector<PlainSum> by_target_;
};

void expect_same_sums(const SumResults& found, const SumResults& right) {
    ASSERT_EQ(found.size(), right.size());
    for (const auto& [name, bits] : right) {
        const auto [a, b] = std::ranges::mismatch(found.at(name), bits);
        ASSERT_TRUE(a == found.at(name).end() && b == bits.end()) << name << " at " << b - bits.begin();
    }
}

template <int D>
void check_sums_in(const Recipe& recipe, std::uint64_t seed) {
    const World world(recipe);
    sl::Perception<D> loose, sorted;
    ASSERT_OK(loose.update(observers_in<D>(world), targets_in<D>(world), {.nearest = recipe.nearest}));
    const SumCase<D> given(world, loose, seed);
    PlainSums<D> plain(given, loose);
    SumResults first = given.run(loose);
    for (const std::size_t i : plain.extreme_observers)
        for (std::size_t at = i; at < D * given.observer_count; at += given.observer_count) {
            ASSERT_NE(first["separation"][at], canonical_bits(not_a_number));
            plain.results["separation"][at] = first["separation"][at];
        }
    on_every_backend([&] {
        Scheduler scheduler(Order::shuffled, 3);
        ASSERT_OK(
            sorted.update(observers_in<D>(world), targets_in<D>(world),
                          {.nearest = recipe.nearest, .executor = scheduler.executor(), .sorted = true}));
        for (std::size_t i = 0; i < given.observer_count && recipe.nearest == 0; ++i) {
            std::vector<std::uint32_t> row(loose.targets_of(i).begin(), loose.targets_of(i).end());
            std::ranges::sort(row);
            ASSERT_TRUE(std::ranges::equal(row, sorted.targets_of(i))) << "row " << i;
        }
        expect_same_sums(given.run(loose), plain.results);
        expect_same_sums(given.run(sorted), plain.results);
    });
}

void check_sums(const Recipe& recipe, std::uint64_t seed) {
    SCOPED_TRACE(describe(recipe) + ", seed " + std::to_string(seed));
    if (recipe.dimension == 2)
        check_sums_in<2>(recipe, seed);
    else
        check_sums_in<3>(recipe, seed);
}

TEST(Sums, EqualPlainLoopsInCrowds) {
    for (std::uint32_t seed = 0; seed < 16; ++seed)
        check_sums({.dimension = seed < 8 ? 2 : 3,
                    .observers = seed % 3 == 0 ? 1100 + seed : 70 + seed,
                    .layout = seed % 5 == 0 ? Layout::lattice : Layout::y_up,
                    .ranges = Ranges::mixed,
                    .angles = Angles::mixed,
                    .seed = seed},
                   seed);
}

TEST(Sums, EqualPlainLoopsInAwkwardWorlds) {
    for (std::uint64_t seed = 0; seed < scaled(200, 30) && !HasFailure(); ++seed) {
        Recipe recipe = random_recipe(seed);
        recipe.observers = std::min(recipe.observers, 40U);
        check_sums(recipe, seed);
    }
}

// Either side of a vector, a tile and a window of indices; alone, and with enough rows to fill the lanes.
TEST(Sums, EqualPlainLoopsAtEveryKindOfRowLength) {
    std::uint64_t seed = 0;
    for (const std::uint32_t targets : {1U, 2U, 7U, 8U, 9U, 17U, 33U, 100U, 255U, 256U, 257U, 600U})
        for (const std::uint32_t observers : {1U, 19U})
            check_sums({.dimension = 2,
                        .observers = observers,
                        .targets = targets,
                        .ranges = Ranges::unlimited,
                        .angles = Angles::full},
                       seed++);
    check_sums(
        {.dimension = 2, .observers = 3, .targets = 70'000, .neighbours = 3000, .angles = Angles::full}, 8);
}

TEST_ON_EVERY_BACKEND(Sums, AnUnsortedUpdateAfterASortedOneIsNotTakenForSorted) {
    const World world({.dimension = 2, .neighbours = 60, .angles = Angles::full});
    sl::Perception2 sight;
    ASSERT_OK(sight.update(observers_in<2>(world), targets_in<2>(world), {.sorted = true}));
    const SumCase<2> given(world, sight, 0);
    const SumResults sorted = given.run(sight);
    ASSERT_OK(sight.update(observers_in<2>(world), targets_in<2>(world)));
    expect_same_sums(given.run(sight), sorted);
}

TEST_ON_EVERY_BACKEND(Sums, SeparationIsRightAtAnyScaleAndNeverNan) {
    const auto push_from = [](float a, float b, float min_distance) {
        const float x[] = {a, b}, y[] = {0, 0};
        const sl::Targets2 targets{.position = sl::Vec2View(x, y, 2)};
        sl::Perception2 sight;
        EXPECT_OK(sight.update({.eye = {0, 0}, .cone = sl::Cone::from_fov_degrees(360)}, targets));
        sl::Vec2 push{7, 7};
        EXPECT_OK(sl::separation(sight, {0, 0}, targets, min_distance, sl::Vec2Span(&push.x, &push.y, 1)));
        EXPECT_EQ(push.y, 0.0F);
        return push.x;
    };
    EXPECT_EQ(push_from(2, 0, 0), -0.5F);
    EXPECT_EQ(push_from(1, -4, 2), 0.0F);
    EXPECT_EQ(push_from(0x1p100F, 0, 1), -0x1p-100F);
    EXPECT_EQ(push_from(0x1p-100F, 0, 0), -0x1p100F);
    EXPECT_EQ(push_from(0x1p-100F, 0, 0x1p-99F), -0x1p98F);
    EXPECT_EQ(push_from(0x1p-140F, -0x1p-140F, 0), 0.0F);
    EXPECT_EQ(push_from(2, 0, sl::unlimited), 0.0F);
}

} // namespace
} // namespace support
