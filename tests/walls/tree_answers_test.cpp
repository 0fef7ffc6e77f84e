// What segments and triangles block: known cases, and degenerate levels against big integers.
#include "support/float_mode.hpp"
#include "walls/tree_checks.hpp"

#include <cmath>

namespace tree_checks {
namespace {

/// Holds the oracle to the known answer too.
template <int D>
void expect_known(const std::vector<Wall<D>>& walls, const WallRay<D>& ray, bool blocked) {
    EXPECT_EQ(expect_exact<D>({walls, {ray}}), blocked ? 1U : 0U);
}

Wall<2> segment(support::Corner<2> a, support::Corner<2> b) { return {a, b}; }
Wall<3> triangle(support::Corner<3> a, support::Corner<3> b, support::Corner<3> c) { return {a, b, c}; }

void add_unit_box(std::vector<Wall<3>>& walls, float bottom) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        for (const float side : {0.0F, 1.0F}) {
            const auto corner = [&](float u, float v) {
                support::Corner<3> point{};
                point[axis] = side;
                point[(axis + 1) % 3] = u;
                point[(axis + 2) % 3] = v;
                point[1] += bottom;
                return point;
            };
            walls.push_back({corner(0, 0), corner(1, 0), corner(1, 1)});
            walls.push_back({corner(0, 0), corner(1, 1), corner(0, 1)});
        }
}

TEST(TreeCases, ASharedCornerDoesNotLeak) {
    expect_known<2>({segment({1.1F, 0.1F}, {1, 0}), segment({1, 0}, {1.1F, -0.1F})}, {{0, 0}, {3, 0}}, true);
}

TEST(TreeCases, AWallAlongTheRayBlocksNothing) {
    expect_known<2>({segment({1, 0}, {2, 0})}, {{0, 0}, {3, 0}}, false);
    expect_known<3>({triangle({1, -1, 0}, {1, 1, 0}, {2, 0, 0})}, {{0, 0, 0}, {3, 0, 0}}, false);
}

TEST(TreeCases, ACameraOnAWallSeesAndOneAStepBehindItDoesNot) {
    expect_known<2>({segment({1, -1}, {1, 1})}, {{1, 0}, {3, 0}}, false);
    expect_known<2>({segment({1, -1}, {1, 1})}, {{std::nextafter(1.0F, 0.0F), 0}, {3, 0}}, true);
}

TEST(TreeCases, TheSeamOfTwoBoxesDoesNotLeak) {
    std::vector<Wall<3>> walls;
    add_unit_box(walls, 0);
    add_unit_box(walls, 1);
    expect_known<3>(walls, {{-1, 1, 0.5F}, {2, 1, 0.5F}}, true);
    expect_known<3>(walls, {{0.25F, 0.25F, 0.25F}, {0.75F, 0.75F, 0.75F}}, false);
}

TEST(TreeCases, TheDiagonalOfASquareDoesNotLeak) {
    for (const float moved : {0.0F, 1e6F}) {
        const auto at = [&](float x, float y, float z) {
            return support::Corner<3>{x + moved, y + moved, z + moved};
        };
        expect_known<3>({triangle(at(-5, -5, 0), at(5, -5, 0), at(5, 5, 0)),
                         triangle(at(-5, -5, 0), at(5, 5, 0), at(-5, 5, 0))},
                        {at(0, 0, 10), at(6.75F, 6.75F, -10)}, true);
    }
}

TEST(TreeCases, ATinyTriangleBlocks) {
    expect_known<3>({triangle({0, 0, 0}, {2e-4F, 0, 0}, {0, 2e-4F, 0})},
                    {{5e-5F, 5e-5F, 1}, {5e-5F, 5e-5F, -1}}, true);
}

TEST(TreeCases, PointsAndLinesBlockNothing) {
    expect_known<2>({segment({1, 1}, {1, 1})}, {{0, 0}, {2, 2}}, false);
    const std::vector walls{triangle({1, 1, 1}, {1, 1, 1}, {1, 1, 1}),
                            triangle({0, 1, 1}, {1, 1, 1}, {2, 1, 1}),
                            triangle({1, 0, 1}, {1, 2, 1}, {1, 2, 1})};
    expect_known<3>(walls, {{0, 0, 0}, {2, 2, 2}}, false);
    expect_known<3>(walls, {{1, 1, 0}, {1, 1, 2}}, false);
}

TEST(TreeCases, TheEndsOfTheFloatsWork) {
    for (const float x : {std::numeric_limits<float>::max(), std::numeric_limits<float>::denorm_min()}) {
        expect_known<2>({segment({-x, x}, {x, -x})}, {{-x, -x}, {x, x}}, true);
        expect_known<2>({segment({x, x}, {x, -x})}, {{-x, -x}, {x, x}}, false);
        expect_known<3>({triangle({x, 0, 0}, {0, x, 0}, {0, 0, x})}, {{-x, -x, -x}, {x, x, x}}, true);
    }
}

/// The normal overflows a float, though its products with the ray would not.
TEST(TreeAnswers, AreExactForTinyRaysAtHugeTriangles) {
    support::Random random(6);
    const auto point = [&](int exponent) {
        return support::Corner<3>{random.symmetric(exponent), random.symmetric(exponent),
                                  random.symmetric(exponent)};
    };
    std::size_t blocked = 0;
    for (int round = 0; round < 20; ++round) {
        WallScene<3> scene{{{point(-30), point(65), point(65)}}, {}};
        for (int i = 0; i < 100; ++i)
            scene.rays.push_back({point(-28), point(-28)});
        blocked += expect_exact(scene);
    }
    EXPECT_GT(blocked, 50U);
}

/// Each answer must be common, or a sweep would show little.
template <int D>
void sweep(WallStyle style, std::size_t most_walls, std::size_t rounds,
           std::initializer_list<int> exponents) {
    support::Random random(most_walls);
    std::size_t blocked = 0;
    std::size_t rays = 0;
    for (std::size_t round = 0; round < rounds; ++round)
        for (const int exponent : exponents) {
            SCOPED_TRACE(testing::Message() << "style " << static_cast<int>(style) << ", round " << round
                                            << ", exponent " << exponent);
            const std::size_t walls = 1 + random.below(static_cast<std::uint32_t>(most_walls));
            auto scene = support::draw_wall_scene<D>({style, exponent, walls, 1 + random.below(300)}, random);
            scene.up = round % 2 == 0 ? sl::UpAxis::y : sl::UpAxis::z;
            blocked += expect_exact(scene);
            rays += scene.rays.size();
            if (testing::Test::HasFailure())
                return;
        }
    EXPECT_GT(blocked, rays / 50);
    EXPECT_LT(blocked, rays - rays / 50);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactAtEveryScale) {
    for (const WallStyle style : support::wall_styles)
        sweep<D>(style, style == WallStyle::wild ? 12 : 300, support::scaled(2),
                 {-125, -100, -75, -55, -45, -30, -20, 0, 18, 36, 42, 62, 80, 99});
}

/// With so few walls no other hides a wrong answer, and each wall's corners are its box's.
TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactWhereRoundingDecides) {
    for (const WallStyle style : {WallStyle::lattice, WallStyle::far_lattice, WallStyle::grazing})
        sweep<D>(style, 2, support::scaled(style == WallStyle::grazing ? 300 : 60), {-20, 0});
}

