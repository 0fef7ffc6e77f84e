// What the tests of segments and triangles share.
#pragma once

#include "support/harness.hpp"
#include "support/wall_oracle.hpp"
#include "walls/tree_fans.hpp"

#include <algorithm>

namespace tree_checks {

using support::Wall;
using support::WallOccluder;
using support::WallRay;
using support::WallScene;
using support::WallStyle;

/// On every back end, both ways round, and as fans.
template <int D>
void expect_blocked(const WallOccluder<D>& occluder, const std::vector<WallRay<D>>& rays,
                    const std::vector<bool>& expected) {
    support::on_every_backend([&] {
        for (const bool reversed : {false, true}) {
            const std::vector<bool> got = support::blocked_rays<D>(occluder, rays, reversed);
            const auto wrong = std::mismatch(got.begin(), got.end(), expected.begin()).first;
            ASSERT_TRUE(wrong == got.end())
                << D << "D ray " << wrong - got.begin() << (reversed ? ", reversed," : "") << " is wrongly "
                << (*wrong ? "blocked" : "clear");
        }
        ASSERT_EQ(blocked_as_fans<D>(occluder, rays), expected);
    });
}

/// The rays are given as they are to be after a mesh has raised them. Returns how many are blocked.
template <int D>
std::size_t expect_exact(const WallScene<D>& aimed) {
    const WallScene<D> scene = support::with_lowered_rays(aimed);
    WallOccluder<D> occluder;
    EXPECT_OK(support::set_walls<D>(occluder, scene.walls, scene.up));
    const std::vector<bool> expected = support::truly_blocked_rays(scene);
    expect_blocked<D>(occluder, scene.rays, expected);
    return static_cast<std::size_t>(std::count(expected.begin(), expected.end(), true));
}

} // namespace tree_checks

/// Runs a function template in 2D and in 3D.
#define TEST_ON_SEGMENTS_AND_TRIANGLES(suite, name)                                                          \
    template <int D>                                                                                         \
    void suite##_##name##_in();                                                                              \
    TEST(suite, name##2D) { suite##_##name##_in<2>(); }                                                      \
    TEST(suite, name##3D) { suite##_##name##_in<3>(); }                                                      \
    template <int D>                                                                                         \
    void suite##_##name##_in()
