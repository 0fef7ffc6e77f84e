// Perception and tracking through the C API, beside their C++ twins.
#include "kernel_calls.hpp"
#include "twins.hpp"

#include "support/counting_allocator.hpp"

#include <algorithm>
#include <cstring>

namespace {

/// `BY_DIMENSION(sl_tracker, _update)` is `sl_tracker2_update` or `sl_tracker3_update`.
#define BY_DIMENSION(stem, rest) by_dimension<D>(stem##2##rest, stem##3##rest)
#define PERCEPTION(member) BY_DIMENSION(sl_perception, _##member)
#define TRACKER(member) BY_DIMENSION(sl_tracker, _##member)

template <int D>
auto by_dimension(auto two, auto three) {
    if constexpr (D == 2)
        return two;
    else
        return three;
}

template <int D>
using CPerception = std::conditional_t<D == 2, SlPerception2, SlPerception3>;
template <int D>
using CTracker = std::conditional_t<D == 2, SlTracker2, SlTracker3>;
template <int D>
using CContact = std::conditional_t<D == 2, SlContact2, SlContact3>;

bool same_bytes(const auto& c, const auto& cpp) {
    return c.size == cpp.size() && (cpp.empty() || std::memcmp(c.data, cpp.data(), cpp.size_bytes()) == 0);
}

/// The same agents in both languages. With `everything`, no member keeps its default.
template <int D>
struct World {
    static constexpr std::size_t n = 200;

    float floats[7][n];
    std::uint32_t layers[n];
    std::uint32_t selves[n];
    std::uint64_t ids[2][n];
    std::uint64_t awake[4] = {~0x11ULL, ~0x2200ULL, ~0ULL, ~0x4ULL};
    support::Random random{3};
    std::size_t tasks = 0;

    std::conditional_t<D == 2, SlObservers2, SlObservers3> c_observers =
        defaults(BY_DIMENSION(sl_observers, _defaults));
    std::conditional_t<D == 2, SlTargets2, SlTargets3> c_targets =
        defaults(BY_DIMENSION(sl_targets, _defaults));
    SlQuery c_query = defaults(sl_query_defaults);
    SlTrackingFrame c_frame = defaults(sl_tracking_frame_defaults);
    SlTrackingOptions c_options = defaults(sl_tracking_options_defaults);
    sl::Observers<D> observers;
    sl::Targets<D> targets;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;

    explicit World(bool everything) {
        for (std::size_t i = 0; i < n; ++i) {
            for (auto& array : floats)
                array[i] = random.symmetric(3);
            floats[6][i] = random.positive(0);
            layers[i] = random.below(4);
            selves[i] = random.below(n);
            ids[0][i] = random.next();
            ids[1][i] = random.next();
        }
        const auto many = [&](int k) {
            return by_dimension<D>(sl_vec2_many(floats[k], floats[k + 1], n),
                                   sl_vec3_many(floats[k], floats[k + 1], floats[k + 2], n));
        };
        const float* const arrays[] = {floats[0], floats[1], floats[2], floats[3], floats[4], floats[5]};
        c_observers.eye = c_targets.position = many(0);
        c_observers.forward = many(3);
        c_observers.cone = sl_cone_one(sl_cone_from_fov_degrees(120, 5));
        c_observers.self.is_same_index = true;
        c_frame.observer_ids = {ids[0], n};
        c_frame.target_ids = {ids[1], n};
        observers.eye = targets.position = sl::VecView<D>(arrays, n);
        observers.forward = sl::VecView<D>(arrays + 3, n);
        observers.cone = sl::Cone::from_fov_degrees(120, 5);
        observers.self = sl::same_index;
        frame.observer_ids = ids[0];
        frame.target_ids = ids[1];
        if (everything)
            set_the_rest();
    }

