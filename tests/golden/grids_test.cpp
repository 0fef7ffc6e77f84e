// The bits of tiles and terrain. Record a new hash only while the tests against exact arithmetic pass. This
// is also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>

#include <vector>

namespace {

/// Each covers about 0 to 64 in the world. With all but the first, a place is rounded.
constexpr sl::GroundGrid golden_grids[] = {{.width = 64, .height = 64},
                                           {90, 93, 0.7F, {0.3F, -1.1F}, sl::UpAxis::z},
                                           {301, 280, 0.21F, {-0.01F, 2}}};

/// Ends are on a lattice of whole numbers, quarters or 2^-12, and a few are far away. Heights are from 0
/// to 8.
void add_answers_on_grid(const sl::Occluders3& walls, sl::UpAxis up, support::Random& random,
                         support::Hash& hash) {
    constexpr std::size_t count = 3001;
    sl::Vec3Buffer ends[2];
    for (std::size_t i = 0; i < count; ++i) {
        constexpr int fraction_bits[] = {0, 2, 12};
        const int bits = fraction_bits[i % 3], unit = 1 << bits, reach = (i % 7 == 0 ? 60 : 6) * unit;
        const int start[] = {random.between(-2 * unit, 66 * unit), random.between(-2 * unit, 66 * unit)};
        const auto coordinate = [&](int axis) {
            return random.one_in(40)
                       ? random.any_magnitude(10, 126)
                       : support::fixed_point(start[axis] + random.between(-reach, reach), -bits);
        };
        for (sl::Vec3Buffer& end : ends) {
            const sl::Vec3 p{coordinate(0), coordinate(1),
                             support::fixed_point(random.between(0, 8 * unit), -bits)};
            end.push_back(up == sl::UpAxis::z ? p : sl::Vec3{p.x, p.z, p.y});
        }
    }
    sl::MaskBuffer clear(count);
    ASSERT_OK(sl::line_of_sight(ends[0], ends[1], walls, clear));
    EXPECT_GT(clear.count(), count / 5);
    EXPECT_LT(clear.count(), count - count / 5);
    hash.add_words({sl::MaskView(clear).words(), sl::mask_words(count)});
}

template <class Walls, class Draw>
std::uint64_t hash_on_grids(Draw draw) {
    support::Random random(11);
    support::Hash hash;
    for (const sl::GroundGrid& grid : golden_grids) {
        std::vector<decltype(draw(random, grid))> elements(std::size_t{grid.width} * grid.height);
        for (auto& element : elements)
            element = draw(random, grid);
        Walls walls;
        EXPECT_OK(walls.set(grid, elements));
        add_answers_on_grid(walls, grid.up, random, hash);
    }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, Tiles) {
    const auto draw = [](support::Random& random, const sl::GroundGrid& grid) {
        return static_cast<std::uint8_t>(random.one_in(grid.width / 5));
    };
    EXPECT_EQ(hash_on_grids<sl::TileOccluder>(draw), 0x283de545f6a46385U);
}

TEST_ON_EVERY_BACKEND(Golden, Terrain) {
    const auto draw = [](support::Random& random, const sl::GroundGrid& /*grid*/) {
        return support::fixed_point(random.between(0, 3), 0);
    };
    EXPECT_EQ(hash_on_grids<sl::TerrainOccluder>(draw), 0x6d28f9294933d56cU);
}

} // namespace
