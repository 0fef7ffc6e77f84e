// The sums over pairs give the same bits on every CPU and compiler, in whatever order a row lies.
#include "queries/sum_case.hpp"

#include <sightlane/selection.hpp>

namespace support {
namespace {

struct GoldenSums {
    Recipe recipe;
    std::uint64_t filter_seed;
    std::uint64_t hashes[2]; ///< 2D, 3D.
};

constexpr GoldenSums golden_sums[] = {
    {{.observers = 600, .targets = 600, .eyes = Eyes::shared}, 0, {0x4b7e753b170808a8U, 0x7bc79af6d5f12460U}},
    {{.layout = Layout::lattice, .ranges = Ranges::few_unlimited, .angles = Angles::wide},
     7,
     {0xa9570d189245c259U, 0xf1d0e7b0631d60ccU}},
    {{.observers = 100, .layout = Layout::mixed, .strays = Strays::few_awkward, .ranges = Ranges::wild},
     1,
     {0x659fbfb293439fe0U, 0x7cd313172d97bd47U}},
    {{.observers = 100, .range_exponent = -135}, 2, {0xcd0e8fa8a2a1e3c6U, 0x2c6042190d434862U}},
    {{.observers = 100, .range_exponent = 124}, 2, {0xaa26caed49847c61U, 0xb735fd6f288f4491U}},
};

template <int D>
void expect_golden_sums(const GoldenSums& golden) {
    Recipe recipe = golden.recipe;
    recipe.dimension = D;
    const World world(recipe);
    sl::Perception<D> sight;
    for (const bool sorted : {false, true}) {
        ASSERT_OK(sight.update(observers_in<D>(world), targets_in<D>(world), {.sorted = sorted}));
        ASSERT_GT(sight.pair_count(), 0U);
        const SumCase<D> given(world, sight, golden.filter_seed);
        SumResults results = given.run(sight);
        Hash hash;
        for (const auto& [name, bits] : results)
            hash.add_indices(bits);
        std::vector<float> taken(given.observer_count), dealt(given.target_count);
        ASSERT_OK(sl::gather_or(given.target_values, results["nearest"], given.observer_values, taken));
        ASSERT_OK(sl::scatter_add(given.observer_values, results["nearest"], dealt));
        hash.add_floats(taken);
        hash.add_floats(dealt);
        ASSERT_EQ(hash.value(), golden.hashes[D - 2])
            << std::hex << "0x" << golden.hashes[D - 2] << "U has become 0x" << hash.value() << "U";
    }
}

TEST_ON_EVERY_BACKEND(Golden, Sums) {
    for (const GoldenSums& golden : golden_sums) {
        expect_golden_sums<2>(golden);
        expect_golden_sums<3>(golden);
    }
}

} // namespace
} // namespace support
