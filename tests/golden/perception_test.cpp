// Perception's pairs, in the orders that hold in every release: by rising index, or nearest first. The order
// that the header leaves open has no hash, and is compared only among back ends and thread counts.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/sight.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <string_view>

namespace support {
namespace {

struct Scene {
    const char* name;
    Recipe recipe;
};

constexpr Scene scenes[] = {
    {"squad", {.observers = 19, .targets = 45, .angles = Angles::mixed}},
    {"crowd",
     {.observers = 1500,
      .targets = 1500,
      .eyes = Eyes::shared,
      .forwards = Forwards::level,
      .selves = Selves::same_index}},
    {"volume",
     {.layout = Layout::volume,
      .origin = Origin::negative,
      .ranges = Ranges::mixed,
      .angles = Angles::mixed,
      .near_radii = NearRadii::usual}},
    {"far crowds",
     {.layout = Layout::far_crowds, .strays = Strays::one_far, .ranges = Ranges::few_unlimited}},
    {"bodies",
     {.layout = Layout::z_up,
      .radii = Radii::few_giants,
      .vertical = Vertical::usual,
      .layers = Layers::teams}},
    {"nearest",
     {.layout = Layout::lattice,
      .angles = Angles::wide,
      .forwards = Forwards::whole,
      .selves = Selves::listed,
      .nearest = 5}},
    {"awkward",
     {.observers = 100,
      .layout = Layout::mixed,
      .strays = Strays::few_awkward,
      .ranges = Ranges::wild,
      .angles = Angles::mixed,
      .near_radii = NearRadii::wild,
      .forwards = Forwards::wild,
      .radii = Radii::wild,
      .vertical = Vertical::wild}},
    {"subnormal", {.observers = 100, .range_exponent = -135}},
    {"huge", {.observers = 100, .range_exponent = 124}},
    {"city", {.observers = 9'000, .targets = 12'000, .neighbours = 4, .ranges = Ranges::few_unlimited}},
};

struct Golden {
    std::string_view scene;
    int dimension;
    std::uint64_t hash;
};

// clang-format off
constexpr Golden goldens[] = {
    {"squad", 2, 0xbad48b1e86156223U},
    {"squad", 3, 0xebb6ec60669dfb0cU},
    {"crowd", 2, 0x04e69e30757d7035U},
    {"crowd", 3, 0xe3c8aa9154ab2107U},
    {"volume", 2, 0x3eb5f1a6e88bc039U},
    {"volume", 3, 0x9b04152282d967f7U},
    {"far crowds", 2, 0xcd9e9ec7f7527ecdU},
    {"far crowds", 3, 0xbf59f8ab85be2278U},
    {"bodies", 2, 0x994ef04ed0f91609U},
    {"bodies", 3, 0x5aa9e4434a74e564U},
    {"nearest", 2, 0x6982360b51efc4dbU},
    {"nearest", 3, 0xccb4d39acda830aeU},
    {"awkward", 2, 0xb72a3409630b5be2U},
    {"awkward", 3, 0x6b0b7edab1ea6454U},
    {"subnormal", 2, 0xa81a279bf79deee0U},
    {"subnormal", 3, 0xf6bfcba3acac600aU},
    {"huge", 2, 0xa81a279bf79deee0U},
    {"huge", 3, 0xf6bfcba3acac600aU},
    {"city", 2, 0x1575fe0840e7d87fU},
    {"city", 3, 0x0515088ddd62fd31U},
};
// clang-format on

std::string table_line(const char* scene, int dimension, std::uint64_t hash) {
    char line[80];
    std::snprintf(line, sizeof line, "{\"%s\", %d, 0x%016" PRIx64 "U},", scene, dimension, hash);
    return line;
}

std::uint64_t golden_hash(std::string_view scene, int dimension) {
    for (const Golden& golden : goldens)
        if (golden.scene == scene && golden.dimension == dimension)
            return golden.hash;
    return 0;
}

/// What `Sight::hash` should be after a query with `sorted`.
std::uint64_t hash_in_lasting_order(const Sight& sight, const Recipe& recipe) {
    Hash hash;
    hash.add(sight.pair_count());
    hash.add(sight.target_count());
    for (std::size_t i = 0; i < sight.observer_count(); ++i) {
        std::vector<std::uint32_t> row(sight.targets_of(i).begin(), sight.targets_of(i).end());
        if (recipe.nearest == 0)
            std::sort(row.begin(), row.end());
        hash.add_indices(row);
    }
    return hash.value();
}

TEST(Golden, Perception) {
    for (const Scene& scene : scenes)
        for (const int dimension : {2, 3}) {
            Recipe recipe = scene.recipe;
            recipe.dimension = dimension;
            const World world(recipe);
            Sight sight(dimension);
            Scheduler scheduler(Order::shuffled, 3);
            ASSERT_OK(sight.update(world, {.executor = scheduler.executor()}));
            // So that no wrong result can become a golden one.
            ASSERT_EQ(fault_in(sight, world, 30), "") << scene.name;
            ASSERT_GT(sight.pair_count(), 0U) << scene.name;
            const std::uint64_t as_found = sight.hash();
            const std::uint64_t hash = hash_in_lasting_order(sight, recipe);
            EXPECT_EQ(hash, golden_hash(scene.name, dimension)) << table_line(scene.name, dimension, hash);
            on_every_backend([&] {
                ASSERT_OK(sight.update(world));
                EXPECT_EQ(sight.hash(), as_found) << scene.name << " in " << dimension << "D";
                ASSERT_OK(sight.update(world, {.sorted = true}));
                EXPECT_EQ(sight.hash(), hash) << scene.name << " in " << dimension << "D";
            });
        }
}

} // namespace
} // namespace support
