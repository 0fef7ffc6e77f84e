// Perception's lists, order included, are the same on every CPU, compiler and thread count. A change to the
// index may change the order: a failure prints the line that replaces the old one.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/sight.hpp"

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
    {"crowd", 2, 0x73fe0ef6f27c33f6U},
    {"crowd", 3, 0xc07663b0bb2c452fU},
    {"volume", 2, 0xb70e62d138647766U},
    {"volume", 3, 0xf23ff0b6dd7b5af0U},
    {"far crowds", 2, 0x2379157d2093e3daU},
    {"far crowds", 3, 0xcfa468edf5365e30U},
    {"bodies", 2, 0x7961c8938f7a2b50U},
    {"bodies", 3, 0x828f951ca1e33e58U},
    {"nearest", 2, 0x6982360b51efc4dbU},
    {"nearest", 3, 0xccb4d39acda830aeU},
    {"awkward", 2, 0x6fa44e2c85d69726U},
    {"awkward", 3, 0x392f45abd4f82791U},
    {"subnormal", 2, 0xa81a279bf79deee0U},
    {"subnormal", 3, 0xf6bfcba3acac600aU},
    {"huge", 2, 0x694b818533ca5013U},
    {"huge", 3, 0x7ace4d23241b3036U},
    {"city", 2, 0x1c4bc9c6bee0feb7U},
    {"city", 3, 0xd5cf9fb9b15f216bU},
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
            const std::uint64_t hash = sight.hash();
            EXPECT_EQ(hash, golden_hash(scene.name, dimension)) << table_line(scene.name, dimension, hash);
            on_every_backend([&] {
                ASSERT_OK(sight.update(world));
                EXPECT_EQ(sight.hash(), hash) << scene.name << " in " << dimension << "D";
            });
        }
}

} // namespace
} // namespace support