/// At these scales the determinants are a few subnormal steps.
TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactWhereProductsUnderflow) {
    constexpr int exponent = -145 / D - 24;
    sweep<D>(WallStyle::grazing, 2, support::scaled(40, 8), {exponent, exponent + 2});
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactInADeepTree) {
    support::Random random(1);
    for (const WallStyle style : {WallStyle::lattice, WallStyle::grazing})
        EXPECT_GT(expect_exact(
                      support::draw_wall_scene<D>({style, -3, support::scaled(20'000, 3000), 600}, random)),
                  60U);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactAmongSubnormals) {
    support::Random random(2);
    for (const int exponent : {-149, -140, -130}) {
        auto scene = support::draw_wall_scene<D>({WallStyle::lattice, 0, 60, 300}, random);
        const auto shrink = [&](support::Corner<D>& corner) {
            for (float& value : corner)
                value = std::ldexp(value, exponent);
        };
        for (Wall<D>& wall : scene.walls)
            std::for_each(wall.begin(), wall.end(), shrink);
        for (WallRay<D>& ray : scene.rays) {
            shrink(ray.from);
            shrink(ray.to);
        }
        EXPECT_GT(expect_exact(scene), 30U);
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactUnderFlushToZero) {
    if (!support::FlushToZero::available())
        GTEST_SKIP();
    const support::FlushToZero mode;
    for (const WallStyle style : support::wall_styles)
        sweep<D>(style, 12, support::scaled(4), {-125, -100, -70, -50, 0, 99});
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeAnswers, AreExactFromAnyDistance) {
    support::Random random(3);
    auto scene = support::draw_wall_scene<D>({WallStyle::lattice, 0, 40, support::scaled(1000, 200)}, random);
    for (WallRay<D>& ray : scene.rays) {
        const int exponent = random.between(4, 127);
        const std::size_t axis = random.below(D);
        for (std::size_t c = 0; c < D; ++c)
            if (c == axis || random.one_in(3))
                ray.from[c] = random.any_magnitude(exponent, exponent);
        if (random.one_in(3))
            ray.to[axis] = -ray.from[axis];
    }
    EXPECT_GT(expect_exact(scene), scene.rays.size() / 20);
}

} // namespace
} // namespace tree_checks