    void set_the_rest() {
        c_observers.self = {sl_uint32_many(selves, n), false};
        c_observers.sees_layers = sl_uint32_one(2);
        c_targets.layers = sl_uint32_in({layers, n});
        c_targets.radius = c_frame.visibility_factor = sl_float_in({floats[6], n});
        c_frame.gain_cone = sl_cone_one(sl_cone_from_fov_degrees(90, 4));
        c_query = {sizeof c_query, 3, 5000, {run_backwards, &tasks, 4}, false, 1U << 20};
        c_options = {sizeof c_options, true, 150, 0.6F, 9.0F, 0.25F, 0.5F, &c_query};
        c_observers.occluders = {by_dimension<D>(kernel_calls::c_physics2, kernel_calls::c_physics3), 2};
        c_observers.where = {awake, n};
        observers.occluders = kernel_calls::cpp_physics<D>();
        observers.where = sl::MaskView(awake, n);
        observers.self = selves;
        observers.sees_layers = 2U;
        targets.layers = layers;
        targets.radius = frame.visibility_factor = floats[6];
        frame.gain_cone = sl::Cone::from_fov_degrees(90, 4);
        options = {true, 150, 0.6F, 9.0F, 0.25F, 0.5F, {.nearest = 3, .max_pairs = 5000}};
        if constexpr (D == 3) {
            c_observers.vertical_fov_degrees = sl_float_one(50);
            c_observers.up = sl_vec3_one(0, 0, 1);
            observers.vertical_fov_degrees = 50.0F;
            observers.up = {0, 0, 1};
        }
    }

