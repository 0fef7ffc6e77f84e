// The observers' up against that of the walls.
#include "core/failed_with.hpp"

#include <sightlane/sightlane.hpp>

namespace support {
namespace {

/// One of each kind that has an up axis, far from the agents.
struct FarWalls {
    explicit FarWalls(sl::UpAxis up) {
        const sl::GroundGrid grid{.width = 2, .height = 2, .origin = {50, 50}, .up = up};
        const std::uint8_t solid[4] = {1};
        const float heights[4] = {}, x[] = {50, 51, 50}, y[] = {50, 50, 51}, z[] = {50, 50, 50};
        const std::uint32_t corners[] = {0, 1, 2};
        EXPECT_OK(tiles.set(grid, solid));
        EXPECT_OK(terrain.set(grid, heights));
        EXPECT_OK(mesh.set(sl::Vec3View(x, y, z, 3), corners, up));
    }

    [[nodiscard]] sl::Occluders3 all() const { return {tiles, terrain, mesh}; }

    sl::TileOccluder tiles;
    sl::TerrainOccluder terrain;
    sl::MeshOccluder mesh;
};

class UpAxes : public testing::Test {
protected:
    sl::Status look(const sl::Vec3In& up, const sl::Occluders3& occluders) {
        return sight.update({.eye = eyes,
                             .cone = sl::Cone::from_fov_degrees(360),
                             .vertical_fov_degrees = 20.0F,
                             .up = up,
                             .occluders = occluders},
                            {.position = sl::Vec3View(zeros, along_y, along_z, 2)});
    }

    static constexpr const char* contradicts = "observers.up lies along another axis";
    const FarWalls y_up{sl::UpAxis::y}, z_up{sl::UpAxis::z};
    const float zeros[2] = {}, along_y[2] = {5, 0}, along_z[2] = {0, 5};
    const sl::Vec3In unset = sl::Observers3().up;
    sl::Vec3Buffer eyes{2};
    sl::Perception3 sight;
};

TEST_F(UpAxes, OneThatContradictsAnyKindIsRefused) {
    for (std::size_t kind = 0; kind < 3; ++kind) {
        SCOPED_TRACE(kind);
        const sl::Occluder3 y = y_up.all()[kind], z = z_up.all()[kind];
        EXPECT_TRUE(invalid_for(look({0, 0, 1}, y), contradicts));
        EXPECT_TRUE(invalid_for(look({1e-6F, 0, -9.8F}, y), contradicts));
        EXPECT_TRUE(invalid_for(look({1, 0, 0}, y), contradicts));
        EXPECT_TRUE(invalid_for(look({0, 1e-30F, 0}, z), contradicts));
        EXPECT_OK(look({0, 1, 0}, y));
        EXPECT_OK(look({0, -1, 0}, y));
        EXPECT_OK(look({0, 0, 2}, z));
    }
}

TEST_F(UpAxes, ATiltedOneOrThoseOfASmallPlanetAreTheObserversOwn) {
    EXPECT_OK(look({0, 0.1F, 1}, y_up.all()));
    EXPECT_OK(look({0, 0, 0}, y_up.all()));
    EXPECT_OK(look({0, not_a_number, 1}, y_up.all()));
    sl::Vec3Buffer ups(2);
    ups.set(0, {0, 0, 1});
    ups.set(1, {1, 0, 0});
    EXPECT_OK(look(ups, y_up.all()));
    ups.set(1, {0, 0, 1});
    EXPECT_TRUE(invalid_for(look(ups, y_up.all()), contradicts));
    eyes.resize(0);
    EXPECT_OK(look({0, 0, 1}, y_up.all()));
}

TEST_F(UpAxes, WallsThatHaveNoneContradictNothing) {
    const sl::TileOccluder never_set;
    const sl::Occluder3 callback{[](void*, const sl::RayBlock3&, sl::MaskSpan) {}};
    EXPECT_OK(look({0, 0, 1}, {never_set, callback}));
    EXPECT_OK(look({0, 0, 1}, {never_set, z_up.mesh, callback}));
}

TEST_F(UpAxes, WallsMustAgreeWithEachOther) {
    EXPECT_TRUE(invalid_for(look(unset, {z_up.tiles, z_up.terrain, y_up.mesh}),
                            "occluders holds walls with different up", 2));
}

TEST_F(UpAxes, AnUnsetOneIsTheWalls) {
    const auto expect_sees_only = [&](std::uint32_t target, const sl::Occluders3& occluders) {
        ASSERT_OK(look(unset, occluders));
        ASSERT_EQ(sight.targets_of(0).size(), 1U);
        EXPECT_EQ(sight.targets_of(0)[0], target);
        sl::Explanation why;
        ASSERT_OK(sl::explain({.eye = eyes,
                               .cone = sl::Cone::from_fov_degrees(360),
                               .vertical_fov_degrees = 20.0F,
                               .occluders = occluders},
                              {.position = sl::Vec3View(zeros, along_y, along_z, 2)}, 0, target, why));
        EXPECT_EQ(why.reason, sl::SightReason::seen);
    };
    expect_sees_only(1, {});
    expect_sees_only(1, y_up.all());
    expect_sees_only(0, z_up.all());
}

} // namespace
} // namespace support
