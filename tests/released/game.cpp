// A C++ program written against 0.1.0.
#include <sightlane/sightlane.hpp>

#include <cstdio>
#include <string_view>
#include <vector>

namespace sl = sightlane;

#define CHECK(...) check((__VA_ARGS__), __LINE__)
#define OK(...) CHECK((__VA_ARGS__) == sl::Status::ok)

namespace {

int failures = 0;

void check(bool holds, int line) {
    if (!holds)
        std::printf("game.cpp:%d failed\n", line);
    failures += holds ? 0 : 1;
}

// Three agents on the x axis, who all look along it.
constexpr float xs[] = {0, 3, 8};
constexpr float zeros[] = {0, 0, 0};
constexpr std::uint64_t ids[] = {10, 20, 30};

void kernels() {
    const sl::Vec2View position(xs, zeros, 3);
    const sl::Vec2 ahead{1, 0};
    const sl::Vec2 origin{.x = 0, .y = 0};
    sl::FloatBuffer out(3);
    sl::Vec2Buffer moved(3);
    sl::Vec3Buffer vectors(3);
    sl::MaskBuffer mask(3);
    sl::MaskBuffer arrived(3);

    OK(sl::distance(position, {0, 4}, out));
    CHECK(out[1] == 5);
    OK(sl::cross(sl::Vec3View(xs, zeros, zeros, 3), {0, 1, 0}, vectors));
    CHECK(vectors[2].z == 8);
    OK(sl::forward_from_quaternion(sl::Quat{0, 1, 0, 0}, {0, 0, 1}, vectors));
    CHECK(vectors[0].z == -1);
    OK(sl::fast::normalize(position, moved));
    CHECK(moved[0].x == 0 && moved[1].x > 0.99F);
    OK(sl::compare(xs, sl::Comparison::greater_equal, 3.0F, mask));
    CHECK(mask.count() == 2);

    OK(sl::add(position, origin, moved));
    OK(sl::move_towards(moved, {4, 0}, 2.0F, moved, {.where = mask, .arrived = arrived}));
    CHECK(moved[0].x == 0 && moved[1].x == 4 && moved[2].x == 6 && arrived[1] && !arrived[2]);
    OK(sl::add_scaled(moved, ahead, 1.0F, moved, sl::SteerOptions{arrived}));
    CHECK(moved[1].x == 5 && moved[2].x == 6);
    OK(sl::rotate_towards(sl::Vec3{1, 0, 0}, sl::Vec3{-1, 0, 0}, 1.0F, vectors, {{}, sl::Vec3{0, 0, 1}}));
    CHECK(vectors[0].y > 0.8F);

    const sl::Cone cone = sl::Cone::from_fov_degrees(90, 5).with_near_radius(1);
    OK(sl::in_cone(origin, ahead, cone, position, mask));
    CHECK(mask.count() == 2);
    OK(sl::in_cone(origin, ahead, cone, position, mask, {.target_radius = 4.0F}));
    CHECK(mask.all());
    OK(sl::visibility(origin, ahead, cone, position, 0.5F, out));
    CHECK(out[0] == 0.5F && out[2] == 0);
    OK(sl::in_sphere_trigger(position, ahead, {origin, ahead, 4.0F}, mask));
    CHECK(mask[1] && !mask[2]);
    OK(sl::in_box_trigger(position, ahead, sl::BoxTrigger2{origin, ahead, 1.0F, 1.0F}, mask));
    CHECK(mask[0] && !mask[1]);
    OK(sl::crossed_gate(origin, position, {.center = {5, 0}, .forward = ahead}, mask));
    std::vector<std::uint32_t> indices(1);
    std::size_t count = 0;
    OK(sl::to_indices(mask, indices, count));
    OK(sl::gather(xs, indices, out.subspan(0, count)));
    CHECK(count == 1 && out[0] == 8);

    std::uint32_t choice = 0;
    OK(sl::pick_prompt(origin, ahead, sl::unlimited, position, choice,
                       {sl::Prefer::nearest, sl::no_index, 0}));
    CHECK(choice == 1);
    struct Body {
        int health;
        sl::Vec2 place;
    };
    std::vector<Body> bodies(3);
    OK(sl::store_strided(position, sl::strided(bodies, &Body::place)));
    CHECK(bodies[2].place.x == 8 && bodies[2].health == 0);
    CHECK(sl::length(position, out.subspan(0, 2)) == sl::Status::size_mismatch);
}

void run_in_order(void* /*context*/, std::uint32_t task_count, sl::Task task, void* data) {
    for (std::uint32_t i = 0; i < task_count; ++i)
        task(data, i);
}

void perception() {
    const sl::Vec2View position(xs, zeros, 3);
    const sl::Observers2 observers{
        position, {1, 0}, sl::Cone::from_cosine(0), sl::same_index, sl::all_layers};
    sl::Perception2 sight{sl::Allocator{nullptr, nullptr, nullptr}};
    std::span<const std::uint32_t> seers;
    OK(sight.update(observers, {position, 1U, 0.0F}));
    OK(sight.observers_of(2, seers));
    CHECK(sight.pair_count() == 3 && seers.size() == 2 && seers[1] == 1);
    OK(sight.update(observers, {.position = position}, {1, 100, {run_in_order, nullptr, 2}}));
    CHECK(sight.update(observers, {position}, {.max_pairs = 2, .executor = {}}) ==
          sl::Status::too_many_pairs);
    const sl::Perception<2> moved = std::move(sight);
    CHECK(moved.targets_of(0).size() == 1 && moved.targets_of(0)[0] == 1 && moved.observer_count() == 3);
}

void tracking() {
    const sl::Vec3View position(xs, zeros, zeros, 3);
    const sl::Observers3 observers{.eye = position,
                                   .forward = {1, 0, 0},
                                   .cone = sl::Cone::from_fov_radians(1, 4),
                                   .self = sl::same_index,
                                   .sees_layers = 1U,
                                   .vertical_fov_degrees = 60.0F,
                                   .up = {0, 0, 1}};
    const sl::TrackingOptions options{true, 5, 10, 100, 0.5F, 1, {.nearest = 2}};
    sl::Tracker3 tracker;
    OK(tracker.update(observers, {position}, {1.0, ids, ids, std::nullopt, 1.0F}, options));
    const auto [ticket, from, to, observer, target] = tracker.rays();
    CHECK(observer.size() == 1 && target[0] == 20 && from[0].x == 0 && to[0].x == 3);
    const std::uint64_t clear = 1;
    OK(tracker.answer(ticket, sl::MaskView(&clear, 1)));
    for (const double seconds : {2.0, 3.0}) {
        OK(tracker.update(observers, {position}, {.seconds = seconds, .observer_ids = ids, .target_ids = ids},
                          options));
        const std::span<const sl::SightEvent> events = seconds == 2 ? tracker.gained() : tracker.alerted();
        CHECK(events.size() == 1 && tracker.lost().empty());
        for (const auto& [who, whom, who_index, whom_index] : events)
            CHECK(who == 10 && whom == 20 && who_index == 0 && whom_index == 1);
    }

    sl::Tracker<3> saved;
    sl::Contact3 contacts[2];
    OK(saved.copy_from(tracker));
    CHECK(saved.contacts_of(10, contacts).size() == 1 && !saved.contact(20, 10));
    const auto [id, when, where, visibility, awareness, seen, alert] = contacts[0];
    CHECK(id == 20 && when == 3 && where.x == 3 && visibility > 0 && awareness == 1 && seen && alert);
}

} // namespace

int main() {
    OK(sl::set_backend(sl::available_backends().front()));
    CHECK(std::string_view(sl::to_string(sl::active_backend())) == "scalar");
    OK(sl::for_each_range(
        {}, 10, [](sl::Range range) { return range.count == 10 ? sl::Status::ok : sl::Status::overlap; }));
    kernels();
    perception();
    tracking();
    return failures == 0 ? 0 : 1;
}
