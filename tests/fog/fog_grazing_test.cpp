// Long rays that pass within 1/256 of a tile of a wall without touching it.
#include "fog/fog_cases.hpp"

namespace fog_test {
namespace {

struct Offset {
    int x, y;
};

/// Whether the ray from the origin to `to` enters the tile at `wall`, grown by `margin` 512ths.
bool passes_within(Offset to, Offset wall, int margin) {
    const auto between = [](int a, int end) { return a * end >= 0 && std::abs(a) <= std::abs(end); };
    return between(wall.x, to.x) && between(wall.y, to.y) &&
           512 * std::abs(std::int64_t{wall.x} * to.y - std::int64_t{wall.y} * to.x) <
               std::int64_t{256 + margin} * (std::abs(to.x) + std::abs(to.y));
}

/// Checks every open tile, and returns how many of them only the outer half of the margin hides.
std::size_t expect_grazing_rays_blocked(const Tiles& level, Offset eye, sl::Vec2 forward, float degrees) {
    const int width = static_cast<int>(level.grid.width);
    const auto offset_of = [&](std::size_t i) {
        return Offset{static_cast<int>(i) % width - eye.x, static_cast<int>(i) / width - eye.y};
    };
    std::vector<Offset> walls;
    for (std::size_t i = 0; i < level.elements.size(); ++i)
        if (level.elements[i] != 0 && i != level.index(eye.x, eye.y))
            walls.push_back(offset_of(i));
    const sl::Vec2 centre{static_cast<float>(eye.x) + 0.5F, static_cast<float>(eye.y) + 0.5F};
    const sl::Cone cone = sl::Cone::from_fov_degrees(degrees);
    sl::TileFog fog;
    EXPECT_OK(
        fog.update(occluder_of(open_level(level.grid.width, level.grid.height)), centre, forward, cone));
    Lit expected = bits_of(fog.visible());
    std::size_t grazed = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto blocked = [&, to = offset_of(i)](int margin) {
            return std::ranges::any_of(walls, [&](Offset wall) { return passes_within(to, wall, margin); });
        };
        if (expected[i] && blocked(2)) {
            expected[i] = false;
            grazed += blocked(1) ? 0 : 1;
        }
    }
    const sl::TileOccluder tiles = occluder_of(level);
    support::on_every_backend([&] {
        ASSERT_OK(fog.update(tiles, centre, forward, cone));
        const Lit lit = bits_of(fog.visible());
        for (std::size_t i = 0; i < lit.size(); ++i)
            if (level.elements[i] == 0 && lit[i] != expected[i])
                FAIL() << "offset " << offset_of(i).x << ", " << offset_of(i).y;
    });
    return grazed;
}

TEST_ON_EVERY_BACKEND(FogGrazing, TheMarginFirstCountsAt129Steps) {
    Tiles level = open_level(70, 70);
    level.at(1, 0) = 1;
    sl::TileFog fog;
    const float just_enough = std::hypot(64.0F, 65.0F);
    ASSERT_OK(fog.update(occluder_of(open_level(70, 70)), {0.5F, 0.5F}, {1, 0}, all_round(just_enough)));
    ASSERT_TRUE(fog.visible()[level.index(64, 65)]);
    ASSERT_OK(fog.update(occluder_of(level), {0.5F, 0.5F}, {1, 0}, all_round(just_enough)));
    for (const int x : {63, 64}) {
        const sl::Vec2 to{static_cast<float>(x) + 0.5F, static_cast<float>(x) + 1.5F};
        EXPECT_EQ(grid_cases::touches_solid(level, {0.5F, 0.5F}, to), x == 64);
        EXPECT_EQ(fog.visible()[level.index(x, x + 1)], x == 63);
    }
}

// Some walls are close to the viewer, where the margin is the widest angle. Others are on its diagonals,
// where the margin lets a wall hide the next tile of its own row.
TEST(FogGrazing, EveryOpenTileFollowsTheRuleAmongPillars) {
    support::Random random(22);
    std::size_t grazed = 0;
    for (std::size_t round = 0; round < support::scaled(48, 4) && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        constexpr Offset sizes[] = {{300, 300}, {260, 330}, {sl::max_grid_side, 5}, {5, sl::max_grid_side}};
        const Offset size = sizes[round % 12 < 10 ? round % 2 : round % 4];
        Tiles level = open_level(static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y));
        const auto near_an_end = [&](int side) {
            return random.one_in(2) ? random.between(0, 4) : side - 1 - random.between(0, 4);
        };
        const Offset eye{near_an_end(size.x), near_an_end(size.y)};
        const Offset inwards{2 * eye.x < size.x ? 1 : -1, 2 * eye.y < size.y ? 1 : -1};
        for (int pillar = 0; pillar < 14; ++pillar) {
            Offset away{random.between(0, size.x), random.between(0, size.y)};
            if (pillar < 2)
                away = {random.between(0, 12), random.between(0, 12)};
            else if (pillar < 5)
                away.y = away.x + random.between(0, 5);
            if (const grid_cases::TileAt tile{eye.x + inwards.x * away.x, eye.y + inwards.y * away.y};
                grid_cases::is_on(level.grid, tile))
                level.at(tile.x, tile.y) = 1;
        }
        const sl::Vec2 forward{static_cast<float>(inwards.x) * random.positive(0),
                               static_cast<float>(inwards.y) * random.positive(0)};
        grazed += expect_grazing_rays_blocked(level, eye, forward, round % 3 == 2 ? 40.0F : 360.0F);
    }
    EXPECT_GT(grazed, 0U);
}

// The wall itself lies wholly outside the cone.
TEST(FogGrazing, TheMarginOfAWallReachesIntoACone) {
    Tiles level = open_level(400, 400);
    level.at(1, 0) = 1;
    EXPECT_GT(expect_grazing_rays_blocked(level, {0, 0}, {0, 1}, 89.9F), 0U);
    std::swap(level.at(1, 0), level.at(0, 1));
    EXPECT_GT(expect_grazing_rays_blocked(level, {0, 0}, {1, 0}, 89.9F), 0U);
}

} // namespace
} // namespace fog_test
