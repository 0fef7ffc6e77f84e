// The first samples of docs/perception.md and docs/tracking.md, and that of docs/conventions.md.
#include "claims.hpp"

#include <sightlane/sightlane.hpp>

#include <cstdio>
#include <future>
#include <vector>

namespace sl = sightlane;

namespace {

/// Stands for an engine's job system.
struct JobSystem {
    [[nodiscard]] std::uint32_t worker_count() const { return 2; }

    template <class Job>
    void parallel_for(std::uint32_t count, Job job) const {
        std::vector<std::future<void>> running(count);
        for (std::uint32_t i = 0; i < count; ++i)
            running[i] = std::async(job, i);
        for (std::future<void>& one : running)
            one.get();
    }
};

void on_threads(const sl::Observers2& observers, const sl::Targets2& targets) {
    JobSystem jobs;
    sl::Perception2 sight;
    const auto run = [](void* context, std::uint32_t count, sl::Task task, void* data) {
        static_cast<JobSystem*>(context)->parallel_for(count, [=](std::uint32_t i) { task(data, i); });
    };
    const sl::Executor executor{.run = run, .context = &jobs, .thread_count = jobs.worker_count()};
    check(sight.update(observers, targets, {.executor = executor}));
    expect(sight.pair_count() == 1, "Threads change no answer");
}

void over_time(const sl::Observers2& observers, const sl::Targets2& targets, double now) {
    const std::uint64_t ids[] = {101, 102, 103};
    sl::Tracker2 tracker; // Keep it between frames.
    check(tracker.update(observers, targets, {.seconds = now, .observer_ids = ids, .target_ids = ids}));
    for (const sl::SightEvent& event : tracker.gained())
        std::printf("agent %u spots agent %u\n", event.observer_index, event.target_index);
}

void crowd() {
    const float x[] = {0, 5, 40}, y[] = {0, 1, 0};
    const sl::Vec2View agents(x, y, 3);
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, /*range=*/20);
    const sl::Observers2 observers{.eye = agents, .forward = {1, 0}, .cone = cone, .self = sl::same_index};
    const sl::Targets2 targets{.position = agents};

    sl::Perception2 sight; // Keep it between frames.
    check(sight.update(observers, targets));
    for (const std::uint32_t target : sight.targets_of(0))
        std::printf("agent 0 sees agent %u\n", target);

    sl::Explanation why;
    check(sl::explain(observers, targets, /*observer=*/0, /*target=*/2, why));
    std::puts(sl::to_string(why));

    on_threads(observers, targets);
    over_time(observers, targets, 0);
}

void failure() {
    const sl::Vec2Buffer position(3);
    const std::uint32_t indices[] = {0, 7};
    sl::Vec2Buffer out(2);
    if (sl::gather(position, indices, out) != sl::Status::ok) {
        const sl::Failure why = sl::last_failure();
        std::printf("%s, at %zu\n", why.cause, why.index);
    }
}

} // namespace

int main() try {
    crowd();
    failure();
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "perception: %s\n", error.what());
    return 1;
}
