// Seeded worlds against brute force, and the same lists in the same order on every back end.
#include "check_world.hpp"
#include "support/float_mode.hpp"
#include "support/random.hpp"

#include <cmath>
#include <iterator>

namespace support {
namespace {

void check_in_both_dimensions(Recipe recipe) {
    for (const int dimension : {2, 3}) {
        recipe.dimension = dimension;
        Sight sight(dimension);
        check(sight, World(recipe));
    }
}

/// Each kind of one member alone, in a world that is plain or has every other feature.
template <class Kind>
void check_each(Kind Recipe::*member) {
    const auto observers = static_cast<std::uint32_t>(scaled(300, 70));
    const auto targets = static_cast<std::uint32_t>(scaled(1500, 250));
    const Recipe plain{.observers = observers, .targets = targets, .on_edges = true};
    const Recipe rich{.observers = observers,
                      .targets = targets,
                      .eyes = Eyes::shared,
                      .ranges = Ranges::mixed,
                      .angles = Angles::mixed,
                      .near_radii = NearRadii::usual,
                      .radii = Radii::mixed,
                      .vertical = Vertical::mixed,
                      .selves = Selves::same_index,
                      .layers = Layers::teams};
    for (Recipe recipe : {plain, rich})
        for (int kind = 0; kind < static_cast<int>(Kind::count); ++kind) {
            recipe.*member = static_cast<Kind>(kind);
            ++recipe.seed;
            check_in_both_dimensions(recipe);
        }
}

TEST(PerceptionWorlds, EachLayout) {
    check_each(&Recipe::layout);
    check_each(&Recipe::origin);
    check_each(&Recipe::strays);
    check_each(&Recipe::eyes);
}

TEST(PerceptionWorlds, EachView) {
    check_each(&Recipe::ranges);
    check_each(&Recipe::angles);
    check_each(&Recipe::near_radii);
    check_each(&Recipe::forwards);
    check_each(&Recipe::radii);
    check_each(&Recipe::vertical);
}

TEST(PerceptionWorlds, EachFilter) {
    check_each(&Recipe::selves);
    check_each(&Recipe::layers);
}

TEST(PerceptionWorlds, EveryScaleFromSubnormalToOverflowing) {
    const int step = static_cast<int>(276 / scaled(138, 12));
    for (int exponent = 127; exponent >= -149; exponent -= step) {
        const auto seed = static_cast<std::uint32_t>(exponent + 149);
        check_in_both_dimensions({.observers = 80,
                                  .targets = 300,
                                  .layout = Layout::volume,
                                  .range_exponent = exponent,
                                  .angles = Angles::mixed,
                                  .radii = seed % 3 == 0 ? Radii::mixed : Radii::none,
                                  .nearest = seed % 5 == 0 ? 3U : 0U,
                                  .on_edges = true,
                                  .seed = seed});
    }
}

// Eyes on a lattice, facing along it, put the sides of their boxes on the borders of cells.
TEST(PerceptionWorlds, TargetsOnTheEdgesOfViews) {
    for (std::uint64_t seed = 0; seed < scaled(64, 4); ++seed)
        check_in_both_dimensions({.observers = 100,
                                  .targets = 3000,
                                  .layout = seed % 2 == 0 ? Layout::lattice : Layout::volume,
                                  .neighbours = 4,
                                  .origin = seed % 7 == 6 ? Origin::far : Origin::centre,
                                  .angles = static_cast<Angles>(7 - seed / 4 % 8),
                                  .near_radii = seed % 5 == 4 ? NearRadii::usual : NearRadii::none,
                                  .forwards = seed % 4 < 2 ? Forwards::whole : Forwards::any,
                                  .radii = seed % 3 == 2 ? Radii::usual : Radii::none,
                                  .on_edges = true,
                                  .seed = seed});
}

TEST(PerceptionWorlds, EveryMixOfOneAndMany) {
    // An odd stride reaches each of the mixes once.
    for (unsigned i = 0; i < scaled(member::all + 1, 40) && !HasFailure(); ++i)
        check_in_both_dimensions({.observers = i % 3 == 0 ? 9U : 70U,
                                  .targets = i % 3 == 0 ? 21U : 170U,
                                  .ranges = Ranges::mixed,
                                  .angles = Angles::mixed,
                                  .radii = Radii::mixed,
                                  .vertical = Vertical::mixed,
                                  .selves = Selves::listed,
                                  .layers = Layers::teams,
                                  .as_one = i * 397 & member::all,
                                  .nearest = i % 7 == 0 ? 2U : 0U,
                                  .seed = i});
}

TEST(PerceptionWorlds, EveryCountFromNoneUntilAnIndexPays) {
    const auto step = static_cast<std::uint32_t>(280 / scaled(280, 12));
    for (std::uint32_t count = 0; count < 280 && !HasFailure(); count += step)
        for (const auto& [observers, targets] : {std::pair{count, count}, {count, 300U}, {100U, count}})
            check_in_both_dimensions({.observers = observers,
                                      .targets = targets,
                                      .eyes = Eyes::shared,
                                      .selves = Selves::same_index,
                                      .seed = count});
}

TEST(PerceptionWorlds, NearestAmongTiesAndFilters) {
    for (const std::uint32_t nearest : {1U, 2U, 6U, 17U, 64U, 65U, 1000U, 0xffffffffU})
        for (const Layout layout : {Layout::lattice, Layout::one_point})
            check_in_both_dimensions({.observers = static_cast<std::uint32_t>(scaled(200, 50)),
                                      .targets = static_cast<std::uint32_t>(scaled(900, 200)),
                                      .layout = layout,
                                      .neighbours = 100,
                                      .eyes = Eyes::shared,
                                      .angles = Angles::wide,
                                      .radii = nearest % 2 == 0 ? Radii::mixed : Radii::none,
                                      .selves = Selves::same_index,
                                      .layers = Layers::teams,
                                      .nearest = nearest});
}

// With few wanted and many in range the tree is walked; narrow cones and the world's edge take it far.
TEST(PerceptionWorlds, NearestWithinLongRanges) {
    std::uint64_t seed = 0;
    for (const Layout layout :
         {Layout::y_up, Layout::volume, Layout::far_crowds, Layout::lattice, Layout::dense_core})
        for (const Ranges ranges : {Ranges::unlimited, Ranges::usual, Ranges::mixed})
            for (const Radii radii : {Radii::none, Radii::mixed}) {
                ++seed;
                check_in_both_dimensions({.observers = static_cast<std::uint32_t>(scaled(300, 70)),
                                          .targets = static_cast<std::uint32_t>(scaled(2000, 700)),
                                          .layout = layout,
                                          .neighbours = ranges == Ranges::unlimited ? 16U : 600U,
                                          .eyes = seed % 3 == 0 ? Eyes::shared : Eyes::apart,
                                          .ranges = ranges,
                                          .angles = Angles::mixed,
                                          .near_radii = NearRadii::usual,
                                          .radii = radii,
                                          .layers = seed % 4 == 0 ? Layers::teams : Layers::all,
                                          .nearest = static_cast<std::uint32_t>(1 + seed % 5),
                                          .seed = seed});
            }
}

TEST(PerceptionWorlds, EachKindOfWallsAndAbsence) {
    check_each(&Recipe::walls);
    check_each(&Recipe::absent);
}

// Every observer has too many candidates for the first pass. Where most of them are wanted it stays with the
// grid, and elsewhere it takes the tree.
TEST(PerceptionWorlds, CrowdsThatNoOneGridSuits) {
    std::uint64_t seed = 0;
    for (const Layout layout : {Layout::armies, Layout::blob, Layout::one_point, Layout::roads,
                                Layout::towers, Layout::any_magnitude})
        for (const std::uint32_t nearest : {0U, 1U, 5U, 700U})
            for (const Layers layers : {Layers::all, Layers::sides, Layers::hunters, Layers::wild}) {
                if (++seed * 7 % 96 >= scaled(96, 7)) // The first seven have every layout.
                    continue;
                Random random(seed);
                const auto either = [&](auto usual, auto other) { return random.one_in(3) ? other : usual; };
                check_in_both_dimensions(
                    {.observers = 330,
                     .targets = 2000,
                     .layout = layout,
                     .range_exponent = either(4, random.one_in(2) ? -75 : 65),
                     .strays = either(Strays::none, Strays::few_awkward),
                     .eyes = either(Eyes::shared, Eyes::apart),
                     .ranges = either(Ranges::unlimited, Ranges::mixed),
                     .angles = either(Angles::mixed, Angles::full),
                     .near_radii = either(NearRadii::none, NearRadii::usual),
                     .radii = either(Radii::none, Radii::mixed),
                     .selves = Selves::same_index,
                     .layers = layers,
                     .nearest = nearest,
                     .on_edges = either(false, true),
                     .seed = seed,
                     .walls = either(Walls::none, random.one_in(2) ? Walls::many : Walls::three_lists)});
            }
}

// A tree of boxes that are halved would be as deep as a float has exponents, on each axis.
TEST(PerceptionWorlds, TargetsAtEveryPowerOfTwo) {
    for (const int dimension : {2, 3}) {
        World world({.dimension = dimension,
                     .observers = 200,
                     .targets = 3000,
                     .eyes = Eyes::shared,
                     .ranges = Ranges::unlimited,
                     .angles = Angles::mixed,
                     .nearest = 2});
        for (std::uint32_t i = 0; i < 3000; ++i)
            for (std::uint32_t c = 0; c < static_cast<std::uint32_t>(dimension); ++c)
                world.position.axes[c][i] =
                    i % 3 == c ? std::ldexp(i % 2 == 0 ? 1.0F : -1.0F, static_cast<int>(i / 6 % 276) - 149)
                               : 0.0F;
        Sight sight(dimension);
        EXPECT_GT(check(sight, world), 200U);
    }
}

TEST(PerceptionWorlds, TargetsOneNormalFloatApartWithSubnormalsFlushed) {
    if (!FlushToZero::available())
        GTEST_SKIP() << "this CPU has no flush-to-zero mode";
    World world({.dimension = 2,
                 .observers = 200,
                 .targets = 3000,
                 .ranges = Ranges::unlimited,
                 .angles = Angles::full,
                 .nearest = 1});
    for (std::uint32_t i = 0; i < 3000; ++i)
        world.position.span().set(i, {i % 2 == 0 ? 0.0F : -std::numeric_limits<float>::min(), 0, 0});
    const FlushToZero flushed;
    Sight sight(2);
    EXPECT_EQ(check(sight, world), 200U);
}

TEST(PerceptionWorlds, AllInOrderOfDistanceFromLongRows) {
    for (const Walls walls : {Walls::none, Walls::few})
        for (const std::uint32_t nearest : {3000U, 0xffffffffU})
            check_in_both_dimensions({.observers = 3,
                                      .targets = 14'000,
                                      .ranges = Ranges::unlimited,
                                      .angles = Angles::full,
                                      .nearest = nearest,
                                      .walls = walls});
}

// One object takes them all, so whatever a world leaves in the scratch memory meets a very different one.
TEST(PerceptionWorlds, RandomWorldsThroughOneObject) {
    Sight flat(2), solid(3);
    const std::size_t worlds = scaled(250, 20);
    std::size_t with_pairs = 0;
    for (std::uint64_t seed = 0; seed < worlds && !HasFailure(); ++seed) {
        const World world(random_recipe(seed));
        with_pairs += check(world.recipe.dimension == 2 ? flat : solid, world) != 0 ? 1U : 0U;
    }
    EXPECT_GT(with_pairs, worlds / 2);
}

// The tree keeps only the first few of a pile. Its last may be the only one that an observer can see.
TEST(PerceptionWorlds, TheNearestOfAPileOnOnePoint) {
    const Recipe pile{.observers = 900,
                      .targets = 900,
                      .layout = Layout::one_point,
                      .eyes = Eyes::shared,
                      .selves = Selves::same_index};
    for (const std::uint32_t nearest : {1U, 3U}) {
        Recipe recipe = pile;
        recipe.nearest = nearest;
        check_in_both_dimensions(recipe);
        recipe.layers = Layers::wild;
        check_in_both_dimensions(recipe);

        recipe.layers = Layers::all;
        recipe.eyes = Eyes::apart;
        recipe.angles = Angles::full;
        const auto from_afar = [&](float beyond_range) {
            World world(recipe);
            for (std::size_t c = 0; c < 3; ++c)
                std::ranges::fill(world.eye.axes[c],
                                  world.position.axes[c][0] +
                                      (c == 0 ? world.cone.axes[1][0] + beyond_range : 0.0F));
            return world;
        };
        Sight sight(3);
        recipe.walls = Walls::many;
        EXPECT_EQ(check(sight, from_afar(-1)), nearest * recipe.observers);

        recipe.walls = Walls::none;
        recipe.radii = Radii::usual;
        recipe.as_many = member::radius;
        World world = from_afar(4);
        std::ranges::fill(world.radius, 3.0F);
        world.radius.back() = 5.0F;
        EXPECT_EQ(check(sight, world), recipe.observers - 1);
    }
}

// The screen takes these up to a range of its own, and must leave what is further to the exact test.
TEST(PerceptionWorlds, AllRoundAtAnyRangeInWorldsOfAnySize) {
    for (const int exponent : {4, 27, 31, 70})
        for (const std::uint32_t nearest : {0U, 1U})
            check_in_both_dimensions({.observers = 70,
                                      .targets = 500,
                                      .range_exponent = exponent,
                                      .strays = Strays::few_awkward,
                                      .ranges = Ranges::unlimited,
                                      .angles = Angles::full,
                                      .layers = Layers::teams,
                                      .nearest = nearest});
}

// The targets stand on a circle round the eye, so floats and doubles disagree about which is nearest.
TEST(PerceptionWorlds, TheOneNearestIsChosenByExactDistance) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        World world({.observers = 1,
                     .targets = 200,
                     .ranges = Ranges::unlimited,
                     .angles = Angles::full,
                     .nearest = 1,
                     .seed = seed});
        Random random(seed);
        for (std::size_t i = 0; i < 200; ++i) {
            const double angle = random.below(1U << 20) * 0x1p-17;
            const double offset[] = {1000 * std::cos(angle), 0, 1000 * std::sin(angle)};
            for (std::size_t c = 0; c < 3; ++c)
                world.position.axes[c][i] = static_cast<float>(world.eye.axes[c][0] + offset[c]);
        }
        Sight sight(3);
        EXPECT_EQ(check(sight, world), 1U);
    }
}

} // namespace
} // namespace support
