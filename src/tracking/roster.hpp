// The observers or the targets of one update by id, and how they relate to those of the update before.
#pragma once

#include "src/core/list.hpp"

#include <sightlane/status.hpp>
#include <sightlane/vectors.hpp>

namespace sightlane::tracking {

/// An index is a place in the user's arrays. A rank is a place by rising id, then index. An agent is a place
/// among the distinct ids, so without groups it is the same as a rank.
struct Roster {
    Roster(const Allocator& from) noexcept : allocator(from) {}

    [[nodiscard]] std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(ids.size()); }
    [[nodiscard]] std::uint32_t agent_count() const noexcept {
        return static_cast<std::uint32_t>(agent_ids.size());
    }
    [[nodiscard]] bool has_groups() const noexcept { return agent_count() != size(); }
    [[nodiscard]] std::uint32_t size_of(std::uint32_t agent) const noexcept {
        return first_rank[agent + 1] - first_rank[agent];
    }
    [[nodiscard]] std::uint32_t first_index(std::uint32_t agent) const noexcept {
        return by_rank[has_groups() ? first_rank[agent] : agent];
    }
    [[nodiscard]] std::uint32_t first_of_agent_at(std::uint32_t index) const noexcept {
        return has_groups() ? first_index(agent_of[index]) : index;
    }
    [[nodiscard]] std::span<const std::uint32_t> indices_of(std::uint32_t agent) const noexcept {
        return {by_rank.data() + first_rank[agent], size_of(agent)};
    }

    /// The lowest index whose id is at a lower one too, or `no_index`.
    [[nodiscard]] std::uint32_t first_repeat() const noexcept;

    /// Both give `no_index` for an id that is not there.
    [[nodiscard]] std::uint32_t find_agent(std::uint64_t id) const noexcept;
    [[nodiscard]] std::uint32_t find_first_index(std::uint64_t id) const noexcept {
        const std::uint32_t agent = find_agent(id);
        return agent != no_index ? first_index(agent) : no_index;
    }

    /// `find_first_index` of each event's target.
    template <class Event>
    void find_target_indices(std::span<Event> events) const noexcept {
        constexpr std::size_t batch = 16;
        for (std::size_t first = 0; first < events.size(); first += batch) {
            std::uint64_t wanted[batch];
            std::uint32_t agents[batch];
            for (std::size_t i = 0; i < batch; ++i)
                wanted[i] = events[first + i < events.size() ? first + i : first].target;
            find_agents(wanted, agents);
            for (std::size_t i = 0; i < batch && first + i < events.size(); ++i)
                events[first + i].target_index = agents[i] != no_index ? first_index(agents[i]) : no_index;
        }
    }

    /// Binary searches side by side, with no branch on the ids, so that their loads overlap.
    template <std::size_t N>
    void find_agents(const std::uint64_t (&wanted)[N], std::uint32_t (&agents)[N]) const noexcept {
        const std::uint64_t* const sorted = agent_ids.data();
        std::uint32_t found[N] = {};
        for (std::uint32_t count = agent_count(); count > 1; count -= count / 2) {
            SIGHTLANE_UNROLL(16)
            for (std::size_t i = 0; i < N; ++i)
                found[i] +=
                    count / 2 & (0U - static_cast<std::uint32_t>(sorted[found[i] + count / 2] <= wanted[i]));
        }
        for (std::size_t i = 0; i < N; ++i)
            agents[i] = agent_count() != 0 && sorted[found[i]] == wanted[i] ? found[i] : no_index;
    }

    [[nodiscard]] bool assign(const Roster& other) noexcept;

    Allocator allocator;
    List<std::uint64_t> ids{allocator};              ///< By index,
    Indices rank_of{allocator}, agent_of{allocator}; ///< as are these.
    Indices by_rank{allocator};
    List<std::uint64_t> agent_ids{allocator};
    Indices first_rank{allocator}; ///< By agent, and one more.
};

/// The last update's roster, and the next one while an update is in the making. Each look-up from one to the
/// other gives `no_index` for what the other lacks.
class Rosters {
public:
    Rosters(const Allocator& allocator) noexcept : allocator_(allocator) {}

    [[nodiscard]] const Roster& current() const noexcept { return rosters_[current_]; }
    [[nodiscard]] const Roster& next() const noexcept { return rosters_[changed_ ? 1 - current_ : current_]; }

    /// Each makes `next()`, and is false if memory runs out. Only ids whose index has changed are sorted.
    [[nodiscard]] bool prepare(std::span<const std::uint64_t> ids) noexcept;
    [[nodiscard]] bool prepare_copy(const Roster& other) noexcept;
    void commit() noexcept { current_ = std::exchange(changed_, false) ? 1 - current_ : current_; }

    [[nodiscard]] bool changed() const noexcept { return changed_; }
    [[nodiscard]] std::uint32_t next_index(std::uint32_t index) const noexcept {
        return changed_ ? next_index_[index] : index;
    }
    [[nodiscard]] std::uint32_t next_agent(std::uint32_t agent) const noexcept {
        return changed_ ? next_agent_[agent] : agent;
    }
    [[nodiscard]] std::uint32_t former_agent(std::uint32_t agent) const noexcept {
        return changed_ ? former_agent_[agent] : agent;
    }

private:
    void rank(Roster& next) noexcept;
    void match(const Roster& next) noexcept;

    Allocator allocator_;
    Roster rosters_[2] = {allocator_, allocator_};
    std::size_t current_ = 0;
    bool changed_ = false;
    Indices moved_{allocator_}, next_index_{allocator_}, next_agent_{allocator_}, former_agent_{allocator_};
};

} // namespace sightlane::tracking
