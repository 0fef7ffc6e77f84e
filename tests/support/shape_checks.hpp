// What the tests of shapes and smoke share.
#pragma once

#include "support/harness.hpp"
#include "support/shape_oracle.hpp"

#include <sightlane/sightlane.hpp>

namespace shape_checks {

using support::Corner;
using support::Placed;
using support::ShapeScene;
using support::ShapeStyle;
using support::WallRay;

template <int D>
using Rays = std::vector<WallRay<D>>;

/// In 2D, z is dropped.
template <int D>
Corner<D> at(double x, double y, double z = 0) {
    const double all[] = {x, y, z};
    Corner<D> point;
    for (std::size_t c = 0; c < D; ++c)
        point[c] = static_cast<float>(all[c]);
    return point;
}

template <int D>
sl::Vec<D> vec(double x, double y, double z = 0) {
    return support::as_vec<D>(at<D>(x, y, z));
}

template <int D>
sl::Shape<D> ball(float radius) {
    return {.radius = radius};
}

/// Adds a shape with a kind of its own.
template <int D, class Kind = sl::Shape<D>>
void add(ShapeScene<D>& scene, const Kind& kind, Corner<D> position,
         support::Turn<D> turn = support::no_turn<D>()) {
    scene.shapes.push_back({scene.add_kind(kind), position, turn});
}

template <int D>
sl::ShapeOccluder<D> occluder_of(const ShapeScene<D>& scene) {
    sl::ShapeOccluder<D> occluder;
    EXPECT_OK(support::set_shapes(occluder, scene));
    return occluder;
}

template <int D>
ShapeScene<D> drawn(const support::ShapeRecipe& recipe, std::uint64_t seed = 1) {
    support::Random random(seed);
    return support::draw_shape_scene<D>(recipe, random);
}

/// Also holds `line_of_sight` to be false exactly where the clarity is 0.
template <int D>
std::vector<float> clarities(const sl::Occluders<D>& list, const sl::VecIn<D>& eye, sl::VecView<D> target) {
    std::vector<float> clarity(target.size(), -1);
    sl::MaskBuffer clear(target.size());
    EXPECT_OK(sl::clarity(eye, target, list, clarity));
    EXPECT_OK(sl::line_of_sight(eye, target, list, clear));
    for (std::size_t i = 0; i < target.size(); ++i)
        if (clear[i] != (clarity[i] != 0))
            ADD_FAILURE() << "ray " << i << " has clarity " << clarity[i] << " and sight " << clear[i];
    return clarity;
}

/// Also holds the answers to be symmetric.
template <int D>
std::vector<float> clarities(const sl::Occluders<D>& list, const Rays<D>& rays) {
    const support::RayArrays<D> ends(rays);
    const std::vector<float> clarity = clarities<D>(list, ends.from.view(), ends.to.view());
    EXPECT_EQ(clarities<D>(list, ends.to.view(), ends.from.view()), clarity) << "from the other end";
    return clarity;
}

template <int D>
float clarity_of(const sl::Occluders<D>& list, Corner<D> from, Corner<D> to) {
    return clarities<D>(list, Rays<D>{{from, to}})[0];
}

template <int D>
bool sees(const sl::Occluders<D>& list, Corner<D> from, Corner<D> to) {
    return clarity_of<D>(list, from, to) != 0;
}

} // namespace shape_checks

/// Runs a function template in 2D and in 3D, on every back end.
#define TEST_ON_SHAPES(suite, name)                                                                          \
    template <int D>                                                                                         \
    void suite##_##name##_in();                                                                              \
    TEST(suite, name##2D) { support::on_every_backend(suite##_##name##_in<2>); }                             \
    TEST(suite, name##3D) { support::on_every_backend(suite##_##name##_in<3>); }                             \
    template <int D>                                                                                         \
    void suite##_##name##_in()