    void step() {
        c_frame.seconds = frame.seconds += 0.25;
        for (float& x : floats[0])
            x += random.symmetric(0);
    }
};

TEST(CObjects, SortedOrdersTheRowsUnlessTheStructIsOlder) {
    World<2> world(false);
    SlPerception2* c = nullptr;
    ASSERT_C_OK(sl_perception2_create(nullptr, &c));
    const auto rows_rise = [&] {
        EXPECT_C_OK(sl_perception2_update(c, &world.c_observers, &world.c_targets, &world.c_query));
        bool rise = true;
        for (std::size_t i = 0; i < World<2>::n; ++i) {
            const SlUint32View row = sl_perception2_targets_of(c, i);
            rise &= std::is_sorted(row.data, row.data + row.size);
        }
        return rise;
    };
    EXPECT_FALSE(rows_rise()) << "the world is too small to show anything";
    world.c_query.sorted = true;
    EXPECT_TRUE(rows_rise());
    world.c_query.struct_size = offsetof(SlQuery, sorted);
    EXPECT_FALSE(rows_rise());
    sl_perception2_destroy(c);
}

template <int D>
void expect_same_counts(SlPairView c, sl::PairView cpp, const World<D>& world) {
    std::vector<float> c_counts(world.n);
    std::vector<float> counts(world.n);
    EXPECT_C_OK(BY_DIMENSION(sl_count_targets, )(c, world.c_observers.eye, &world.c_targets,
                                                 {c_counts.data(), world.n}, nullptr));
    EXPECT_OK(sl::count_targets(cpp, world.observers.eye, world.targets, counts));
    EXPECT_EQ(c_counts, counts);
}

/// The last target is out of range.
template <int D>
void expect_same_explanations(const World<D>& world, auto explain_in_c, auto explain_in_cpp) {
    for (std::size_t i = 0; i <= world.n; ++i) {
        SlExplanation c{SL_SIGHT_REASON_SEEN, SL_NO_INDEX};
        sl::Explanation cpp;
        EXPECT_SAME_STATUS(explain_in_c(i / 2, i, &c), explain_in_cpp(i / 2, i, cpp));
        EXPECT_TRUE(c.reason == static_cast<int>(cpp.reason) && c.occluder == cpp.occluder);
        EXPECT_STREQ(sl_explanation_to_string(c), sl::to_string(cpp));
        EXPECT_STREQ(sl_sight_reason_to_string(c.reason), sl::to_string(cpp.reason));
    }
    EXPECT_REFUSED(explain_in_c(0, 0, nullptr));
}

template <int D>
void compare_perception(bool everything) {
    World<D> world(everything);
    sl::Perception<D> cpp;
    CPerception<D>* c = nullptr;
    ASSERT_C_OK(PERCEPTION(create)(nullptr, &c));
    EXPECT_C_OK(PERCEPTION(update)(c, &world.c_observers, &world.c_targets, world.c_options.query));
    EXPECT_OK(cpp.update(world.observers, world.targets, world.options.query));
    EXPECT_GT(cpp.pair_count(), 50U);
    expect_same_counts(PERCEPTION(as_pair_view)(c), cpp, world);
    expect_same_explanations(
        world,
        [&](std::size_t i, std::size_t j, SlExplanation* why) {
            return BY_DIMENSION(sl_explain, )(&world.c_observers, &world.c_targets, i, j, why,
                                              world.c_options.query);
        },
        [&](std::size_t i, std::size_t j, sl::Explanation& why) {
            return sl::explain(world.observers, world.targets, i, j, why, world.options.query);
        });

    world.c_query.max_rays = world.options.query.max_rays = 1;
    EXPECT_EQ(PERCEPTION(update)(c, &world.c_observers, &world.c_targets, &world.c_query),
              static_cast<int>(cpp.update(world.observers, world.targets, world.options.query)));
    world.c_query.max_rays = 0;
    world.c_query.max_pairs = 1;
    EXPECT_EQ(PERCEPTION(update)(c, &world.c_observers, &world.c_targets, &world.c_query),
              SL_STATUS_TOO_MANY_PAIRS);
    EXPECT_EQ(PERCEPTION(pair_count)(c), cpp.pair_count());
    for (std::size_t i = 0; i <= world.n; ++i) {
        EXPECT_TRUE(same_bytes(PERCEPTION(targets_of)(c, i), cpp.targets_of(i)));
        SlUint32View c_seers{};
        std::span<const std::uint32_t> seers;
        EXPECT_EQ(PERCEPTION(observers_of)(c, i, &c_seers), static_cast<int>(cpp.observers_of(i, seers)));
        EXPECT_TRUE(same_bytes(c_seers, seers));
    }

    world.c_targets = defaults(BY_DIMENSION(sl_targets, _defaults));
    EXPECT_C_OK(PERCEPTION(update)(c, &world.c_observers, &world.c_targets, nullptr));
    EXPECT_EQ(PERCEPTION(observer_count)(c), world.n);
    EXPECT_EQ(PERCEPTION(target_count)(c), 0U);
    PERCEPTION(destroy)(c);
}

template <int D>
void expect_same_contact(const CContact<D>& c, const sl::Contact<D>& cpp) {
    EXPECT_TRUE(c.target == cpp.target && c.last_seen_seconds == cpp.last_seen_seconds &&
                c.visibility == cpp.visibility && c.awareness == cpp.awareness && c.seen == cpp.seen &&
                c.alert == cpp.alert);
    EXPECT_EQ(std::memcmp(&c.last_seen_position, &cpp.last_seen_position, sizeof c.last_seen_position), 0);
}

template <int D>
void expect_same_state(const CTracker<D>* c, const sl::Tracker<D>& cpp, const World<D>& world) {
    EXPECT_TRUE(same_bytes(TRACKER(gained)(c), cpp.gained()));
    EXPECT_TRUE(same_bytes(TRACKER(lost)(c), cpp.lost()));
    EXPECT_TRUE(same_bytes(TRACKER(alerted)(c), cpp.alerted()));
    EXPECT_EQ(TRACKER(pair_count)(c), cpp.pair_count());
    const auto rays = TRACKER(rays)(c);
    EXPECT_EQ(rays.ticket, cpp.rays().ticket);
    EXPECT_TRUE(same_bytes(SlFloatView{rays.from.x, rays.from.size}, cpp.rays().from.x()));
    EXPECT_TRUE(same_bytes(SlFloatView{rays.to.y, rays.to.size}, cpp.rays().to.y()));
    EXPECT_TRUE(same_bytes(rays.observer, cpp.rays().observer));
    EXPECT_TRUE(same_bytes(rays.target, cpp.rays().target));
    for (const std::uint64_t id : world.ids[0]) {
        CContact<D> c_contacts[3];
        sl::Contact<D> room[3];
        const std::span<sl::Contact<D>> contacts = cpp.contacts_of(id, room);
        EXPECT_EQ(TRACKER(contact_count)(c, id), cpp.contact_count(id));
        ASSERT_EQ(TRACKER(contacts_of)(c, id, c_contacts, 3), contacts.size());
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            CContact<D> one{};
            EXPECT_TRUE(TRACKER(contact)(c, id, contacts[i].target, &one));
            EXPECT_TRUE(TRACKER(contact)(c, id, contacts[i].target, nullptr));
            expect_same_contact(one, contacts[i]);
            expect_same_contact(c_contacts[i], contacts[i]);
        }
        EXPECT_FALSE(TRACKER(contact)(c, id, id, c_contacts));
        EXPECT_EQ(TRACKER(contacts_of)(c, id, nullptr, 3), 0U);
    }
}

