// What a second thread gains, and what bounds the gain of more.
#pragma once

#include <sightlane/tasks.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <thread>

namespace bench {

/// One frame of a contender, which hands the executor to the library.
using ThreadedFrame = std::function<void(const sightlane::Executor&)>;

/// A job system as an engine has it: the caller works too, and its one worker spins from the start of a frame
/// to its end. Soon after the last frame the worker sleeps, so that it does not disturb the other contenders.
class JobSystem {
public:
    JobSystem() = default;
    JobSystem(const JobSystem&) = delete;
    JobSystem& operator=(const JobSystem&) = delete;
    ~JobSystem() {
        enter(Phase::closing);
        worker_.join();
    }

    void play(const ThreadedFrame& frame) {
        enter(Phase::in_frame);
        frame({run, this, 2});
        phase_ = Phase::between_frames;
    }

private:
    enum class Phase { between_frames, in_frame, closing };
    using Clock = std::chrono::steady_clock;
    // Longer than the gap between two frames of a sample, and shorter than the next contender's warm-up.
    static constexpr std::chrono::microseconds wakeful{30};

    void enter(Phase phase) {
        phase_ = phase;
        phase_.notify_one();
    }

    static void run(void* context, std::uint32_t count, sightlane::Task task, void* data) {
        if (count == 0)
            return;
        JobSystem& jobs = *static_cast<JobSystem*>(context);
        jobs.task_ = task, jobs.data_ = data, jobs.count_ = count;
        jobs.unfinished_ = count - 1;
        jobs.unclaimed_ = count - 1;
        task(data, 0);
        while (jobs.unfinished_ != 0)
            jobs.run_a_task();
    }

    /// The job is read only after a claim, which keeps `run` from returning and posting another.
    void run_a_task() {
        std::uint32_t left = unclaimed_;
        if (left != 0 && unclaimed_.compare_exchange_strong(left, left - 1)) {
            task_(data_, count_ - left);
            --unfinished_;
        }
    }

    void work() {
        while (phase_ != Phase::closing) {
            phase_.wait(Phase::between_frames);
            while (phase_ == Phase::in_frame)
                run_a_task();
            const Clock::time_point bedtime = Clock::now() + wakeful;
            while (phase_ == Phase::between_frames && Clock::now() < bedtime) {
            }
        }
    }

    sightlane::Task task_ = nullptr;
    void* data_ = nullptr;
    std::uint32_t count_ = 0;
    std::atomic<std::uint32_t> unclaimed_{0}, unfinished_{0};
    std::atomic<Phase> phase_{Phase::between_frames};
    std::thread worker_{[this] { work(); }};
};

/// The `run` of a contender that plays `frame` on two threads.
inline std::function<void()> on_two_threads(ThreadedFrame frame) {
    return [jobs = std::make_shared<JobSystem>(), frame = std::move(frame)] { jobs->play(frame); };
}

/// The part of `frame`'s time, from 0 to 1, that is spent outside the executor's tasks, and that no number of
/// threads would shorten. The tasks run in turn on this thread; the figure is the median of a few frames.
inline double serial_share(const ThreadedFrame& frame, std::uint32_t thread_count = 2) {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    const auto run = [](void* in_tasks, std::uint32_t count, sightlane::Task task, void* data) {
        const Clock::time_point start = Clock::now();
        for (std::uint32_t i = 0; i < count; ++i)
            task(data, i);
        *static_cast<Seconds*>(in_tasks) += Clock::now() - start;
    };
    std::array<double, 7> shares{};
    for (double& share : shares) {
        Seconds in_tasks{};
        const Clock::time_point start = Clock::now();
        frame({run, &in_tasks, thread_count});
        share = 1 - in_tasks / (Clock::now() - start);
    }
    std::sort(shares.begin(), shares.end());
    return shares[shares.size() / 2];
}

} // namespace bench
