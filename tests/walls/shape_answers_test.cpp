// Drawn shapes and smoke against the oracle, and what must not change an answer.
#include "support/shape_checks.hpp"

namespace shape_checks {
namespace {

using support::Blocks;

/// A ray from very far away is tried against every shape.
std::size_t affordable(ShapeStyle style, std::size_t shapes) {
    return style == ShapeStyle::far_ends ? std::min<std::size_t>(shapes, 20) : shapes;
}

struct Tally {
    std::size_t rays = 0, blocked = 0, clear = 0, dimmed = 0;
};

/// On every back end, which must give the same bits.
template <int D>
void expect_as_oracle(const ShapeScene<D>& scene, Tally& tally) {
    const sl::ShapeOccluder<D> shapes = occluder_of(scene);
    const std::vector<float> found = clarities<D>(shapes, scene.rays);
    support::on_every_backend([&] {
        const sl::ShapeOccluder<D> again = occluder_of(scene);
        ASSERT_EQ(clarities<D>(again, scene.rays), found);
    });
    const support::TrueShapes<D> truth(scene);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const Blocks verdict = truth.solids_block(scene.rays[i]);
        const support::ClarityRange smoke = truth.smoke_clarity(scene.rays[i]);
        const double least = verdict == Blocks::no ? smoke.least : 0;
        const double most = verdict == Blocks::yes ? 0 : smoke.most;
        ASSERT_TRUE(found[i] >= least && found[i] <= most)
            << "ray " << i << " has " << found[i] << ", outside " << least << " to " << most;
        ++tally.rays;
        tally.blocked += most == 0 ? 1U : 0U;
        tally.clear += least == 1 ? 1U : 0U;
        tally.dimmed += least > 0 && most < 1 ? 1U : 0U;
    }
}

template <int D>
void expect_every_style_as_oracle(bool smoke) {
    for (const ShapeStyle style : support::shape_styles) {
        Tally tally;
        for (std::uint64_t seed = 0; seed < support::scaled(8, 4); ++seed) {
            SCOPED_TRACE(testing::Message() << D << "D, style " << static_cast<int>(style) << ", " << seed);
            const int exponents[] = {0, -17, 26};
            const std::size_t counts[] = {3, 9, 30, 100};
            expect_as_oracle(drawn<D>({.style = style,
                                       .exponent = exponents[seed % 3],
                                       .shapes = affordable(style, counts[seed % 4]),
                                       .rays = 200,
                                       .smoke = smoke,
                                       .up = seed % 5 == 0 ? sl::UpAxis::z : sl::UpAxis::y},
                                      seed),
                             tally);
        }
        EXPECT_GT(tally.blocked, tally.rays / 20);
        EXPECT_GT(tally.clear, tally.rays / 20);
        EXPECT_GE(tally.dimmed, smoke ? tally.rays / 100 : 0);
        EXPECT_GT(tally.blocked + tally.clear + tally.dimmed, tally.rays * 3 / 4);
    }
}

TEST(ShapeAnswers, SolidsAgreeWithTheOracle) {
    expect_every_style_as_oracle<2>(false);
    expect_every_style_as_oracle<3>(false);
}

TEST(ShapeAnswers, SmokeAgreesWithTheOracle) {
    expect_every_style_as_oracle<2>(true);
    expect_every_style_as_oracle<3>(true);
}

/// Each ray is moved sideways until it grazes the shape, and is then tried just beyond the stated accuracy.
template <int D>
void expect_stated_accuracy(ShapeStyle style) {
    Tally tally;
    for (std::uint64_t seed = 0; seed < support::scaled(40, 20); ++seed) {
        SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
        ShapeScene<D> scene = drawn<D>({.style = style, .shapes = 1, .rays = 60}, seed);
        const support::TrueShape<D> shape(scene, 0);
        Rays<D> grazing;
        for (const WallRay<D>& ray : scene.rays) {
            const auto moved = [&](double by) {
                WallRay<D> aside = ray;
                for (Corner<D>* end : {&aside.from, &aside.to})
                    (*end)[seed % D] += static_cast<float>(by);
                return aside;
            };
            if (shape.blocks(ray) != Blocks::yes)
                continue;
            for (const Blocks edge : {Blocks::yes, Blocks::too_close_to_call}) {
                double inside = 0, outside = 16;
                for (int step = 0; step < 24; ++step) {
                    const double middle = (inside + outside) / 2;
                    (shape.blocks(moved(middle)) >= edge ? inside : outside) = middle;
                }
                grazing.push_back(moved(edge == Blocks::yes ? inside : outside));
            }
        }
        scene.rays = grazing;
        expect_as_oracle(scene, tally);
    }
    EXPECT_GT(tally.blocked, 20U);
    EXPECT_GT(tally.clear, 20U);
}

TEST(ShapeAnswers, AreAsAccurateAsStated) {
    for (const ShapeStyle style : {ShapeStyle::loose, ShapeStyle::distant}) {
        expect_stated_accuracy<2>(style);
        expect_stated_accuracy<3>(style);
    }
}

TEST_ON_SHAPES(ShapeAnswers, HoldAtTheLimitsOfSizeScaleAndTurn) {
    for (const float size : {2 * sl::min_shape_size, sl::max_shape_size})
        for (const float scale : {sl::min_shape_scale, -sl::max_shape_scale})
            for (const float turn : {0x1p-126F, std::numeric_limits<float>::max()}) {
                ShapeScene<D> scene;
                scene.add_kind(ball<D>(size / 2));
                scene.add_kind(sl::Shape<D>::capsule(size / 2, size));
                scene.add_kind(sl::Shape<D>::box(vec<D>(size, size, size)));
                const double r = double{size} * std::abs(scale), most = std::numeric_limits<float>::max();
                for (std::uint32_t kind = 0; kind < 3; ++kind) {
                    scene.shapes = {{kind,
                                     {},
                                     support::on_every_axis<2 * D - 2>(turn),
                                     support::on_every_axis<D>(scale)}};
                    const sl::ShapeOccluder<D> shapes = occluder_of(scene);
                    EXPECT_EQ(clarities<D>(shapes, {{at<D>(-2 * r, r / 4), at<D>(2 * r, r / 4)},
                                                    {at<D>(-2 * r, r), at<D>(2 * r, r)},
                                                    {at<D>(-2 * r, 0), at<D>(most, 0)},
                                                    {at<D>(-2 * r, 0), at<D>(-most, 0)},
                                                    {at<D>(0, r / 4), at<D>(most, most)}}),
                              (std::vector<float>{0, 1, 0, 1, 1}))
                        << "kind " << kind << ", size " << size << ", scale " << scale << ", turn " << turn;
                }
            }
}

template <class T>
std::vector<T> shuffled(std::vector<T> values) {
    support::Random random(7);
    for (auto left = static_cast<std::uint32_t>(values.size()); left > 1; --left)
        std::swap(values[left - 1], values[random.below(left)]);
    return values;
}

TEST_ON_SHAPES(ShapeAnswers, DoNotDependOnHowRaysAreGrouped) {
    for (const ShapeStyle style : support::shape_styles) {
        ShapeScene<D> scene =
            drawn<D>({.style = style, .shapes = affordable(style, 600), .rays = 300, .smoke = true});
        scene.rays[5].to[0] = scene.rays[70].from[1] = not_a_number;
        scene.rays[9].to = scene.rays[9].from;
        const sl::ShapeOccluder<D> shapes = occluder_of(scene);
        const support::RayArrays<D> ends(scene.rays);
        const sl::VecView<D> from = ends.from.view(), to = ends.to.view();
        const auto alone = [&](const sl::VecIn<D>& eye) {
            std::vector<float> each(to.size());
            for (std::size_t i = 0; i < to.size(); ++i)
                EXPECT_OK(sl::clarity(eye[i], to[i], shapes, {&each[i], 1}));
            return each;
        };
        const std::vector<float> expected = alone(from);
        EXPECT_EQ(expected[5] + expected[70], 0);
        EXPECT_EQ(expected[9], 1);
        EXPECT_EQ(clarities<D>(shapes, shuffled(scene.rays)), shuffled(expected));
        EXPECT_EQ(clarities<D>(shapes, from[0], to), alone(from[0]));
        for (const unsigned count : {0U, 2U, 15U, 17U, 33U, 64U, 127U, 129U, 257U, 300U})
            ASSERT_EQ(clarities<D>(shapes, from.subspan(0, count), to.subspan(0, count)),
                      std::vector<float>(expected.data(), expected.data() + count));

        const std::vector<bool> blocked = support::blocked_rays<D>(shapes, scene.rays);
        for (std::size_t i = 0; i < blocked.size(); ++i)
            ASSERT_TRUE(i == 5 || i == 70 || blocked[i] == (expected[i] == 0)) << "by its test, ray " << i;
    }
}

TEST_ON_SHAPES(ShapeAnswers, DoNotDependOnTheOrderOfTheShapes) {
    for (const ShapeStyle style : support::shape_styles) {
        ShapeScene<D> scene = drawn<D>({.style = style, .shapes = affordable(style, 200), .smoke = true});
        const sl::ShapeOccluder<D> shapes = occluder_of(scene);
        scene.shapes = shuffled(scene.shapes);
        const sl::ShapeOccluder<D> others = occluder_of(scene);
        EXPECT_EQ(clarities<D>(others, scene.rays), clarities<D>(shapes, scene.rays));
    }
}

/// Bodies in a row along x, with a ray across each of some of them and one through the gap beside it.
template <int D>
void expect_row_is_found(ShapeScene<D> scene, std::size_t count) {
    std::vector<float> expected;
    for (std::size_t i = 0; i < count; ++i) {
        const auto x = static_cast<double>(i + 5);
        scene.shapes.push_back({0, at<D>(x, 0)});
        if (i % 37 != 0)
            continue;
        scene.rays.insert(scene.rays.end(),
                          {{at<D>(x, -1), at<D>(x, 1)}, {at<D>(x + 0.5, -1), at<D>(x + 0.5, 1)}});
        expected.insert(expected.end(), {0, 1});
    }
    const sl::ShapeOccluder<D> shapes = occluder_of(scene);
    EXPECT_EQ(clarities<D>(shapes, scene.rays), expected);
}

TEST_ON_SHAPES(ShapeAnswers, AFarOutlierSpoilsNoCrowd) {
    ShapeScene<D> scene;
    scene.add_kind(ball<D>(0.25F));
    for (const float far : {1e9F, -std::numeric_limits<float>::max(), std::numeric_limits<float>::max()}) {
        scene.shapes.push_back({0, support::on_every_axis<D>(far)});
        expect_row_is_found(scene, 1000);
    }
    for (int exponent = 12; exponent < 128; ++exponent)
        scene.shapes.insert(scene.shapes.end(), 5, {0, at<D>(0, std::ldexp(1.0, exponent))});
    expect_row_is_found(scene, 1000);
}

template <int D>
void expect_pile_answers() {
    const std::size_t count = support::scaled(200'000, 40'000);
    const std::vector<std::uint32_t> kind(count, 0);
    sl::ShapeOccluder<D> pile;
    ASSERT_OK(pile.set(ball<D>(1), {.kind = kind, .position = vec<D>(3, 3)}));
    EXPECT_EQ(pile.size(), count);
    EXPECT_EQ(clarities<D>(pile, {{at<D>(0, 3), at<D>(6, 3)}, {at<D>(0, 3), at<D>(3, 3)}, {{}, at<D>(6, 0)}}),
              (std::vector<float>{0, 1, 1}));
    // Each takes 2^-20 of the sight, so one that is lost or counted twice shows.
    ASSERT_OK(pile.set(ball<D>(1).with_sight_depth(0x1p21F), {.kind = kind, .position = vec<D>(3, 3)}));
    EXPECT_EQ(clarity_of<D>(pile, at<D>(0, 3), at<D>(6, 3)), 1 - static_cast<float>(count) * 0x1p-20F);
}

TEST(ShapeAnswers, APileOnOnePointBuildsAndAnswers) {
    expect_pile_answers<2>();
    expect_pile_answers<3>();
}

} // namespace
} // namespace shape_checks