template <int D>
void compare_tracking(bool everything) {
    World<D> world(everything);
    sl::Tracker<D> cpp;
    CTracker<D>* c = nullptr;
    CTracker<D>* saved = nullptr;
    ASSERT_C_OK(TRACKER(create)(nullptr, &c));
    ASSERT_C_OK(TRACKER(create)(nullptr, &saved));
    std::size_t events[3] = {};
    for (int frame = 0; frame < 12; ++frame) {
        world.step();
        EXPECT_C_OK(TRACKER(update)(c, &world.c_observers, &world.c_targets, &world.c_frame,
                                    everything ? &world.c_options : nullptr));
        EXPECT_OK(cpp.update(world.observers, world.targets, world.frame, world.options));
        expect_same_state(c, cpp, world);
        events[0] += cpp.gained().size();
        events[1] += cpp.lost().size();
        events[2] += cpp.alerted().size();
        const std::uint64_t clear[] = {world.random.next(), world.random.next(), world.random.next()};
        const sl::Rays<D> rays = cpp.rays();
        EXPECT_C_OK(TRACKER(answer)(c, rays.ticket, {clear, rays.size()}));
        EXPECT_OK(cpp.answer(rays.ticket, sl::MaskView(clear, rays.size())));
    }
    EXPECT_GT(std::min({events[0], events[1], events[2]}), 0U);
    EXPECT_C_OK(TRACKER(copy_from)(saved, c));
    TRACKER(destroy)(c);
    expect_same_state(saved, cpp, world);
    TRACKER(destroy)(saved);
}

template <int D>
void refuse_bad_perception_calls() {
    World<D> world(true);
    CPerception<D>* c = nullptr;
    SlUint32View seers{};
    EXPECT_REFUSED(PERCEPTION(create)(nullptr, nullptr));
    EXPECT_REFUSED(PERCEPTION(update)(nullptr, &world.c_observers, &world.c_targets, nullptr));
    EXPECT_REFUSED(PERCEPTION(observers_of)(nullptr, 0, &seers));
    EXPECT_EQ(PERCEPTION(targets_of)(nullptr, 0).size + PERCEPTION(pair_count)(nullptr) +
                  PERCEPTION(observer_count)(nullptr) + PERCEPTION(target_count)(nullptr),
              0U);
    PERCEPTION(destroy)(nullptr);

    ASSERT_C_OK(PERCEPTION(create)(nullptr, &c));
    EXPECT_REFUSED(PERCEPTION(update)(c, nullptr, &world.c_targets, nullptr));
    EXPECT_REFUSED(PERCEPTION(update)(c, &world.c_observers, nullptr, nullptr));
    for (std::size_t* size :
         {&world.c_observers.struct_size, &world.c_targets.struct_size, &world.c_query.struct_size}) {
        --*size;
        EXPECT_REFUSED(PERCEPTION(update)(c, &world.c_observers, &world.c_targets, &world.c_query));
        ++*size;
    }
    EXPECT_C_OK(PERCEPTION(update)(c, &world.c_observers, &world.c_targets, &world.c_query));
    EXPECT_REFUSED(PERCEPTION(observers_of)(c, 0, nullptr));
    PERCEPTION(destroy)(c);
}

