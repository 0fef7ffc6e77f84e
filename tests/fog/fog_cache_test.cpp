// A fog that has been updated before against a fresh one, and the memory that it keeps.
#include "fog/fog_cases.hpp"
#include "support/counting_allocator.hpp"

#include <optional>

namespace fog_test {
namespace {

void expect_as_fresh(sl::TileFog& fog, const sl::TileOccluder& tiles, const Crowd& crowd,
                     const sl::FogOptions& options = {}) {
    sl::TileFog fresh;
    ASSERT_OK(crowd.light(fresh, tiles, options));
    ASSERT_OK(crowd.light(fog, tiles, options));
    ASSERT_TRUE(same_tiles(fog, fresh));
}

/// A game in which one thing changes at a time. Its viewers are few, so that none hides another's mistake.
class ChangingGame {
public:
    explicit ChangingGame(support::Random& random) : random_(random) {
        start_level(grid_cases::draw_grid(random_, 150));
    }

    void change() {
        Viewer other = draw_viewer(random_, level_.grid);
        Viewer& viewer = viewers_.empty() ? other : viewers_[any_viewer()];
        switch (random_.below(20)) {
        case 0: viewer.eye.x += level_.grid.cell_size; break;
        case 1: viewer.eye.y -= level_.grid.cell_size; break;
        case 2: viewer.forward.x = other.forward.x; break;
        case 3: viewer.forward.y = other.forward.y; break;
        case 4: viewer.degrees = other.degrees; break;
        case 5: viewer.range = other.range; break;
        case 6: viewer.near_radius = other.near_radius; break;
        case 7: std::swap(viewer, viewers_.empty() ? other : viewers_.back()); break;
        case 8: viewers_.resize(random_.below(5), other); break;
        case 9: chosen_ = random_.one_in(2) ? ~std::uint64_t{0} : random_.below(16); break;
        case 10: start_level(level_.grid); break;
        case 11: change_the_grid(); break;
        case 12: change_the_back_end(); break;
        case 13:
        case 14:
        case 15: flip_a_tile(); break;
        default: break;
        }
    }

    void check(sl::TileFog& fog) const {
        const std::uint64_t chosen = chosen_ & ((1U << viewers_.size()) - 1);
        expect_as_fresh(fog, *tiles_, Crowd(viewers_), {.where = sl::MaskView(&chosen, viewers_.size())});
    }

private:
    std::size_t any_viewer() { return random_.below(static_cast<std::uint32_t>(viewers_.size())); }

    /// By `set`, or as another occluder at the same address.
    void start_level(const sl::GroundGrid& grid) {
        level_ = draw_level(random_, grid);
        if (!tiles_ || random_.one_in(2))
            tiles_.emplace();
        ASSERT_OK(tiles_->set(level_.grid, level_.elements));
    }

    void change_the_grid() {
        sl::GroundGrid& grid = level_.grid;
        if (random_.one_in(3))
            std::swap(grid.width, grid.height);
        else if (random_.one_in(2))
            grid.origin.x += grid.cell_size;
        else
            grid.cell_size *= random_.one_in(2) ? 1.25F : 0.8F;
        ASSERT_OK(tiles_->set(grid, level_.elements));
    }

    void change_the_back_end() {
        const std::span<const sl::Backend> all = sl::available_backends();
        ASSERT_OK(sl::set_backend(all[random_.below(static_cast<std::uint32_t>(all.size()))]));
    }

    void flip_a_tile() {
        const std::uint32_t x = random_.below(level_.grid.width), y = random_.below(level_.grid.height);
        level_.at(x, y) ^= 1;
        ASSERT_OK(tiles_->set_tile(x, y, level_.at(x, y) != 0));
    }

