// What the fog shows. Record a new hash only while the tests against the plain rule pass. This is also built
// with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/fog.hpp>

#include <algorithm>

namespace {

TEST_ON_EVERY_BACKEND(Golden, Fog) {
    support::Hash hash;
    support::Random random(5);
    const sl::GroundGrid grid{.width = 171, .height = 150, .cell_size = 0.7F, .origin = {-60, -50}};
    std::vector<std::uint8_t> solid(std::size_t{grid.width} * grid.height);
    sl::TileOccluder tiles;
    sl::TileFog fog;
    sl::Vec2Buffer eye(12), forward(12);
    sl::ConeBuffer cone(12);
    sl::MaskBuffer lit(12);
    for (std::uint32_t round = 0; round < 24; ++round) {
        std::ranges::generate(solid, [&] { return random.one_in(8U << round % 4) ? 1 : 0; });
        ASSERT_OK(tiles.set(grid, solid));
        for (std::size_t i = 0; i < eye.size(); ++i) {
            eye.set(i, {random.symmetric(6), random.symmetric(6)});
            forward.set(i, {random.symmetric(0), random.symmetric(0)});
            const float degrees = random.one_in(3) ? 360.0F : random.positive(8);
            const float range = random.positive(random.between(3, 7));
            ASSERT_OK(
                cone.set(i, sl::Cone::from_fov_degrees(degrees, range).with_near_radius(random.positive(2))));
        }
        ASSERT_OK(fog.visible_at(eye, lit));
        hash.add(lit.words()[0]);
        ASSERT_OK(fog.update(tiles, eye, forward, cone));
        hash.add_words({fog.visible().words(), sl::mask_words(solid.size())});
    }
    EXPECT_EQ(hash.value(), 0xff19dab5d53c5a5cU);
}

} // namespace
