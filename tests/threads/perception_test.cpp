// Perception and split kernel calls with every task on a thread of its own, so that ThreadSanitizer sees any
// two that share memory.
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"
#include "support/sight.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <thread>

namespace support {
namespace {

constexpr Recipe crowds[] = {
    {.observers = 40'000,
     .targets = 40'000,
     .neighbours = 4,
     .eyes = Eyes::shared,
     .selves = Selves::same_index},
    {.dimension = 2,
     .observers = 9'000,
     .targets = 20'000,
     .layout = Layout::far_crowds,
     .neighbours = 4,
     .strays = Strays::few_awkward,
     .ranges = Ranges::few_unlimited,
     .angles = Angles::mixed,
     .radii = Radii::few_giants,
     .layers = Layers::teams,
     .nearest = 3},
    {.observers = 30'000, .targets = 50, .vertical = Vertical::mixed},
    {.observers = 3'000, .targets = 3'000, .walls = Walls::three_lists},
    {.dimension = 2,
     .observers = 1'000,
     .targets = 3'000,
     .ranges = Ranges::unlimited,
     .nearest = 2,
     .walls = Walls::many},
};

template <class Body>
void on_three_threads(Body body) {
    std::thread threads[] = {std::thread(body, 0U), std::thread(body, 1U), std::thread(body, 2U)};
    for (std::thread& thread : threads)
        thread.join();
}

TEST(PerceptionThreads, GiveTheSerialResult) {
    for (const Recipe& recipe : crowds) {
        SCOPED_TRACE(describe(recipe));
        const World world(recipe);
        Sight serial(recipe.dimension), sight(recipe.dimension);
        ASSERT_OK(serial.update(world));
        ASSERT_EQ(fault_in(serial, world, 20), "");
        std::uint32_t threads = 2;
        on_every_backend([&] {
            Scheduler scheduler(Order::at_once, threads);
            ASSERT_OK(sight.update(world, {.executor = scheduler.executor()}));
            EXPECT_EQ(sight.hash(), serial.hash()) << threads << " threads";
            EXPECT_GT(scheduler.tasks_run(), 1U);
            threads += 3;
        });
    }
}

/// A crowd on a square of ground, with walls of each kind. In 2D the ground is x and y, in 3D x and z.
struct WalledCrowd {
    static constexpr std::uint32_t side = 128;

    WalledCrowd() {
        Random random(1);
        const auto across = [&] { return random.positive(7); };
        while (solid_place.size() < 1'500) {
            solid_place.push_back({across(), 2 + random.positive(0), across()});
            flat_place.push_back({across(), across()});
        }
        std::vector<std::uint8_t> solid;
        std::vector<float> heights;
        while (solid.size() < std::size_t{side} * side) {
            solid.push_back(random.one_in(20) ? 1 : 0);
            heights.push_back(2.25F * random.positive(0));
        }
        sl::Vec2Buffer starts, ends;
        sl::Vec3Buffer corners;
        std::vector<std::uint32_t> indices;
        while (starts.size() < 200) {
            const sl::Vec2 a{across(), across()}, b{a.x + random.symmetric(2), a.y + random.symmetric(2)};
            starts.push_back(a);
            ends.push_back(b);
            for (const sl::Vec3 corner : {sl::Vec3{a.x, 0, a.y}, {b.x, 0, b.y}, {a.x, 9, a.y}}) {
                indices.push_back(static_cast<std::uint32_t>(corners.size()));
                corners.push_back(corner);
            }
        }
        EXPECT_OK(tiles.set({.width = side, .height = side}, solid));
        EXPECT_OK(segments.set(starts, ends));
        EXPECT_OK(terrain.set({.width = side, .height = side}, heights));
        EXPECT_OK(mesh.set(corners, indices));
    }

    sl::Vec2Buffer flat_place;
    sl::Vec3Buffer solid_place;
    sl::TileOccluder tiles;
    sl::SegmentOccluder segments;
    sl::TerrainOccluder terrain;
    sl::MeshOccluder mesh;
};

/// Three objects search the same walls at once, two of them with tasks of their own.
template <int D>
void check_shared_walls(sl::VecView<D> place, const sl::Occluders<D>& walls) {
    using Rows = std::vector<std::vector<std::uint32_t>>;
    const auto rows_of = [&](const sl::Occluders<D>& occluders, const sl::Query& query) {
        sl::Perception<D> sight;
        EXPECT_OK(sight.update({.eye = place,
                                .forward = place,
                                .cone = sl::Cone::from_fov_degrees(120, 8),
                                .self = sl::same_index,
                                .occluders = occluders},
                               {.position = place}, query));
        Rows rows;
        for (std::size_t i = 0; i < sight.observer_count(); ++i)
            rows.emplace_back(sight.targets_of(i).begin(), sight.targets_of(i).end());
        return rows;
    };
    for (const std::uint32_t nearest : {0U, 2U}) {
        const Rows expected = rows_of(walls, {.nearest = nearest});
        EXPECT_TRUE(expected != rows_of({}, {.nearest = nearest}) && expected != Rows(place.size()));
        on_three_threads([&](unsigned thread) {
            Scheduler scheduler(Order::at_once, thread + 1);
            EXPECT_TRUE(rows_of(walls, {.nearest = nearest, .executor = scheduler.executor()}) == expected);
            EXPECT_EQ(scheduler.tasks_run() != 0, thread != 0);
        });
    }
}

TEST(PerceptionThreads, ShareWallsOfEachKind) {
    const WalledCrowd crowd;
    check_shared_walls<2>(crowd.flat_place, crowd.tiles);
    check_shared_walls<2>(crowd.flat_place, crowd.segments);
    check_shared_walls<3>(crowd.solid_place, crowd.terrain);
    check_shared_walls<3>(crowd.solid_place, crowd.mesh);
}

TEST(PerceptionThreads, AgreeOnThePairLimit) {
    const World world(crowds[0]);
    Sight sight(3);
    Scheduler scheduler(Order::at_once, 4);
    ASSERT_OK(sight.update(world));
    const std::size_t pairs = sight.pair_count();
    const std::uint64_t expected = sight.hash();
    for (const std::size_t limit : {std::size_t{0}, pairs / 2, pairs - 1, pairs}) {
        EXPECT_EQ(sight.update(world, {.max_pairs = limit, .executor = scheduler.executor()}),
                  limit < pairs ? sl::Status::too_many_pairs : sl::Status::ok);
        EXPECT_EQ(sight.hash(), expected);
    }
}

TEST(PerceptionThreads, NeverCallTheAllocator) {
    struct Watch {
        CountingAllocator counter;
        Scheduler scheduler{Order::at_once, 4};

        static sl::Allocator outside_tasks(void* context) {
            auto& self = *static_cast<Watch*>(context);
            EXPECT_FALSE(self.scheduler.running());
            return self.counter.allocator();
        }
    } watch;
    const auto allocate = [](void* context, std::size_t size, std::size_t alignment) {
        const sl::Allocator inner = Watch::outside_tasks(context);
        return inner.allocate(inner.context, size, alignment);
    };
    const auto deallocate = [](void* context, void* block, std::size_t size, std::size_t alignment) {
        const sl::Allocator inner = Watch::outside_tasks(context);
        inner.deallocate(inner.context, block, size, alignment);
    };
    Sight sight(3, {allocate, deallocate, &watch});
    for (const std::uint32_t neighbours : {1U, 40U}) {
        const World world({.observers = 10'000, .targets = 10'000, .neighbours = neighbours});
        ASSERT_OK(sight.update(world, {.executor = watch.scheduler.executor()}));
        EXPECT_EQ(fault_in(sight, world, 20), "");
    }
    EXPECT_GT(watch.scheduler.tasks_run(), 0U);
    EXPECT_GT(watch.counter.requests(), 0U);
}

TEST(PerceptionThreads, ShareInputsAndAFinishedResult) {
    const World world({});
    Sight shared(3);
    ASSERT_OK(shared.update(world));
    on_three_threads([&](unsigned /*thread*/) {
        Sight own(3);
        ASSERT_OK(own.update(world));
        EXPECT_EQ(own.hash(), shared.hash());
    });
}

TEST(PerceptionThreads, AreUnmovedByAChangeOfBackEnd) {
    const World world({});
    Sight first(3);
    ASSERT_OK(first.update(world));
    const sl::Backend before = sl::active_backend();
    on_three_threads([&](unsigned thread) {
        const std::span<const sl::Backend> backends = sl::available_backends();
        Sight sight(3);
        for (std::size_t frame = 0; frame < scaled(200, 10); ++frame) {
            ASSERT_OK(sl::set_backend(backends[(frame + thread) % backends.size()]));
            ASSERT_OK(sight.update(world));
            ASSERT_EQ(sight.hash(), first.hash());
        }
    });
    ASSERT_OK(sl::set_backend(before));
}

TEST(RangeThreads, WriteOneMaskTogether) {
    const World world({.observers = 1, .targets = 50'001, .neighbours = 20'000});
    const sl::Vec3View position = world.position.view();
    const sl::Cone cone = sl::Cone::from_fov_degrees(120, 16);
    sl::MaskBuffer whole(position.size()), parts(position.size());
    ASSERT_OK(sl::in_cone({0, 0, 0}, {1, 0, 0}, cone, position, whole));
    Scheduler scheduler(Order::at_once, 7);
    ASSERT_OK(sl::for_each_range(scheduler.executor(), position.size(), [&](sl::Range range) {
        return sl::in_cone({0, 0, 0}, {1, 0, 0}, cone, position.subspan(range.first, range.count),
                           parts.subspan(range.first, range.count));
    }));
    EXPECT_GT(scheduler.tasks_run(), 1U);
    EXPECT_TRUE(whole.any());
    EXPECT_TRUE(std::equal(whole.begin(), whole.end(), parts.begin(), parts.end()));
}

} // namespace
} // namespace support