    support::Random& random_;
    Tiles level_;
    std::optional<sl::TileOccluder> tiles_;
    std::vector<Viewer> viewers_;
    std::uint64_t chosen_ = ~std::uint64_t{0};
};

TEST(FogCache, NoChangeMakesItDifferFromAFreshFog) {
    const sl::Backend own = sl::active_backend();
    support::Random random(11);
    sl::TileFog fog;
    for (std::size_t round = 0; round < support::scaled(200, 10) && !HasFailure(); ++round) {
        ChangingGame game(random);
        for (int frame = 0; frame < 100 && !HasFailure(); ++frame) {
            SCOPED_TRACE(testing::Message() << "round " << round << ", frame " << frame);
            game.change();
            game.check(fog);
        }
    }
    ASSERT_OK(sl::set_backend(own));
}

// The door is the only tile of its block of 32 that can hide anything from the viewer.
TEST_ON_EVERY_BACKEND(FogCache, NoticesADoorAtTheEndOfTheRangeEvenWhileTheViewerIsLeftOut) {
    const std::uint64_t nobody = 0;
    for (const int range : {7, 23, 40})
        for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            sl::TileOccluder tiles = occluder_of(open_level(130, 130));
            const int door = dx + dy > 0 ? 64 : 63, x = door - dx * (range - 1), y = door - dy * (range - 1);
            const Crowd crowd({{{static_cast<float>(x), static_cast<float>(y)},
                                {1, 0},
                                360,
                                static_cast<float>(range),
                                0}});
            sl::TileFog fog;
            for (int frame = 0; frame < 3; ++frame)
                ASSERT_OK(crowd.light(fog, tiles));
            ASSERT_OK(
                tiles.set_tile(static_cast<std::uint32_t>(door), static_cast<std::uint32_t>(door), true));
            for (int frame = 0; frame < 2; ++frame)
                ASSERT_OK(crowd.light(fog, tiles, {.where = sl::MaskView(&nobody, 1)}));
            expect_as_fresh(fog, tiles, crowd);
            EXPECT_FALSE(fog.visible()[static_cast<std::size_t>((door + dy) * 130 + door + dx)]);
        }
}

TEST(FogCache, AViewerWhoseRangeGrewWhileItWasLeftOutComesBackRight) {
    const std::uint64_t nobody = 0;
    const sl::TileOccluder tiles = occluder_of(open_level(200, 200));
    const auto seeing = [](float range) { return Crowd({{{50, 50}, {1, 0}, 360, range, 0}}); };
    sl::TileFog fog;
    for (int frame = 0; frame < 3; ++frame)
        ASSERT_OK(seeing(40).light(fog, tiles));
    // It gets a larger room, then none, and then the memory is handed out anew.
    for (const float range : {45.0F, 500.0F, 45.0F})
        ASSERT_OK(seeing(range).light(fog, tiles, {.where = sl::MaskView(&nobody, 1)}));
    expect_as_fresh(fog, tiles, seeing(40));
}

/// Remembers the last block that it gave out.
struct WatchingAllocator {
    support::CountingAllocator counter;
    sl::Allocator inner = counter.allocator();
    std::span<std::byte> last;

    sl::Allocator allocator() {
        return {[](void* context, std::size_t size, std::size_t alignment) {
                    WatchingAllocator& self = *static_cast<WatchingAllocator*>(context);
                    void* const block = self.inner.allocate(self.inner.context, size, alignment);
                    self.last = {static_cast<std::byte*>(block), size};
                    return block;
                },
                [](void* context, void* block, std::size_t size, std::size_t alignment) {
                    const sl::Allocator& owner = static_cast<WatchingAllocator*>(context)->inner;
                    owner.deallocate(owner.context, block, size, alignment);
                },
                this};
    }
};

// A right cache cannot be seen from outside. So this wipes the patches, which are the last thing that it
// allocates, and whoever is not lit again goes dark.
TEST_ON_EVERY_BACKEND(FogCache, LightsAgainOnlyThoseForWhomSomethingChanged) {
    sl::TileOccluder tiles = occluder_of(open_level(400, 100));
    Crowd crowd({{{20, 50}, {1, 0}, 360, 10, 0},
                 {{100, 50}, {1, 0}, 90, 40, 0},
                 {{200, 50}, {1, 0}, 360, 10, 0},
                 {{280, 50}, {1, 0}, 90, 10, 0},
                 {{370, 50}, {1, 0}, 360, 30, 0}});
    WatchingAllocator memory;
    sl::TileFog fog(memory.allocator());
    ASSERT_OK(Crowd({}).light(fog, tiles));
    for (int frame = 0; frame < 2; ++frame)
        ASSERT_OK(crowd.light(fog, tiles));
    std::ranges::fill(memory.last, std::byte{0});

    crowd.eye.set(0, {20.9F, 50.5F});
    crowd.forward.set(0, {0, 1});
    crowd.eye.set(2, {201, 50});
    crowd.forward.set(3, {0, 1});
    ASSERT_OK(tiles.set_tile(375, 50, true));
    ASSERT_OK(crowd.light(fog, tiles));
    sl::MaskBuffer lit(5);
    ASSERT_OK(fog.visible_at(crowd.eye, lit));
    EXPECT_EQ(bits_of(lit), (Lit{false, false, true, true, true}));
}

/// Viewers of a few ranges, among enough walls that each lights tiles of its own.
struct Town {
    support::Random random{12};
    Tiles level = open_level(400, 300);
    std::vector<Viewer> viewers;

