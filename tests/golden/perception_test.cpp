// Perception's pairs. The orders that hold in every release, by rising index or nearest first, have one table
// of hashes. The default order has another: a release may change that one, but no platform may differ from
// it.
#include "support/body_level.hpp"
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

/// One for each way in which the search makes a row.
constexpr Scene ordered_scenes[] = {
    {"grid", {.observers = 9'000, .targets = 9'000, .eyes = Eyes::shared, .selves = Selves::same_index}},
    {"wrapped grid", {.targets = 3'000, .layout = Layout::diagonal, .ranges = Ranges::few_long}},
    {"two grids", {.targets = 3'000, .radii = Radii::few_giants}},
    {"long rows", {.observers = 40, .targets = 8'000, .ranges = Ranges::unlimited, .angles = Angles::wide}},
    {"tree", {.observers = 1'000, .targets = 4'000, .ranges = Ranges::unlimited, .layers = Layers::hunters}},
    {"grid with walls", {.observers = 1'000, .targets = 1'000, .walls = Walls::few}},
    {"tree with walls",
     {.observers = 1'000,
      .targets = 4'000,
      .ranges = Ranges::unlimited,
      .layers = Layers::hunters,
      .walls = Walls::few}},
    {"one target", {.targets = 1, .ranges = Ranges::unlimited}},
    {"four targets",
     {.targets = 4, .ranges = Ranges::unlimited, .angles = Angles::wide, .walls = Walls::few}},
};

// clang-format off
constexpr Golden default_order_goldens[] = {
    {"grid", 2, 0x8d95671bf0c2dabfU},
    {"grid", 3, 0xc0d7af9ea3a2c038U},
    {"wrapped grid", 2, 0xd8c71c6a8baeb2f9U},
    {"wrapped grid", 3, 0x35b2d8fd3aef2f25U},
    {"two grids", 2, 0xe9f4f74ab1d92273U},
    {"two grids", 3, 0x303e4b914196116bU},
    {"long rows", 2, 0xd68c7761322a6fcbU},
    {"long rows", 3, 0x7fa8cbb3b136d32eU},
    {"tree", 2, 0x59fc207cc40bab16U},
    {"tree", 3, 0x097c9a8d1c2a854cU},
    {"grid with walls", 2, 0xfc475cbafd023653U},
    {"grid with walls", 3, 0x7b8e7d34a331f35dU},
    {"tree with walls", 2, 0x478200b0cfea1a65U},
    {"tree with walls", 3, 0xfc511fceb7151afeU},
    {"one target", 2, 0xea6bfc7eee2a90edU},
    {"one target", 3, 0xf082a805f2422b0eU},
    {"four targets", 2, 0xaeb95163011c6ff5U},
    {"four targets", 3, 0xbc5065d13afc525dU},
};
// clang-format on

std::string table_line(const char* scene, int dimension, std::uint64_t hash) {
    char line[80];
    std::snprintf(line, sizeof line, "{\"%s\", %d, 0x%016" PRIx64 "U},", scene, dimension, hash);
    return line;
}

std::uint64_t golden_hash(std::span<const Golden> table, std::string_view scene, int dimension) {
    for (const Golden& golden : table)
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

/// Calls `check(name, world, sight)` for each in 2D and 3D, with a result from three threads.
template <class Check>
void on_each_scene(std::span<const Scene> list, Check check) {
    for (const Scene& scene : list)
        for (const int dimension : {2, 3}) {
            SCOPED_TRACE(testing::Message() << scene.name << " in " << dimension << "D");
            Recipe recipe = scene.recipe;
            recipe.dimension = dimension;
            const World world(recipe);
            Sight sight(dimension);
            Scheduler scheduler(Order::shuffled, 3);
            ASSERT_OK(sight.update(world, {.executor = scheduler.executor()}));
            // So that no wrong result can become a golden one.
            ASSERT_EQ(fault_in(sight, world, 30), "");
            ASSERT_GT(sight.pair_count(), 0U);
            check(scene.name, world, sight);
        }
}

TEST(Golden, Perception) {
    on_each_scene(scenes, [](const char* name, const World& world, Sight& sight) {
        const int dimension = world.recipe.dimension;
        const std::uint64_t as_found = sight.hash();
        const std::uint64_t hash = hash_in_lasting_order(sight, world.recipe);
        EXPECT_EQ(hash, golden_hash(goldens, name, dimension)) << table_line(name, dimension, hash);
        on_every_backend([&] {
            ASSERT_OK(sight.update(world));
            EXPECT_EQ(sight.hash(), as_found);
            ASSERT_OK(sight.update(world, {.sorted = true}));
            EXPECT_EQ(sight.hash(), hash);
        });
    });
}

TEST(Golden, PerceptionInItsDefaultOrder) {
    on_each_scene(ordered_scenes, [](const char* name, const World& world, Sight& sight) {
        const int dimension = world.recipe.dimension;
        const std::uint64_t golden = golden_hash(default_order_goldens, name, dimension);
        EXPECT_EQ(sight.hash(), golden) << table_line(name, dimension, sight.hash());
        on_every_backend([&] {
            ASSERT_OK(sight.update(world));
            EXPECT_EQ(sight.hash(), golden);
        });
    });
}

struct BodyScene {
    const char* name;
    BodyRecipe recipe;
};

constexpr BodyScene body_scenes[] = {
    {"tiles", {BodyWalls::tiles, 200, 200}},
    {"sheets", {BodyWalls::sheets, 200, 200}},
    {"terrain with z up",
     {.walls = BodyWalls::terrain, .observers = 200, .targets = 200, .z_up = true, .seed = 2}},
    {"lattice", {.observers = 200, .targets = 200, .on_lattice = true}},
    {"few targets", {.observers = 1000, .targets = 9}},
};

// clang-format off
constexpr Golden body_goldens[] = {
    {"tiles", 2, 0xed3775645322008eU},
    {"tiles", 3, 0x8da10156e3a8067bU},
    {"sheets", 2, 0x1000211d616118ccU},
    {"sheets", 3, 0xc6c81a3161252397U},
    {"terrain with z up", 2, 0xd7fce22cf3990f98U},
    {"terrain with z up", 3, 0xc78b7c9053f629c3U},
    {"lattice", 2, 0x44cc880ece2e098fU},
    {"lattice", 3, 0xa5192f9506a255deU},
    {"few targets", 2, 0x34321801f843ad08U},
    {"few targets", 3, 0x336b8807f5dd2e8aU},
};
// clang-format on

template <int D>
void check_body_scene(const BodyScene& scene) {
    const BodyLevel<D> level(scene.recipe);
    sl::Perception<D> sight;
    ASSERT_OK(sight.update(level.observers(), level.targets(), {.sorted = true}));
    Hash hash;
    for (std::size_t i = 0; i < sight.observer_count(); ++i)
        hash.add_indices(sight.targets_of(i));
    EXPECT_EQ(hash.value(), golden_hash(body_goldens, scene.name, D))
        << table_line(scene.name, D, hash.value());
}

TEST_ON_EVERY_BACKEND(Golden, PerceptionOfRadiiBehindWalls) {
    for (const BodyScene& scene : body_scenes) {
        check_body_scene<2>(scene);
        check_body_scene<3>(scene);
    }
}

} // namespace
} // namespace support
