// `nearest_target` picks the target that `Query::nearest` picks.
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>
#include <vector>

namespace support {
namespace {

TEST_ON_EVERY_BACKEND(NearestTarget, TellsApartDistancesThatAreOneFloat) {
    const float x[] = {1000, 1000, 1000}, y[] = {0.1F, 0.01F, -0.01F};
    const sl::Targets2 targets{.position = sl::Vec2View(x, y, 3)};
    sl::Perception2 sight;
    ASSERT_OK(sight.update({.eye = {0, 0}, .cone = sl::Cone::from_fov_degrees(360)}, targets));
    std::uint32_t index = 0;
    float distance = 0;
    ASSERT_OK(sl::nearest_target(sight, {0, 0}, targets, {&index, 1}, {&distance, 1}));
    EXPECT_EQ(index, 1U);
    EXPECT_EQ(distance, 1000.0F);
}

/// Targets on a ring or a sphere, and eyes a few roundings from its centre.
template <int D>
void expect_the_searchs_choice(std::size_t observer_count, std::size_t target_count, int exponent) {
    Random random(observer_count + target_count);
    const auto around_centre = [&](double radius) {
        double v[3] = {};
        for (int c = 0; c < D; ++c)
            v[c] = random.between(-1000, 1000) + 0.5;
        const double scale =
            std::ldexp(radius, exponent) / std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
        sl::Vec<D> point{static_cast<float>(v[0] * scale), static_cast<float>(v[1] * scale)};
        if constexpr (D == 3)
            point.z = static_cast<float>(v[2] * scale);
        return point;
    };
    sl::VecBuffer<D> eye, position;
    std::vector<std::uint32_t> sees, layers;
    for (std::size_t i = 0; i < observer_count; ++i) {
        eye.push_back(around_centre(3e-7));
        sees.push_back(1 + random.below(3));
    }
    for (std::size_t j = 0; j < target_count; ++j) {
        position.push_back(j % 5 == 4 ? position[j / 2] : around_centre(1.9));
        layers.push_back(1U << j % 2);
    }
    const sl::Targets<D> targets{.position = position, .layers = layers};
    const sl::Cone cone = sl::Cone::from_fov_degrees(360);
    sl::Perception<D> all, nearest;
    ASSERT_OK(all.update({.eye = eye, .cone = cone}, targets));
    ASSERT_OK(nearest.update({.eye = eye, .cone = cone, .sees_layers = sees}, targets, {.nearest = 1}));
    std::vector<std::uint32_t> index(observer_count);
    std::vector<float> distance(observer_count);
    ASSERT_OK(sl::nearest_target(all, eye, targets, index, distance, {.sees_layers = sees}));
    for (std::size_t i = 0; i < observer_count; ++i) {
        ASSERT_EQ(nearest.targets_of(i).size(), 1U);
        ASSERT_EQ(index[i], nearest.targets_of(i)[0]) << "observer " << i << " of " << observer_count << ", "
                                                      << target_count << " targets at 2^" << exponent;
        float right = 0;
        ASSERT_OK(sl::distance(eye[i], position[index[i]], {&right, 1}));
        ASSERT_EQ(distance[i], right);
    }
}

TEST_ON_EVERY_BACKEND(NearestTarget, AgreesWithTheSearchOnARing) {
    for (const std::size_t observers : {1U, 37U})
        for (const std::size_t targets : {2U, 9U, 300U})
            for (const int exponent : {-135, -70, 0, 100}) {
                expect_the_searchs_choice<2>(observers, targets, exponent);
                expect_the_searchs_choice<3>(observers, targets, exponent);
            }
}

} // namespace
} // namespace support
