// What segments and triangles block. Record a new hash only while the tests against big integers pass. This
// is also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/wall_scenes.hpp"

namespace {

template <int D>
std::uint64_t hash_of_wall_scenes(sl::UpAxis up) {
    support::Hash hash;
    support::Random random(D);
    support::WallOccluder<D> walls;
    for (const support::WallStyle style : support::wall_styles)
        for (const int exponent : {-120, -20, 0, 90}) {
            const std::size_t count = style == support::WallStyle::wild ? 12 : exponent == 0 ? 1200 : 40;
            const auto scene = support::draw_wall_scene<D>({style, exponent, count, 300}, random);
            EXPECT_OK(support::set_walls<D>(walls, scene.walls, up));
            EXPECT_OK(walls.set_enabled(count / 2, count / 4, false));
            for (const bool blocked : support::blocked_rays<D>(walls, scene.rays))
                hash.add(blocked ? 1 : 0);
        }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, SegmentsAndTriangles) {
    EXPECT_EQ(hash_of_wall_scenes<2>(sl::UpAxis::y), 0x92ae6f37e6ddccabU);
    EXPECT_EQ(hash_of_wall_scenes<3>(sl::UpAxis::y), 0xfbae379f6f5974b4U);
    EXPECT_EQ(hash_of_wall_scenes<3>(sl::UpAxis::z), 0x9169ef21369c0d23U);
}

} // namespace
