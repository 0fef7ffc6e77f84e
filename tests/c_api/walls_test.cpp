// The built-in occluders and the fog through the C API, beside their C++ twins.
#include "kernel_calls.hpp"
#include "twins.hpp"

#include <cstring>

namespace {

/// Rays and levels within [-2, 2]. The grid has no two members alike.
struct CWalls : testing::Test {
    static constexpr std::size_t n = kernel_calls::most;
    static constexpr SlGroundGrid c_grid{8, 6, 0.5F, {-2, -1.5F}, SL_UP_AXIS_Z};
    static constexpr sl::GroundGrid grid{8, 6, 0.5F, {-2, -1.5F}, sl::UpAxis::z};

    const kernel_calls::Memory m = kernel_calls::make_memory();

    [[nodiscard]] SlVec2View c2(int k, std::size_t size) const {
        return {m.inputs[k][0], m.inputs[k][1], size};
    }
    [[nodiscard]] SlVec3View c3(int k, std::size_t size) const {
        return {m.inputs[k][0], m.inputs[k][1], m.inputs[k][2], size};
    }
    static sl::Vec2View twin(SlVec2View v) { return sl::Vec2View(v.x, v.y, v.size); }
    static sl::Vec3View twin(SlVec3View v) { return sl::Vec3View(v.x, v.y, v.z, v.size); }

    SlStatus sight(SlOccluders2 list, SlMaskSpan clear) const {
        return sl_line_of_sight2({c2(0, n), {}, false}, {c2(1, n), {}, false}, list, clear);
    }

    static void expect_same(const std::uint64_t* c, sl::MaskView cpp) {
        EXPECT_EQ(std::memcmp(c, cpp.words(), 3 * sizeof *c), 0);
        EXPECT_TRUE(cpp.any() && !cpp.all()) << "the level shows nothing";
    }

    void expect_same_sight(SlOccluder2 c, const sl::Occluders2& cpp) const {
        std::uint64_t words[2][3] = {};
        EXPECT_C_OK(sight({&c, 1}, {words[0], n}));
        EXPECT_OK(sl::line_of_sight(twin(c2(0, n)), twin(c2(1, n)), cpp, sl::MaskSpan(words[1], n)));
        expect_same(words[0], sl::MaskView(words[1], n));
    }

    void expect_same_sight(SlOccluder3 c, const sl::Occluders3& cpp) const {
        std::uint64_t words[2][3] = {};
        EXPECT_C_OK(sl_line_of_sight3({c3(0, n), {}, false}, {c3(1, n), {}, false}, {&c, 1}, {words[0], n}));
        EXPECT_OK(sl::line_of_sight(twin(c3(0, n)), twin(c3(1, n)), cpp, sl::MaskSpan(words[1], n)));
        expect_same(words[0], sl::MaskView(words[1], n));
    }

