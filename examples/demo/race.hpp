// Runs each frame on every back end in turn, so that all meet the same machine noise, and compares results.
#pragma once

#include "crowd.hpp"

#include <sightlane/backend.hpp>

#include <functional>
#include <iosfwd>
#include <string>

namespace demo {

/// A 64-bit hash of result bits. Each step is one-to-one, so a change to any one word always changes it.
class Digest {
public:
    void add(std::uint64_t word);
    void add(const Agents& agents);
    void add(sl::MaskView mask);

    /// Every pair, in order.
    template <int D>
    void add(const sl::Perception<D>& sight) {
        for (std::size_t observer = 0; observer < sight.observer_count(); ++observer) {
            add(sight.targets_of(observer).size());
            for (const std::uint32_t target : sight.targets_of(observer))
                add(target);
        }
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

/// One back end's record.
struct Runner {
    std::size_t index = 0; ///< Into the race's back ends.
    Digest digest;
    std::vector<std::vector<double>> seconds; ///< By stage, then by frame.

    void time(std::size_t stage, const std::function<void()>& work);
};

class Race {
public:
    /// `stages` names the timed parts of a frame. The first back end is the one the others are held to.
    explicit Race(std::vector<std::string> stages,
                  std::span<const sl::Backend> backends = sl::available_backends());

    /// Calls `play` with each back end active. Throws `std::runtime_error` if their digests then differ.
    void run_frame(std::int64_t frame_number, const std::function<void(Runner&)>& play);

    /// Median times, speed-ups and the hash, after at least one frame.
    void print(std::ostream& out) const;

private:
    std::vector<std::string> stages_;
    std::span<const sl::Backend> backends_;
    std::vector<Runner> runners_;
};

} // namespace demo
