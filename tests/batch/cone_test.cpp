// Making and storing cones, and the edges that must come out exactly.
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/vision.hpp>

#include <cmath>
#include <numbers>

namespace {

using sl::Cone;
using sl::Status;

constexpr float pi = std::numbers::pi_v<float>;

bool sees(Cone cone, sl::Vec2 target) {
    sl::MaskBuffer mask(1);
    EXPECT_OK(sl::in_cone({0, 0}, {1, 0}, cone, target, mask));
    return mask[0];
}

std::vector<Cone> invalid_cones() {
    std::vector<Cone> cones = {Cone::from_fov_degrees(std::nextafter(360.0F, 400.0F)),
                               Cone::from_fov_radians(6.2832F), Cone::from_cosine(std::nextafter(1.0F, 2.0F)),
                               Cone::from_cosine(std::nextafter(-1.0F, -2.0F))};
    for (const float bad : {not_a_number, -sl::unlimited, sl::unlimited})
        cones.insert(cones.end(),
                     {Cone::from_fov_degrees(bad), Cone::from_fov_radians(bad), Cone::from_cosine(bad)});
    for (const float bad : {not_a_number, -sl::unlimited, -1.0F, -1e-45F})
        cones.insert(cones.end(), {Cone::from_fov_degrees(bad), Cone::from_fov_radians(bad),
                                   Cone::from_fov_degrees(90, bad), Cone::from_fov_degrees(360, bad),
                                   Cone::from_fov_radians(1, bad), Cone::from_cosine(0.5F, bad),
                                   Cone::from_fov_degrees(90).with_near_radius(bad),
                                   Cone::from_fov_degrees(360).with_near_radius(bad),
                                   Cone::from_fov_degrees(bad).with_near_radius(1),
                                   Cone::from_fov_degrees(90, bad).with_near_radius(1)});
    return cones;
}

TEST(Cone, ReportsWhatItWasMadeFrom) {
    const Cone cone = Cone::from_fov_degrees(120, 20).with_near_radius(2);
    EXPECT_TRUE(cone.valid());
    EXPECT_EQ(cone.min_cosine(), 0.5F);
    EXPECT_EQ(cone.range(), 20.0F);
    EXPECT_EQ(cone.near_radius(), 2.0F);
    EXPECT_EQ(Cone::from_fov_degrees(90).range(), sl::unlimited);
    EXPECT_EQ(Cone::from_fov_degrees(90).near_radius(), 0.0F);
    EXPECT_EQ(Cone::from_fov_degrees(0).min_cosine(), 1.0F);
    EXPECT_EQ(Cone::from_fov_degrees(360, 5).min_cosine(), -1.0F);
    EXPECT_EQ(Cone::from_fov_degrees(360, 5).range(), 5.0F);
    EXPECT_EQ(Cone::from_fov_degrees(360, 5).with_near_radius(1).near_radius(), 1.0F);
    EXPECT_EQ(Cone::from_fov_radians(pi).min_cosine(), 0.0F);
    EXPECT_EQ(Cone::from_fov_radians(2 * pi).min_cosine(), -1.0F);
}

TEST(Cone, EveryWayToMakeOneAgreesOnTheCosine) {
    support::Random random(1);
    for (std::size_t round = 0; round < support::scaled(5000); ++round) {
        const float share = random.positive(0), degrees = share * 360, radians = share * 2 * pi,
                    cosine = 2 * share - 1;
        ASSERT_NEAR(Cone::from_fov_degrees(degrees).min_cosine(),
                    std::cos(degrees / 360.0 * std::numbers::pi), 1e-6);
        ASSERT_NEAR(Cone::from_fov_radians(radians).min_cosine(), std::cos(radians / 2.0), 1e-6);
        ASSERT_NEAR(Cone::from_cosine(cosine).min_cosine(), cosine, 1e-6);
    }
}

TEST_ON_EVERY_BACKEND(Cone, TheDefaultIsValidAndSeesNothing) {
    EXPECT_TRUE(Cone().valid());
    EXPECT_FALSE(sees(Cone(), {0, 0}));
    EXPECT_FALSE(sees(Cone(), {1, 0}));

    const sl::ConeBuffer fresh(70);
    sl::MaskBuffer mask(70);
    for (const sl::ConeIn& cones : {sl::ConeIn(fresh), sl::ConeIn(Cone())}) {
        ASSERT_OK(sl::in_cone({0, 0, 0}, {1, 0, 0}, cones, {0, 0, 0}, mask));
        EXPECT_FALSE(mask.any());
        ASSERT_OK(sl::in_cone({0, 0, 0}, {1, 0, 0}, cones, {1, 0, 0}, mask, {.target_radius = 5.0F}));
        EXPECT_FALSE(mask.any());
    }
}

TEST_ON_EVERY_BACKEND(Cone, SeesByThresholdOrRadians) {
    EXPECT_TRUE(sees(Cone::from_cosine(0.8F), {10, 7}));
    EXPECT_FALSE(sees(Cone::from_cosine(0.8F), {10, 8}));
    EXPECT_TRUE(sees(Cone::from_cosine(-0.5F), {10, 8}));
    EXPECT_TRUE(sees(Cone::from_cosine(-0.5F), {-1, 2}));
    EXPECT_FALSE(sees(Cone::from_cosine(-0.5F), {-2, 1}));
    EXPECT_TRUE(sees(Cone::from_cosine(-1), {-5, 0}));
    EXPECT_FALSE(sees(Cone::from_cosine(1), {5, 0}));
    EXPECT_FALSE(sees(Cone::from_cosine(0), {0, 1}));
    EXPECT_FALSE(sees(Cone::from_fov_radians(pi), {0, 1}));
    EXPECT_TRUE(sees(Cone::from_fov_radians(pi), {1e-5F, 1}));
    EXPECT_FALSE(sees(Cone::from_fov_radians(pi / 2), {1, 1}));
    EXPECT_TRUE(sees(Cone::from_fov_radians(2 * pi), {-5, 0}));
}

TEST_ON_EVERY_BACKEND(Cone, AnInvalidOneIsRefusedAndNothingIsWritten) {
    int index = 0;
    for (const Cone cone : invalid_cones()) {
        SCOPED_TRACE(index++);
        EXPECT_FALSE(cone.valid());
        std::uint64_t word = 0xabcd;
        const sl::MaskSpan mask(&word, 5);
        const sl::Vec2 flat{1, 0};
        const sl::Vec3 solid{1, 0, 0};
        EXPECT_EQ(sl::in_cone(flat, flat, cone, flat, mask), Status::invalid_argument);
        EXPECT_EQ(sl::in_cone(solid, solid, cone, solid, mask), Status::invalid_argument);
        EXPECT_EQ(sl::in_cone(flat, flat, cone, flat, mask, {.target_radius = 1.0F}),
                  Status::invalid_argument);
        EXPECT_EQ(sl::in_cone(solid, solid, cone, solid, mask, {.target_radius = 1.0F}),
                  Status::invalid_argument);
        EXPECT_EQ(word, 0xabcdU);

        sl::ConeBuffer cones;
        ASSERT_OK(cones.push_back(Cone::from_fov_degrees(90, 7)));
        EXPECT_EQ(cones.set(0, cone), Status::invalid_argument);
        EXPECT_EQ(cones.push_back(cone), Status::invalid_argument);
        ASSERT_EQ(cones.size(), 1U);
        EXPECT_EQ(cones[0].range(), 7.0F);
    }
}

TEST(Cone, ASpanWritesTheEnginesArraysWithinItsSize) {
    float arrays[3][4] = {};
    const sl::ConeSpan cones(sl::Vec3Span(arrays[0], arrays[1], arrays[2], 3));
    const Cone cone = Cone::from_fov_degrees(120, 9).with_near_radius(2);
    ASSERT_OK(cones.subspan(1, 2).set(1, cone));
    EXPECT_EQ(cones[2].min_cosine(), 0.5F);
    EXPECT_EQ(cones[2].range(), 9.0F);
    EXPECT_EQ(cones[2].near_radius(), 2.0F);
    EXPECT_EQ(cones.set(3, cone), Status::invalid_argument);
    EXPECT_EQ(cones.subspan(2, 2).set(1, cone), Status::invalid_argument);
    for (const auto& array : arrays)
        EXPECT_EQ(array[3], 0.0F);
}

struct Whole {
    int x, y, z;