    static void expect_the_grid(SlGroundGrid g) {
        EXPECT_TRUE(g.width == 8 && g.height == 6 && g.cell_size == 0.5F && g.origin.x == -2 &&
                    g.origin.y == -1.5F && g.up == SL_UP_AXIS_Z);
    }
};

TEST_F(CWalls, TilesMatchTheirTwin) {
    const auto c = CREATED(sl_tile_occluder);
    sl::TileOccluder cpp;
    std::uint8_t solid[48] = {};
    solid[11] = solid[20] = solid[37] = 9;
    EXPECT_C_OK(sl_tile_occluder_set(c.get(), c_grid, {solid, 48}));
    EXPECT_EQ(sl_tile_occluder_set(c.get(), c_grid, {solid, 47}), SL_STATUS_SIZE_MISMATCH);
    EXPECT_OK(cpp.set(grid, solid));
    EXPECT_SAME_STATUS(sl_tile_occluder_set_tile(c.get(), 7, 2, true), cpp.set_tile(7, 2, true));
    EXPECT_REFUSED(sl_tile_occluder_set_tile(c.get(), 2, 7, true));
    for (std::uint32_t i = 0; i < 64; ++i)
        EXPECT_EQ(sl_tile_occluder_solid(c.get(), i % 8, i / 8), cpp.solid(i % 8, i / 8));
    std::uint64_t words[2][3] = {};
    EXPECT_C_OK(sl_tile_occluder_solid_at2(c.get(), {c2(0, n), {}, false}, {words[0], n}));
    EXPECT_OK(cpp.solid_at(twin(c2(0, n)), sl::MaskSpan(words[1], n)));
    expect_same(words[0], sl::MaskView(words[1], n));
    EXPECT_C_OK(sl_tile_occluder_solid_at3(c.get(), {c3(1, n), {}, false}, {words[0], n}));
    EXPECT_OK(cpp.solid_at(twin(c3(1, n)), sl::MaskSpan(words[1], n)));
    expect_same(words[0], sl::MaskView(words[1], n));
    expect_the_grid(sl_tile_occluder_grid(c.get()));
    expect_same_sight(sl_tile_occluder_as_occluder2(c.get()), cpp);
    expect_same_sight(sl_tile_occluder_as_occluder3(c.get()), cpp);
}

TEST_F(CWalls, FogMatchesItsTwin) {
    const auto c_tiles = CREATED(sl_tile_occluder);
    const auto c = CREATED(sl_tile_fog);
    sl::TileOccluder tiles;
    sl::TileFog cpp;
    std::uint8_t solid[48] = {};
    solid[11] = solid[20] = solid[37] = 1;
    EXPECT_C_OK(sl_tile_occluder_set(c_tiles.get(), c_grid, {solid, 48}));
    EXPECT_OK(tiles.set(grid, solid));
    const SlVec2In eye{c2(0, 5), {}, false};
    const SlConeIn cone = sl_cone_one(sl_cone_from_fov_degrees(100, 2));
    SlFogOptions options = defaults(sl_fog_options_defaults);
    options.where = {m.masks[1], 5};
    EXPECT_REFUSED(sl_tile_fog_update(c.get(), nullptr, eye, eye, cone, nullptr));
    EXPECT_C_OK(sl_tile_fog_update(c.get(), c_tiles.get(), eye, {c2(1, 5), {}, false}, cone, &options));
    EXPECT_OK(cpp.update(tiles, twin(c2(0, 5)), twin(c2(1, 5)), sl::Cone::from_fov_degrees(100, 2),
                         {.where = sl::MaskView(m.masks[1], 5)}));
    ASSERT_EQ(sl_tile_fog_visible(c.get()).size, 48U);
    EXPECT_EQ(sl_tile_fog_visible(c.get()).words[0], cpp.visible().words()[0]);
    expect_the_grid(sl_tile_fog_grid(c.get()));
    std::uint64_t words[2][3] = {};
    EXPECT_C_OK(sl_tile_fog_visible_at(c.get(), {c2(2, n), {}, false}, {words[0], n}));
    EXPECT_OK(cpp.visible_at(twin(c2(2, n)), sl::MaskSpan(words[1], n)));
    expect_same(words[0], sl::MaskView(words[1], n));
    EXPECT_C_OK(sl_tile_fog_visible_at3(c.get(), {c3(3, n), {}, false}, {words[0], n}));
    EXPECT_OK(cpp.visible_at(twin(c3(3, n)), sl::MaskSpan(words[1], n)));
    expect_same(words[0], sl::MaskView(words[1], n));
    const SlFloatIn radius = sl_float_one(0.25F);
    EXPECT_C_OK(sl_tile_fog_visible_at_with_radius2(c.get(), {c2(2, n), {}, false}, radius, {words[0], n}));
    EXPECT_OK(cpp.visible_at(twin(c2(2, n)), 0.25F, sl::MaskSpan(words[1], n)));
    expect_same(words[0], sl::MaskView(words[1], n));
    EXPECT_C_OK(sl_tile_fog_visible_at_with_radius3(c.get(), {c3(3, n), {}, false}, radius, {words[0], n}));
    EXPECT_OK(cpp.visible_at(twin(c3(3, n)), 0.25F, sl::MaskSpan(words[1], n)));
    expect_same(words[0], sl::MaskView(words[1], n));
}

TEST_F(CWalls, TerrainMatchesItsTwin) {
    const auto c = CREATED(sl_terrain_occluder);
    sl::TerrainOccluder cpp;
    EXPECT_C_OK(sl_terrain_occluder_set(c.get(), c_grid, {m.inputs[2][0], 48}));
    EXPECT_OK(cpp.set(grid, std::span(m.inputs[2][0], 48)));
    EXPECT_SAME_STATUS(sl_terrain_occluder_set_height(c.get(), 7, 2, 3), cpp.set_height(7, 2, 3));
    EXPECT_REFUSED(sl_terrain_occluder_set_height(c.get(), 2, 7, 3));
    for (std::uint32_t i = 0; i < 64; ++i)
        EXPECT_EQ(sl_terrain_occluder_height(c.get(), i % 8, i / 8), cpp.height(i % 8, i / 8));
    expect_the_grid(sl_terrain_occluder_grid(c.get()));
    expect_same_sight(sl_terrain_occluder_as_occluder3(c.get()), cpp);
}

TEST_F(CWalls, TerrainTakesEitherSplit) {
    const auto c = CREATED(sl_terrain_occluder);
    const SlGroundGrid cell{2, 2, 1, {0, 0}, SL_UP_AXIS_Z};
    const float saddle[] = {1, 0, 0, 1};
    const SlOccluder3 walls = sl_terrain_occluder_as_occluder3(c.get());
    const auto clear_across = [&](SlStatus set) {
        std::uint64_t word = 0;
        EXPECT_C_OK(set);
        EXPECT_C_OK(
            sl_line_of_sight3(sl_vec3_one(1, 0, 0.5F), sl_vec3_one(0, 1, 0.5F), {&walls, 1}, {&word, 1}));
        return word == 1;
    };
    EXPECT_FALSE(clear_across(sl_terrain_occluder_set(c.get(), cell, {saddle, 4})));
    EXPECT_TRUE(
        clear_across(sl_terrain_occluder_set_with_split(c.get(), cell, {saddle, 4}, SL_CELL_SPLIT_FALLING)));
    EXPECT_FALSE(
        clear_across(sl_terrain_occluder_set_with_split(c.get(), cell, {saddle, 4}, SL_CELL_SPLIT_RISING)));
}

TEST_F(CWalls, SegmentsMatchTheirTwin) {
    const auto c = CREATED(sl_segment_occluder);
    sl::SegmentOccluder cpp;
    EXPECT_C_OK(sl_segment_occluder_set(c.get(), c2(2, 6), c2(3, 6)));
    EXPECT_OK(cpp.set(twin(c2(2, 6)), twin(c2(3, 6))));
    EXPECT_SAME_STATUS(sl_segment_occluder_set_enabled(c.get(), 1, 2, false), cpp.set_enabled(1, 2, false));
    EXPECT_EQ(sl_segment_occluder_size(c.get()), 6U);
    for (std::size_t i = 0; i <= 6; ++i)
        EXPECT_EQ(sl_segment_occluder_enabled(c.get(), i), cpp.enabled(i));
    expect_same_sight(sl_segment_occluder_as_occluder2(c.get()), cpp);
}

TEST_F(CWalls, AMeshMatchesItsTwin) {
    const auto c = CREATED(sl_mesh_occluder);
    sl::MeshOccluder cpp;
    EXPECT_C_OK(sl_mesh_occluder_set(c.get(), c3(2, n), {m.indices, 36}));
    EXPECT_OK(cpp.set(twin(c3(2, n)), std::span(m.indices, 36)));
    EXPECT_SAME_STATUS(sl_mesh_occluder_set_enabled(c.get(), 1, 2, false), cpp.set_enabled(1, 2, false));
    EXPECT_EQ(sl_mesh_occluder_size(c.get()), 12U);
    for (std::size_t i = 0; i <= 12; ++i)
        EXPECT_EQ(sl_mesh_occluder_enabled(c.get(), i), cpp.enabled(i));
    expect_same_sight(sl_mesh_occluder_as_occluder3(c.get()), cpp);

    std::uint16_t short_indices[30] = {};
    for (std::size_t i = 0; i < 30; ++i)
        short_indices[i] = static_cast<std::uint16_t>(m.indices[i]);
    EXPECT_C_OK(sl_mesh_occluder_set_uint16(c.get(), c3(3, n), {short_indices, 30}, SL_UP_AXIS_Y));
    EXPECT_OK(cpp.set(twin(c3(3, n)), std::span(m.indices, 30)));
    expect_same_sight(sl_mesh_occluder_as_occluder3(c.get()), cpp);
    EXPECT_C_OK(sl_mesh_occluder_set_triangles(c.get(), c3(2, 30), SL_UP_AXIS_Y));
    EXPECT_OK(cpp.set_triangles(twin(c3(2, 30))));
    expect_same_sight(sl_mesh_occluder_as_occluder3(c.get()), cpp);
}

TEST_F(CWalls, ABadListIsRefusedAndNothingIsWritten) {
    std::vector<SlOccluder2> list(SL_MAX_OCCLUDERS + 1, kernel_calls::c_physics2[0]);
    std::uint64_t words[3] = {};
    EXPECT_REFUSED(sight({list.data(), list.size()}, {words, n}));
    EXPECT_REFUSED(sight({list.data(), SIZE_MAX}, {words, n}));
    EXPECT_REFUSED(sight({nullptr, 1}, {words, n}));
    list[0] = sl_tile_occluder_as_occluder2(nullptr);
    EXPECT_REFUSED(sight({list.data(), 2}, {words, n}));
    EXPECT_EQ(words[0], 0U);
    EXPECT_C_OK(sight({list.data() + 1, SL_MAX_OCCLUDERS}, {words, n}));
    EXPECT_C_OK(sight({}, {words, n}));
    EXPECT_TRUE(sl_mask_view_all({words, n}));
}

} // namespace
