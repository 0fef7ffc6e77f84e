// The stimuli and forgets that wait for the next successful update.
#pragma once

#include "src/core/list.hpp"

#include <sightlane/tracking.hpp>

#include <compare>

namespace sightlane::tracking {

struct IdPair {
    std::uint64_t observer, target;

    friend std::strong_ordering operator<=>(const IdPair&, const IdPair&) = default;
};

template <class Event>
IdPair ids_of(const Event& event) noexcept {
    return {event.observer, event.target};
}

/// Each list is in call order.
struct Queue {
    Queue(const Allocator& allocator) noexcept
        : stimuli(allocator), forgets(allocator), forgotten_targets(allocator) {}

    [[nodiscard]] std::size_t size() const noexcept {
        return stimuli.size() + forgets.size() + forgotten_targets.size();
    }

    /// `assign` cannot fail after `reserve_for`, which changes nothing that can be observed.
    [[nodiscard]] bool reserve_for(const Queue& other) noexcept;
    void assign(const Queue& other) noexcept;
    void clear() noexcept;

    List<Stimulus3> stimuli;
    List<IdPair> forgets;
    List<std::uint64_t> forgotten_targets;
};

/// A queue's forgets, sorted and each once.
class Forgets {
public:
    Forgets(const Allocator& allocator) noexcept : pairs_(allocator), targets_(allocator) {}

    [[nodiscard]] bool prepare(const Queue& queue) noexcept;

    [[nodiscard]] bool empty() const noexcept { return pairs_.size() == 0 && targets_.size() == 0; }
    [[nodiscard]] std::span<const IdPair> pairs() const noexcept { return pairs_.view(); }
    [[nodiscard]] std::span<const std::uint64_t> targets() const noexcept { return targets_.view(); }
    [[nodiscard]] bool has_target(std::uint64_t target) const noexcept;
    [[nodiscard]] bool covers(IdPair pair) const noexcept;

private:
    List<IdPair> pairs_;
    List<std::uint64_t> targets_;
};

} // namespace sightlane::tracking
