#include "race.hpp"

#include "text.hpp"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <ostream>
#include <stdexcept>

namespace demo {
namespace {

double median(std::vector<double> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

std::string duration(double seconds) {
    return seconds < 1e-4 ? fixed(seconds * 1e6, 2) + " us" : fixed(seconds * 1e3, 2) + " ms";
}

/// Puts back the back end that was active when it was made.
struct BackendGuard {
    sl::Backend before = sl::active_backend();
    ~BackendGuard() { static_cast<void>(sl::set_backend(before)); }
};

} // namespace

void Digest::add(std::uint64_t word) { value_ = std::rotl((value_ ^ word) * 0x9e3779b97f4a7c15U, 29); }

void Digest::add(const Agents& agents) {
    for (const auto floats :
         {agents.position.x(), agents.position.y(), agents.forward.x(), agents.forward.y()})
        for (const float value : floats)
            add(std::bit_cast<std::uint32_t>(value));
}

void Digest::add(sl::MaskView mask) {
    for (const std::uint64_t word : std::span(mask.words(), sl::mask_words(mask.size())))
        add(word);
}

void Runner::time(std::size_t stage, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    seconds[stage].push_back(elapsed.count());
}

Race::Race(std::vector<std::string> stages, std::span<const sl::Backend> backends)
    : stages_(std::move(stages)), backends_(backends), runners_(backends.size()) {
    for (std::size_t i = 0; i < runners_.size(); ++i) {
        runners_[i].index = i;
        runners_[i].seconds.resize(stages_.size());
    }
}

void Race::run_frame(std::int64_t frame_number, const std::function<void(Runner&)>& play) {
    const BackendGuard guard;
    for (Runner& runner : runners_) {
        check(sl::set_backend(backends_[runner.index]));
        play(runner);
        if (runner.digest.value() != runners_[0].digest.value())
            throw std::runtime_error(std::string(sl::to_string(backends_[runner.index])) +
                                     " disagrees with " + sl::to_string(backends_[0]) + " in frame " +
                                     std::to_string(frame_number));
    }
}

void Race::print(std::ostream& out) const {
    out << "\nMedian time per frame, on one thread:\n\n  back end";
    for (const std::string& stage : stages_)
        out << std::setw(16) << stage << std::setw(10) << "speed-up";
    for (const Runner& runner : runners_) {
        out << "\n  " << std::left << std::setw(8) << sl::to_string(backends_[runner.index]) << std::right;
        for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
            const double seconds = median(runner.seconds[stage]);
            const double baseline = median(runners_[0].seconds[stage]);
            out << std::setw(16) << duration(seconds) << std::setw(10)
                << (seconds > 0 ? fixed(baseline / seconds, 1) + 'x' : "n/a");
        }
    }
    out << "\n\n"
        << (runners_.size() > 1 ? "The back ends agree bit for bit in every frame"
                                : "This CPU has one back end, so there is nothing to compare")
        << " (hash " << std::hex << runners_[0].digest.value() << std::dec << ").\n";
}

} // namespace demo
