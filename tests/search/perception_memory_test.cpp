// What perception asks of the engine's memory, and what it leaves when it is refused.
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"
#include "support/sight.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <cmath>

namespace support {
namespace {

/// Between them they take every kind of scratch memory.
constexpr Recipe scenes[] = {
    {.observers = 20, .targets = 60},
    {.dimension = 2, .observers = 500, .targets = 500, .eyes = Eyes::shared, .selves = Selves::same_index},
    {.observers = 200,
     .targets = 900,
     .ranges = Ranges::few_unlimited,
     .angles = Angles::mixed,
     .radii = Radii::few_giants,
     .vertical = Vertical::usual,
     .layers = Layers::teams,
     .nearest = 4},
    {.observers = 400,
     .targets = 1500,
     .layout = Layout::blob,
     .ranges = Ranges::unlimited,
     .angles = Angles::full,
     .layers = Layers::hunters,
     .walls = Walls::few},
    {.dimension = 2,
     .observers = 400,
     .targets = 1500,
     .ranges = Ranges::unlimited,
     .nearest = 3,
     .walls = Walls::many},
    {.dimension = 2, .observers = 9'000, .targets = 9'000, .neighbours = 8, .eyes = Eyes::shared},
    {.observers = 40'000,
     .targets = 40'000,
     .neighbours = 4,
     .ranges = Ranges::few_long,
     .radii = Radii::few_giants,
     .nearest = 2},
    {.observers = 64, .targets = 10'000, .layout = Layout::one_point},
};

/// Runs `body` on each scene, serially and on three threads. A scaled-down run leaves out the last two.
void on_every_scene(void (*body)(const Recipe& recipe, const sl::Query& query)) {
    for (const Recipe& recipe :
         std::span(scenes).first(std::min(scaled(std::size(scenes), 6), std::size(scenes))))
        for (const std::uint32_t threads : {1U, 3U}) {
            SCOPED_TRACE(testing::Message() << threads << " threads, " << describe(recipe));
            Scheduler scheduler(Order::falling, threads);
            body(recipe, {.executor = scheduler.executor()});
        }
}

/// The spans of a good result, as a game might still hold them when an update fails.
class HeldResult {
public:
    explicit HeldResult(Sight& sight) : hash_(sight.hash()), spans_(spans_of(sight)) {
        for (const std::span<const std::uint32_t> span : spans_)
            values_.emplace_back(span.begin(), span.end());
    }

    void expect_intact(Sight& sight) const {
        EXPECT_EQ(sight.hash(), hash_);
        const Spans now = spans_of(sight);
        ASSERT_EQ(now.size(), spans_.size());
        for (std::size_t i = 0; i < now.size(); ++i) {
            ASSERT_TRUE(now[i].data() == spans_[i].data() && now[i].size() == spans_[i].size())
                << "span " << i;
            ASSERT_TRUE(std::equal(now[i].begin(), now[i].end(), values_[i].begin())) << "span " << i;
        }
    }

private:
    using Spans = std::vector<std::span<const std::uint32_t>>;

    static Spans spans_of(Sight& sight) {
        Spans spans(sight.target_count());
        for (std::size_t target = 0; target < sight.target_count(); ++target)
            EXPECT_OK(sight.observers_of(target, spans[target]));
        for (std::size_t i = 0; i < sight.observer_count(); ++i)
            spans.push_back(sight.targets_of(i));
        return spans;
    }

    std::uint64_t hash_;
    Spans spans_;
    std::vector<std::vector<std::uint32_t>> values_;
};

World earlier_world(int dimension) {
    return World({.dimension = dimension, .observers = 9, .targets = 30, .seed = 5});
}

std::uint64_t expected_hash(const World& world) {
    Sight sight(world.recipe.dimension);
    EXPECT_OK(sight.update(world));
    EXPECT_EQ(fault_in(sight, world, 50), "");
    return sight.hash();
}

/// Everyone steps a fiftieth of a range and turns a little.
void walk(World& world) {
    const sl::Vec3Span forward = world.forward.span();
    if (world.recipe.layout != Layout::one_point) {
        const sl::Vec3Span eye = (world.recipe.eyes == Eyes::shared ? world.position : world.eye).span();
        EXPECT_OK(sl::add_scaled(eye, forward, 0.3F, eye));
    }
    for (std::size_t i = 0; i < forward.size(); ++i) {
        const sl::Vec3 v = forward[i];
        forward.set(i, {0.96F * v.x - 0.28F * v.y, 0.28F * v.x + 0.96F * v.y, v.z});
    }
}

TEST(PerceptionMemory, ASteadyFrameAllocatesNothing) {
    on_every_scene([](const Recipe& recipe, const sl::Query& query) {
        constexpr std::size_t warm_up_frames = 4;
        World world(recipe);
        CountingAllocator counter;
        Sight sight(recipe.dimension, counter.allocator());
        for (std::size_t frame = 0; frame < warm_up_frames + scaled(24, 3); ++frame) {
            walk(world);
            const std::size_t requests = counter.requests(), heap = heap_allocations();
            std::span<const std::uint32_t> observers;
            ASSERT_OK(sight.update(world, query));
            ASSERT_OK(sight.observers_of(0, observers));
            if (frame >= warm_up_frames) {
                ASSERT_EQ(counter.requests(), requests) << "frame " << frame;
                ASSERT_EQ(heap_allocations(), heap) << "frame " << frame;
            }
        }
        EXPECT_EQ(fault_in(sight, world, 50), "");
    });
}

/// Hands out one fixed block from front to back, and stays off the heap as it does.
class Arena {
public:
    explicit Arena(std::size_t bytes) : memory_(bytes / sizeof(Line)) {}

    [[nodiscard]] sl::Allocator allocator() {
        return {allocate, [](void*, void*, std::size_t, std::size_t) {}, this};
    }

private:
    struct alignas(64) Line {
        std::byte bytes[64];
    };

    static void* allocate(void* context, std::size_t size, std::size_t /*alignment*/) {
        auto& self = *static_cast<Arena*>(context);
        const std::size_t first = self.used_, lines = size / sizeof(Line) + 1;
        if (lines > self.memory_.size() - first)
            return nullptr;
        self.used_ += lines;
        return &self.memory_[first];
    }

    std::vector<Line> memory_;
    std::size_t used_ = 0;
};

TEST(PerceptionMemory, AllOfItComesFromTheAllocator) {
    on_every_scene([](const Recipe& recipe, const sl::Query& query) {
        const World world(recipe);
        Arena arena(recipe.targets * std::size_t{2000} + (4U << 20));
        const std::size_t heap = heap_allocations();
        Sight sight(recipe.dimension, arena.allocator());
        std::span<const std::uint32_t> observers;
        ASSERT_OK(sight.update(world, query));
        ASSERT_OK(sight.observers_of(0, observers));
        EXPECT_EQ(heap_allocations(), heap);
    });
}

TEST(PerceptionMemory, HalfAnAllocatorIsRefused) {
    CountingAllocator counter;
    const sl::Allocator whole = counter.allocator();
    for (const sl::Allocator half :
         {sl::Allocator{whole.allocate, nullptr, &counter}, {nullptr, whole.deallocate, &counter}})
        EXPECT_EQ(Sight(3, half).update(earlier_world(3)), sl::Status::invalid_argument);
    EXPECT_EQ(counter.requests(), 0U);
}

TEST(PerceptionMemory, FollowsAgentsAndPairsAndNeverTheExtent) {
    constexpr std::uint32_t agents = 5000;
    for (const Layout layout : {Layout::far_crowds, Layout::diagonal, Layout::volume})
        for (const int dimension : {2, 3}) {
            const World world({.dimension = dimension,
                               .observers = agents,
                               .targets = agents,
                               .layout = layout,
                               .neighbours = 1,
                               .strays = Strays::one_far,
                               .ranges = Ranges::mostly_tiny});
            CountingAllocator counter;
            Sight sight(dimension, counter.allocator());
            ASSERT_OK(sight.update(world));
            EXPECT_LT(counter.peak_bytes(), (1U << 20) + 96 * agents + 16 * sight.pair_count())
                << describe(world.recipe);
        }
}

TEST(PerceptionMemory, EachAllocationMayFail) {
    on_every_scene([](const Recipe& recipe, const sl::Query& query) {
        const World world(recipe), earlier = earlier_world(recipe.dimension);
        const std::uint64_t expected = expected_hash(world);
        for (const bool first_update : {true, false})
            for (std::size_t grants = 0;; ++grants) {
                SCOPED_TRACE(testing::Message() << grants << " granted, first update " << first_update);
                CountingAllocator counter;
                Sight sight(recipe.dimension, counter.allocator());
                if (!first_update) {
                    ASSERT_OK(sight.update(earlier));
                }
                const HeldResult held(sight);
                counter.fail_after(grants);
                const sl::Status status = sight.update(world, query);
                if (counter.refusals() == 0) {
                    ASSERT_OK(status);
                    EXPECT_GT(grants, 0U);
                    break;
                }
                ASSERT_EQ(status, sl::Status::out_of_memory);
                held.expect_intact(sight);
                counter.fail_after(CountingAllocator::never);
                ASSERT_OK(sight.update(world, query));
                ASSERT_EQ(sight.hash(), expected);
            }
    });
}

TEST(PerceptionMemory, EachAllocationOfTheInverseMayFail) {
    for (const int dimension : {2, 3})
        for (std::size_t grants = 0;; ++grants) {
            const World world({.dimension = dimension});
            CountingAllocator counter;
            Sight sight(dimension, counter.allocator());
            ASSERT_OK(sight.update(earlier_world(dimension)));
            ASSERT_EQ(fault_in_inverse(sight), "");
            ASSERT_OK(sight.update(world));
            const std::span<const std::uint32_t> untouched = world.self;
            std::span<const std::uint32_t> observers = untouched;
            counter.fail_after(grants);
            const sl::Status status = sight.observers_of(0, observers);
            counter.fail_after(CountingAllocator::never);
            EXPECT_EQ(fault_in(sight, world), "");
            EXPECT_EQ(fault_in_inverse(sight), "");
            if (counter.refusals() == 0) {
                EXPECT_OK(status);
                break;
            }
            EXPECT_EQ(status, sl::Status::out_of_memory);
            EXPECT_EQ(observers.data(), untouched.data());
        }
}

void check_the_pair_limit(const Recipe& recipe, const sl::Query& unlimited) {
    const World world(recipe);
    Sight roomy(recipe.dimension), fresh(recipe.dimension);
    ASSERT_OK(roomy.update(world));
    const std::size_t pairs = roomy.pair_count();
    const std::uint64_t expected = roomy.hash();
    ASSERT_GT(pairs, 1U);
    for (Sight* sight : {&fresh, &roomy}) {
        ASSERT_OK(sight->update(earlier_world(recipe.dimension)));
        const HeldResult held(*sight);
        sl::Query query = unlimited;
        for (const std::size_t limit : {std::size_t{0}, pairs / 2, pairs - 1}) {
            query.max_pairs = limit;
            EXPECT_EQ(sight->update(world, query), sl::Status::too_many_pairs) << limit << " of " << pairs;
            held.expect_intact(*sight);
        }
        // The last two would be 0 if cut to 32 bits, or if one were added.
        for (const std::size_t limit : {pairs, ~std::size_t{0} / 2 + 1, ~std::size_t{0}}) {
            query.max_pairs = limit;
            ASSERT_OK(sight->update(world, query)) << limit << " of " << pairs;
            EXPECT_EQ(sight->hash(), expected);
        }
    }
}

TEST(PerceptionMemory, ThePairLimitIsExactAndCountsAfterNearest) { on_every_scene(check_the_pair_limit); }

TEST(PerceptionMemory, NoPairsAreWithinALimitOfNone) {
    EXPECT_OK(Sight(3).update(World({.ranges = Ranges::zero}), {.max_pairs = 0}));
}

TEST(PerceptionMemory, TooManyPairsComesWithoutTheMemoryForThem) {
    const std::size_t limit = scaled(sl::Query{}.max_pairs, std::size_t{1} << 22);
    const sl::Vec3Buffer position(static_cast<std::size_t>(std::sqrt(1.25 * static_cast<double>(limit))));
    for (const std::uint32_t threads : {1U, 4U}) {
        // At most a quarter of what the limit's pairs would take.
        Arena arena(std::min(limit, std::size_t{1} << 26));
        Scheduler scheduler(Order::falling, threads);
        Sight sight(3, arena.allocator());
        ASSERT_OK(sight.update(earlier_world(3)));
        const HeldResult held(sight);
        EXPECT_EQ(sight.update({position, {1, 0, 0}, sl::Cone::from_fov_degrees(90, 5)},
                               {.position = position},
                               {.max_pairs = limit, .executor = scheduler.executor()}),
                  sl::Status::too_many_pairs);
        held.expect_intact(sight);
    }
}

TEST(PerceptionMemory, AVastNearestTakesRoomForItsRowsAlone) {
    const auto peak_bytes = [](std::uint32_t nearest) {
        CountingAllocator counter;
        Scheduler scheduler(Order::falling, 16);
        Sight sight(3, counter.allocator());
        EXPECT_OK(sight.update(World({.observers = 8000, .targets = 20'000, .nearest = nearest}),
                               {.executor = scheduler.executor()}));
        return counter.peak_bytes();
    };
    EXPECT_LT(peak_bytes(0xffffffffU), 2 * peak_bytes(0));
}

TEST(PerceptionMemory, NearestNeedsNoRoomForThePairsItDrops) {
    const auto agents = static_cast<std::uint32_t>(scaled(3000, 1200));
    const World world({.observers = agents, .targets = agents, .layout = Layout::one_point, .nearest = 2});
    CountingAllocator counter;
    Sight sight(3, counter.allocator());
    ASSERT_OK(sight.update(world, {.max_pairs = 2 * agents}));
    EXPECT_EQ(fault_in(sight, world, 20), "");
    EXPECT_LT(counter.peak_bytes(), std::size_t{agents} * agents);
}

} // namespace
} // namespace support
