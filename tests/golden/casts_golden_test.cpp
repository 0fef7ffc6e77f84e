// The bits of casts. Record a new hash only while the tests against doubles pass. This is also built with
// -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "walls/cast_cases.hpp"

#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>

namespace {

template <int D>
void add_casts(const sl::Occluders<D>& walls, const cast_cases::CastRays<D>& rays, support::Hash& hash) {
    std::size_t hits = 0;
    for (const cast_cases::Cast& cast : cast_cases::casts_of<D>(walls, rays)) {
        hash.add_indices(cast.bits());
        hits += cast.hits() ? 1U : 0U;
    }
    EXPECT_GT(hits, 0U);
    EXPECT_LT(hits, rays.size());
}

/// A start that is very near a wall, or a far end that is very far, would give a subnormal fraction. That
/// depends on flush-to-zero, so the styles that draw such rays are left out.
constexpr support::WallStyle cast_wall_styles[] = {
    support::WallStyle::lattice, support::WallStyle::far_lattice, support::WallStyle::grazing};
constexpr support::ShapeStyle cast_shape_styles[] = {support::ShapeStyle::loose, support::ShapeStyle::lattice,
                                                     support::ShapeStyle::distant};

template <int D>
std::uint64_t hash_of_casts_at_walls() {
    support::Random random(D);
    support::Hash hash;
    support::WallOccluder<D> walls;
    for (const support::WallStyle style : cast_wall_styles)
        for (const int exponent : {-60, -20}) {
            const auto scene = support::draw_wall_scene<D>({style, exponent, 200, 300}, random);
            EXPECT_OK(
                support::set_walls<D>(walls, scene.walls, exponent == -20 ? sl::UpAxis::y : sl::UpAxis::z));
            add_casts<D>(walls, scene.rays, hash);
        }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, CastsAtSegmentsAndTriangles) {
    EXPECT_EQ(hash_of_casts_at_walls<2>(), 0x3a8747599361976aU);
    EXPECT_EQ(hash_of_casts_at_walls<3>(), 0x163333e0e0d354aaU);
}

template <int D>
std::uint64_t hash_of_casts_at_shapes() {
    support::Random random(D);
    support::Hash hash;
    sl::ShapeOccluder<D> things;
    for (const support::ShapeStyle style : cast_shape_styles)
        for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
            const auto scene =
                support::draw_shape_scene<D>({.style = style, .smoke = true, .up = up}, random);
            EXPECT_OK(set_shapes(things, scene));
            add_casts<D>(things, scene.rays, hash);
        }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, CastsAtShapes) {
    EXPECT_EQ(hash_of_casts_at_shapes<2>(), 0xf1359a2e51e996a5U);
    EXPECT_EQ(hash_of_casts_at_shapes<3>(), 0x37978ce1917359d5U);
}

/// From about -8 to 8, on halves or with all bits in use.
template <int D>
cast_cases::CastRays<D> draw_rays_near_the_origin(support::Random& random) {
    auto rays = support::draw_shape_scene<D>({.rays = 400}, random).rays;
    const auto more = support::draw_shape_scene<D>({.style = support::ShapeStyle::lattice}, random).rays;
    rays.insert(rays.end(), more.begin(), more.end());
    return rays;
}

TEST_ON_EVERY_BACKEND(Golden, CastsAtTilesAndTerrain) {
    support::Random random(11);
    support::Hash at_tiles, at_terrain;
    for (const sl::GroundGrid& grid :
         {sl::GroundGrid{14, 14, 1, {-7, -7}}, sl::GroundGrid{19, 23, 0.7F, {-6.3F, -8.1F}, sl::UpAxis::z}}) {
        std::vector<std::uint8_t> solid;
        std::vector<float> heights;
        while (solid.size() < std::size_t{grid.width} * grid.height) {
            solid.push_back(random.one_in(6) ? 1 : 0);
            heights.push_back(support::fixed_point(random.between(-6, 0), -1));
        }
        sl::TileOccluder tiles;
        ASSERT_OK(tiles.set(grid, solid));
        add_casts<2>(tiles, draw_rays_near_the_origin<2>(random), at_tiles);
        add_casts<3>(tiles, draw_rays_near_the_origin<3>(random), at_tiles);
        for (const sl::CellSplit split : {sl::CellSplit::rising, sl::CellSplit::falling}) {
            sl::TerrainOccluder terrain;
            ASSERT_OK(terrain.set(grid, heights, split));
            add_casts<3>(terrain, draw_rays_near_the_origin<3>(random), at_terrain);
        }
    }
    EXPECT_EQ(at_tiles.value(), 0x9e886cbe03ed148cU);
    EXPECT_EQ(at_terrain.value(), 0x14df76a26a9c6f14U);
}

} // namespace
