// The bits of shapes and smoke. Record a new hash only while the tests against doubles pass. This is also
// built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/shape_scenes.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/tracking.hpp>

#include <numeric>

namespace {

/// Of line of sight among solids, or of clarity among solids and smoke.
template <int D>
std::uint64_t hash_of_shape_scenes(bool smoke) {
    support::Random random(D);
    support::Hash hash;
    sl::ShapeOccluder<D> things;
    for (const support::ShapeStyle style : support::shape_styles)
        for (const int exponent : {-15, 0, 20}) {
            const sl::UpAxis up = exponent == 0 ? sl::UpAxis::y : sl::UpAxis::z;
            const auto scene =
                support::draw_shape_scene<D>({style, exponent, 40, 300, smoke, true, up}, random);
            const support::RayArrays<D> rays(scene.rays);
            EXPECT_OK(set_shapes(things, scene));
            sl::MaskBuffer clear(scene.rays.size());
            EXPECT_OK(sl::line_of_sight(rays.from.view(), rays.to.view(), things, clear));
            hash.add_words({sl::MaskView(clear).words(), sl::mask_words(clear.size())});
            if (!smoke)
                continue;
            std::vector<float> clarity(scene.rays.size());
            EXPECT_OK(sl::clarity(rays.from.view(), rays.to.view(), things, clarity));
            hash.add_floats(clarity);
        }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, Shapes) {
    EXPECT_EQ(hash_of_shape_scenes<2>(false), 0x808554f9e778f966U);
    EXPECT_EQ(hash_of_shape_scenes<3>(false), 0x4c3b34b20bd1a39bU);
}

TEST_ON_EVERY_BACKEND(Golden, Clarity) {
    EXPECT_EQ(hash_of_shape_scenes<2>(true), 0x75304fc862ce5450U);
    EXPECT_EQ(hash_of_shape_scenes<3>(true), 0xd63112b3ce59388dU);
}

/// The agents stand at the ends of a scene's rays, and its shapes move in each frame.
template <int D>
std::uint64_t hash_of_tracking_among_shapes() {
    support::Random random(D);
    auto scene = support::draw_shape_scene<D>({.shapes = 12, .rays = 400, .smoke = true}, random);
    support::VectorArrays<D> agents;
    for (std::size_t i = 0; i < scene.rays.size(); i += 20)
        agents.push_back(scene.rays[i].to);
    sl::ShapeOccluder<D> things;
    const sl::Observers<D> observers{.eye = agents.view(),
                                     .forward = support::as_vec<D>({1}),
                                     .cone = sl::Cone::from_cosine(-1, 20),
                                     .self = sl::same_index,
                                     .occluders = things};
    std::array<std::uint64_t, 20> ids;
    std::iota(ids.begin(), ids.end(), 0U);
    sl::Tracker<D> tracker;
    support::Hash hash;
    for (std::uint32_t frame = 0; frame < 12; ++frame) {
        scene.shapes[frame % scene.shapes.size()].position = scene.rays[frame].to;
        EXPECT_OK(set_shapes(things, scene));
        EXPECT_OK(tracker.update(observers, {.position = agents.view(), .radius = frame < 6 ? 0 : 0.5F},
                                 {.seconds = support::fixed_point(static_cast<std::int32_t>(frame), -2),
                                  .observer_ids = ids,
                                  .target_ids = ids}));
        sl::Contact<D> room[20];
        for (const std::uint64_t observer : ids)
            for (const sl::Contact<D>& contact : tracker.contacts_of(observer, room)) {
                hash.add(contact.target);
                hash.add_floats(std::array{contact.visibility, contact.awareness});
            }
    }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, TrackingThroughSmoke) {
    EXPECT_EQ(hash_of_tracking_among_shapes<2>(), 0xcbf193db56f3c1b6U);
    EXPECT_EQ(hash_of_tracking_among_shapes<3>(), 0xba14423eeeb807c6U);
}

} // namespace