    explicit Town(std::size_t count) : viewers(count) {
        std::ranges::generate(level.elements, [&] { return random.one_in(4) ? 1 : 0; });
        const float ranges[] = {5, 12, 20, 30, 70};
        for (Viewer& viewer : viewers) {
            viewer = draw_viewer(random, level.grid);
            viewer.range = ranges[random.below(std::size(ranges))];
        }
    }

    /// A few viewers trade places in the arrays, and a few take a step.
    Crowd next_frame() {
        const auto any = [&]() -> Viewer& {
            return viewers[random.below(static_cast<std::uint32_t>(viewers.size()))];
        };
        for (std::size_t i = 0; i < viewers.size() / 16; ++i) {
            Viewer& walker = any();
            walker.eye.x += static_cast<float>(random.between(-1, 1));
            std::swap(walker, any());
        }
        return Crowd(viewers);
    }
};

TEST(FogCache, ASteadyGameStopsAllocating) {
    Town town(300);
    const sl::TileOccluder tiles = occluder_of(town.level);
    support::CountingAllocator counter;
    sl::TileFog fog(counter.allocator());
    for (int frame = 0; frame < 100; ++frame)
        ASSERT_OK(town.next_frame().light(fog, tiles));
    const std::size_t requests = counter.requests();
    for (int frame = 0; frame < 100; ++frame)
        expect_as_fresh(fog, tiles, town.next_frame());
    EXPECT_EQ(counter.requests(), requests);
}

TEST(FogCache, AnUpdateDoesWithoutItWhenItsMemoryIsRefused) {
    for (std::size_t grants = 0, refusals = 1; refusals != 0; ++grants) {
        SCOPED_TRACE(grants);
        Town town(300);
        const sl::TileOccluder tiles = occluder_of(town.level);
        support::CountingAllocator counter;
        sl::TileFog fog(counter.allocator());
        // All that an update cannot do without, and then a cache for a smaller level and fewer viewers.
        ASSERT_OK(Crowd({}).light(fog, tiles));
        const Crowd few({town.viewers.begin(), town.viewers.begin() + 20});
        for (int frame = 0; frame < 3; ++frame)
            ASSERT_OK(few.light(fog, occluder_of(open_level(200, 200))));
        counter.fail_after(grants);
        for (int frame = 0; frame < 6; ++frame) {
            if (frame == 3)
                counter.fail_after(support::CountingAllocator::never);
            expect_as_fresh(fog, tiles, frame == 0 ? few : town.next_frame());
        }
        refusals = counter.refusals();
        EXPECT_TRUE(refusals != 0 || grants >= 5);
    }
}

TEST(FogCache, KeepsToItsStatedMemory) {
    Tiles level = open_level(300, 300);
    std::ranges::fill(level.elements, 1);
    const sl::TileOccluder tiles = occluder_of(level);
    // More viewers than it keeps, who ask for a gigabyte of patches. Only a few take part, for time.
    std::vector<Viewer> viewers(140'000, {{0, 0}, {1, 0}, 360, 100, 0});
    sl::MaskBuffer chosen(viewers.size());
    for (std::size_t row = 0; row < 280; ++row) {
        viewers[500 * row].eye = {150, static_cast<float>(row)};
        chosen.set(500 * row, row % 3 == 0);
    }
    const Crowd crowd(viewers);
    support::CountingAllocator counter;
    sl::TileFog fog(counter.allocator());
    for (int frame = 0; frame < 3; ++frame)
        expect_as_fresh(fog, tiles, crowd, {.where = chosen});
    EXPECT_GT(counter.live_bytes(), std::size_t{64} << 20);
    EXPECT_LT(counter.live_bytes(), std::size_t{75} << 20);
}

} // namespace
} // namespace fog_test
