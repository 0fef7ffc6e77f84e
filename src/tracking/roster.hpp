// The agents of one update by id, and how they relate to those of the update before.
#pragma once

#include "src/core/list.hpp"

#include <sightlane/status.hpp>
#include <sightlane/vectors.hpp>

namespace sightlane::tracking {

/// An agent's index is its place in the user's arrays, and its rank its place by rising id.
struct Roster {
    Roster(const Allocator& allocator) noexcept : ids(allocator), by_rank(allocator) {}

    [[nodiscard]] std::size_t size() const noexcept { return ids.size(); }
    [[nodiscard]] std::uint32_t rank_of(std::uint64_t id) const noexcept; ///< Or `no_index`.
    [[nodiscard]] bool assign(const Roster& other) noexcept {
        return ids.assign(other.ids.view()) && by_rank.assign(other.by_rank.view());
    }

    List<std::uint64_t> ids; ///< By index.
    Indices by_rank;
};

/// Each look-up gives `no_index` for an agent that is not on the other roster.
class RosterChange {
public:
    RosterChange(const Allocator& allocator) noexcept
        : moved_(allocator), next_index_(allocator), next_rank_(allocator), former_rank_(allocator) {}

    /// Fills `next` from `ids`, sorting only those whose index has changed since `former`.
    Status follow(const Roster& former, std::span<const std::uint64_t> ids, Roster& next) noexcept;

    [[nodiscard]] bool none() const noexcept { return none_; }
    [[nodiscard]] std::uint32_t next_index(std::uint32_t i) const noexcept { return at(next_index_, i); }
    [[nodiscard]] std::uint32_t next_rank(std::uint32_t rank) const noexcept { return at(next_rank_, rank); }
    [[nodiscard]] std::uint32_t former_rank(std::uint32_t rank) const noexcept {
        return at(former_rank_, rank);
    }

private:
    struct Moved {
        std::uint64_t id;
        std::uint32_t index;
    };

    [[nodiscard]] std::uint32_t at(const Indices& map, std::uint32_t i) const noexcept {
        return none_ ? i : map[i];
    }
    Status merge(const Roster& former, Roster& next) noexcept;

    List<Moved> moved_;
    Indices next_index_, next_rank_, former_rank_;
    bool none_ = true;
};

} // namespace sightlane::tracking