template <int D>
void refuse_bad_tracker_calls() {
    World<D> world(true);
    CTracker<D>* c = nullptr;
    CContact<D> contact{};
    const auto update = [&] {
        return TRACKER(update)(c, &world.c_observers, &world.c_targets, &world.c_frame, &world.c_options);
    };
    EXPECT_REFUSED(TRACKER(create)(nullptr, nullptr));
    EXPECT_REFUSED(update());
    EXPECT_REFUSED(TRACKER(answer)(nullptr, 0, {}));
    EXPECT_FALSE(TRACKER(contact)(nullptr, 0, 0, &contact));
    EXPECT_EQ(TRACKER(gained)(nullptr).size + TRACKER(lost)(nullptr).size + TRACKER(alerted)(nullptr).size +
                  TRACKER(rays)(nullptr).from.size + TRACKER(contacts_of)(nullptr, 0, &contact, 1) +
                  TRACKER(contact_count)(nullptr, 0) + TRACKER(pair_count)(nullptr),
              0U);
    TRACKER(destroy)(nullptr);

    ASSERT_C_OK(TRACKER(create)(nullptr, &c));
    EXPECT_REFUSED(TRACKER(copy_from)(c, nullptr));
    EXPECT_REFUSED(TRACKER(copy_from)(nullptr, c));
    EXPECT_REFUSED(TRACKER(update)(c, nullptr, &world.c_targets, &world.c_frame, nullptr));
    EXPECT_REFUSED(TRACKER(update)(c, &world.c_observers, nullptr, &world.c_frame, nullptr));
    EXPECT_REFUSED(TRACKER(update)(c, &world.c_observers, &world.c_targets, nullptr, nullptr));
    for (std::size_t* size :
         {&world.c_frame.struct_size, &world.c_options.struct_size, &world.c_query.struct_size}) {
        --*size;
        EXPECT_REFUSED(update());
        ++*size;
    }
    EXPECT_C_OK(update());
    TRACKER(destroy)(c);
}

/// The counting allocator fails the test if a block is not given back as it was taken.
template <class Object>
void use_the_allocator(SlStatus (*create)(const SlAllocator*, Object**), void (*destroy)(Object*),
                       auto update) {
    support::CountingAllocator counting;
    const sl::Allocator cpp = counting.allocator();
    const SlAllocator half{cpp.allocate, nullptr, cpp.context};
    const SlAllocator whole{cpp.allocate, cpp.deallocate, cpp.context};
    Object* object = nullptr;
    EXPECT_REFUSED(create(&half, &object));
    counting.fail_after(0);
    EXPECT_EQ(create(&whole, &object), SL_STATUS_OUT_OF_MEMORY);
    EXPECT_EQ(object, nullptr);
    counting.fail_after(1);
    ASSERT_C_OK(create(&whole, &object));
    EXPECT_EQ(update(object), SL_STATUS_OUT_OF_MEMORY);
    counting.fail_after(counting.never);
    EXPECT_C_OK(update(object));
    destroy(object);
    EXPECT_EQ(counting.live_bytes(), 0U);
}

TEST(CPerception, MatchesItsTwin) {
    for (const bool everything : {false, true}) {
        compare_perception<2>(everything);
        compare_perception<3>(everything);
    }
}

TEST(CTracker, MatchesItsTwin) {
    for (const bool everything : {false, true}) {
        compare_tracking<2>(everything);
        compare_tracking<3>(everything);
    }
}

TEST(CPerception, RefusesNullPointersAndWrongSizes) {
    refuse_bad_perception_calls<2>();
    refuse_bad_perception_calls<3>();
}

TEST(CTracker, RefusesNullPointersAndWrongSizes) {
    refuse_bad_tracker_calls<2>();
    refuse_bad_tracker_calls<3>();
}

TEST(CObjects, TakeAllTheirMemoryFromTheAllocator) {
    World<3> world(false);
    use_the_allocator(sl_perception3_create, sl_perception3_destroy, [&](SlPerception3* c) {
        return sl_perception3_update(c, &world.c_observers, &world.c_targets, nullptr);
    });
    use_the_allocator(sl_tracker3_create, sl_tracker3_destroy, [&](SlTracker3* c) {
        return sl_tracker3_update(c, &world.c_observers, &world.c_targets, &world.c_frame, nullptr);
    });
}

} // namespace
