// For physics that answers later: the tracker hands out rays with a ticket, and takes the answers a frame on.
// A guard watches a player who walks behind a pillar from frame 4 to frame 8.
#include "check.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>
#include <cstdio>

namespace sl = sightlane;

namespace {

/// The engine's ray cast. The pillar's face is at x = 5, from y = -1.2 to 1.2.
bool cast_ray(sl::Vec2 from, sl::Vec2 to) {
    return (from.x < 5) == (to.x < 5) ||
           std::abs(from.y + (to.y - from.y) * (5 - from.x) / (to.x - from.x)) > 1.2F;
}

/// Rays that the engine has been asked to cast. The tracker's arrays last only until its next update.
struct Job {
    std::uint64_t ticket = 0;
    sl::Vec2Buffer from, to;
};

Job start_job(const sl::Rays2& rays) {
    Job job;
    job.ticket = rays.ticket;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        job.from.push_back(rays.from[i]);
        job.to.push_back(rays.to[i]);
    }
    return job;
}

void finish_job(const Job& job, sl::Tracker2& tracker) {
    sl::MaskBuffer clear(job.from.size());
    for (std::size_t i = 0; i < clear.size(); ++i)
        clear.set(i, cast_ray(job.from[i], job.to[i]));
    check(tracker.answer(job.ticket, clear));
}

} // namespace

int main() try {
    const std::uint64_t guard_id = 1, player_id = 2;
    const sl::Vec2 eye{0, 0};
    const sl::Cone cone = sl::Cone::from_fov_degrees(120, 20);
    sl::Tracker2 tracker;
    Job job;
    for (int frame = 0; frame < 14; ++frame) {
        const sl::Vec2 player{10, static_cast<float>(frame - 6)};
        check(tracker.update(
            {.eye = eye, .forward = {1, 0}, .cone = cone}, {.position = player},
            {.seconds = frame / 10.0, .observer_ids = {&guard_id, 1}, .target_ids = {&player_id, 1}},
            {.occlusion = true, .ray_budget = 100}));
        if (!job.from.empty())
            finish_job(job, tracker);
        job = start_job(tracker.rays());

        if (!tracker.gained().empty())
            std::printf("frame %d: gained\n", frame);
        if (!tracker.lost().empty())
            std::printf("frame %d: lost\n", frame);
    }
    return 0;
} catch (const FailedCall& error) {
    std::fprintf(stderr, "tickets: %s\n", error.what());
    return 1;
}