    [[nodiscard]] int dot(Whole other) const { return x * other.x + y * other.y + z * other.z; }
    [[nodiscard]] sl::Vec3 floats() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }
};

/// Every whole-number vector with components up to `reach`.
std::vector<Whole> lattice(int reach, int reach_z) {
    std::vector<Whole> points;
    for (int x = -reach; x <= reach; ++x)
        for (int y = -reach; y <= reach; ++y)
            for (int z = -reach_z; z <= reach_z; ++z)
                points.push_back({x, y, z});
    return points;
}

void expect_exact_edges(bool flat) {
    // Four times cos * |cos| of half the angle, which is whole for these.
    static constexpr std::pair<float, int> angles[] = {{60, 3},   {90, 2},   {120, 1}, {180, 0},
                                                       {240, -1}, {270, -2}, {300, -3}};
    const Whole eye{3, -2, flat ? 0 : 1};
    const std::vector<Whole> offsets = flat ? lattice(12, 0) : lattice(5, 5);
    const std::vector<Whole> forwards = flat ? lattice(5, 0) : lattice(2, 2);
    sl::Vec3Buffer targets;
    for (const Whole d : offsets)
        targets.push_back(Whole{eye.x + d.x, eye.y + d.y, eye.z + d.z}.floats());
    const sl::Vec2View flat_targets(targets.x().data(), targets.y().data(), targets.size());
    const sl::Vec3 from = eye.floats();
    const int range = flat ? 13 : 7, near = flat ? 5 : 3;
    sl::MaskBuffer mask(targets.size());

    const auto first_wrong = [&](const auto& expected) {
        for (std::size_t i = 0; i < offsets.size(); ++i)
            if (mask[i] != expected(offsets[i]))
                return static_cast<int>(i);
        return -1;
    };
    ASSERT_OK(flat ? sl::in_range({from.x, from.y}, flat_targets, static_cast<float>(range), mask)
                   : sl::in_range(from, targets, static_cast<float>(range), mask));
    ASSERT_EQ(first_wrong([&](Whole d) { return d.dot(d) <= range * range; }), -1);

    const std::size_t stride = std::max<std::size_t>(1, 100 / support::scaled(100, 5));
    for (std::size_t index = 0; index < forwards.size(); index += stride) {
        const Whole f = forwards[index];
        const sl::Vec3 forward = f.floats();
        SCOPED_TRACE(testing::Message() << "forward " << f.x << ' ' << f.y << ' ' << f.z);
        ASSERT_OK(flat ? sl::in_front({from.x, from.y}, {forward.x, forward.y}, flat_targets, mask)
                       : sl::in_front(from, forward, targets, mask));
        ASSERT_EQ(first_wrong([&](Whole d) { return f.dot(d) > 0; }), -1);

        for (const auto& angle : angles) {
            const Cone cone = Cone::from_fov_degrees(angle.first, static_cast<float>(range))
                                  .with_near_radius(static_cast<float>(near));
            ASSERT_OK(flat ? sl::in_cone({from.x, from.y}, {forward.x, forward.y}, cone, flat_targets, mask)
                           : sl::in_cone(from, forward, cone, targets, mask));
            const auto seen = [&](Whole d) {
                const bool faced = 4 * f.dot(d) * std::abs(f.dot(d)) > angle.second * f.dot(f) * d.dot(d);
                return d.dot(d) <= range * range && (d.dot(d) <= near * near || faced);
            };
            ASSERT_EQ(first_wrong(seen), -1) << angle.first << " degrees";
        }
    }
}

TEST_ON_EVERY_BACKEND(Cone, EdgesBetweenSmallWholeNumberVectorsAreExact) {
    expect_exact_edges(true);
    expect_exact_edges(false);
}

} // namespace
