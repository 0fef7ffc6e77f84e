// Perception and tracking through the C API, beside their C++ twins.
#include "world.hpp"

#include "support/counting_allocator.hpp"

#include <algorithm>
#include <cstring>

namespace {

using namespace c_world;

TEST(CObjects, SortedOrdersTheRows) {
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
    world.c_query.max_rays = SIZE_MAX;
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
    EXPECT_TRUE(same_bytes(TRACKER(calmed)(c), cpp.calmed()));
    EXPECT_TRUE(same_bytes(TRACKER(ray_indices)(c).observer, cpp.ray_indices().observer));
    EXPECT_TRUE(same_bytes(TRACKER(ray_indices)(c).target, cpp.ray_indices().target));
    for (std::size_t i = 0; i <= world.n; ++i)
        EXPECT_TRUE(same_bytes(TRACKER(targets_of)(c, i), cpp.targets_of(i)));
    const auto forgotten = TRACKER(forgotten)(c);
    ASSERT_EQ(forgotten.size, cpp.forgotten().size());
    for (std::size_t i = 0; i < forgotten.size; ++i) {
        EXPECT_EQ(forgotten.data[i].observer_index, cpp.forgotten()[i].observer_index);
        expect_same_contact(forgotten.data[i].contact, cpp.forgotten()[i].contact);
    }
    expect_same_counts(TRACKER(as_pair_view)(c), cpp, world);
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

/// The saved bytes hold the queues, so they show whether each call did the same.
template <int D>
void compare_changes(CTracker<D>* c, sl::Tracker<D>& cpp, const World<D>& world) {
    const std::uint64_t observer = world.ids[0][1];
    const std::uint64_t target = world.ids[1][2];
    const auto c_place = by_dimension<D>(SlVec2{1, 2}, SlVec3{1, 2, 3});
    const auto place = by_dimension<D>(sl::Vec2{1, 2}, sl::Vec3{1, 2, 3});
    const std::conditional_t<D == 2, SlStimulus2, SlStimulus3> c_noise{observer, target, c_place, 0.75F,
                                                                       0.125F};
    const sl::Stimulus<D> noise[] = {{observer, target, place, 0.75F, 0.125F}};
    EXPECT_SAME_STATUS(TRACKER(stimulate)(c, {&c_noise, 1}), cpp.stimulate(noise));
    EXPECT_SAME_STATUS(TRACKER(forget)(c, observer, target), cpp.forget(observer, target));
    EXPECT_SAME_STATUS(TRACKER(forget_target)(c, world.ids[1][3]), cpp.forget_target(world.ids[1][3]));
    EXPECT_SAME_STATUS(TRACKER(shift_origin)(c, c_place), cpp.shift_origin(place));

    std::vector<std::uint8_t> c_bytes(TRACKER(saved_size)(c));
    std::vector<std::uint8_t> bytes(cpp.saved_size());
    EXPECT_EQ(TRACKER(save)(c, {c_bytes.data(), c_bytes.size() - 1}), SL_STATUS_SIZE_MISMATCH);
    EXPECT_C_OK(TRACKER(save)(c, {c_bytes.data(), c_bytes.size()}));
    EXPECT_OK(cpp.save(std::as_writable_bytes(std::span(bytes))));
    EXPECT_TRUE(c_bytes == bytes);
    EXPECT_REFUSED(TRACKER(load)(c, {bytes.data(), bytes.size() - 1}));
    EXPECT_REFUSED(TRACKER(load)(c, {nullptr, bytes.size()}));
    EXPECT_C_OK(TRACKER(forget_target)(c, target));
    EXPECT_C_OK(TRACKER(load)(c, {bytes.data(), bytes.size()}));
}

template <int D>
void compare_tracking(bool everything) {
    World<D> world(everything);
    sl::Tracker<D> cpp;
    CTracker<D>* c = nullptr;
    CTracker<D>* saved = nullptr;
    ASSERT_C_OK(TRACKER(create)(nullptr, &c));
    ASSERT_C_OK(TRACKER(create)(nullptr, &saved));
    std::size_t events[5] = {};
    for (int frame = 0; frame < 12; ++frame) {
        world.step();
        EXPECT_C_OK(TRACKER(update)(c, &world.c_observers, &world.c_targets, &world.c_frame,
                                    everything ? &world.c_options : nullptr));
        EXPECT_OK(cpp.update(world.observers, world.targets, world.frame, world.options));
        expect_same_state(c, cpp, world);
        events[0] += cpp.gained().size();
        events[1] += cpp.lost().size();
        events[2] += cpp.alerted().size();
        events[3] += cpp.calmed().size();
        events[4] += cpp.forgotten().size();
        for (const sl::SightEvent& e : cpp.alerted().first(std::min<std::size_t>(cpp.alerted().size(), 1)))
            EXPECT_SAME_STATUS(TRACKER(forget)(c, e.observer, e.target), cpp.forget(e.observer, e.target));
        if (frame == 6)
            compare_changes(c, cpp, world);
        const std::uint64_t clear[] = {world.random.next(), world.random.next(), world.random.next()};
        const sl::Rays<D> rays = cpp.rays();
        EXPECT_C_OK(TRACKER(answer)(c, rays.ticket, {clear, rays.size()}));
        EXPECT_OK(cpp.answer(rays.ticket, sl::MaskView(clear, rays.size())));
    }
    EXPECT_GT(std::min({events[0], events[1], events[2], events[3], events[4]}), 0U);
    expect_same_explanations(
        world,
        [&](std::size_t i, std::size_t j, SlExplanation* why) {
            return TRACKER(explain)(c, &world.c_observers, &world.c_targets, &world.c_frame, &world.c_options,
                                    i, j, why);
        },
        [&](std::size_t i, std::size_t j, sl::Explanation& why) {
            return cpp.explain(world.observers, world.targets, world.frame, world.options, i, j, why);
        });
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

TEST(CTracker, GroupedLetsIdsRepeat) {
    World<2> world(false);
    const auto c = CREATED(sl_tracker2);
    world.ids[0][1] = world.ids[0][0];
    EXPECT_REFUSED(
        sl_tracker2_update(c.get(), &world.c_observers, &world.c_targets, &world.c_frame, nullptr));
    world.c_frame.grouped = true;
    EXPECT_C_OK(sl_tracker2_update(c.get(), &world.c_observers, &world.c_targets, &world.c_frame, nullptr));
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
