// The scratch memory of each task, and the collector that works in it.
#pragma once

#include "src/search/all_pairs.hpp"
#include "src/search/candidates.hpp"
#include "src/search/nearest.hpp"

namespace sightlane::search {

class Workspaces {
public:
    struct Workspace {
        ConeTest::Scratch test;
        GridCandidates::Scratch grid;
        Nearest::Standings nearest;
    };

    explicit Workspaces(const Allocator& allocator) noexcept
        : spaces_(allocator), walls_(allocator), rim_rules_(allocator), words_(allocator),
          neighbours_(allocator) {}

    /// For a pass in which an observer carries at most so many entries from one queue to the next. False if
    /// memory ran out.
    [[nodiscard]] bool reserve(const Request& request, std::size_t tasks, std::uint32_t carried) noexcept {
        const bool all = request.nearest == 0;
        carried_ = all ? carried : std::min(carried, request.nearest);
        words_each_ = all ? AllPairs::words_for(request, carried_) : Nearest::words_for(request.nearest);
        neighbours_each_ = all ? 0 : Nearest::neighbours_for(carried_);
        return spaces_.grow(tasks) && walls_.grow(request.occluders.empty() ? 0 : tasks) &&
               rim_rules_.grow(needs_rim_rule(request) ? tasks : 0) && words_.reserve(tasks * words_each_) &&
               neighbours_.reserve(tasks * neighbours_each_);
    }

    [[nodiscard]] Workspace& operator[](std::size_t task) const noexcept { return spaces_[task]; }

    /// Calls `use(collector)`. Hits beyond `search_radius` may be missing from what the collector is given.
    template <class Use>
    void with_collector(std::size_t task, const Request& request, Findings& findings, float search_radius,
                        Use use) const noexcept {
        RayCaster::Scratch* const walls = request.occluders.empty() ? nullptr : &walls_[task];
        if (walls != nullptr)
            walls->rim_rule = needs_rim_rule(request) ? &rim_rules_[task] : nullptr;
        std::uint32_t* const words = words_.data() + task * words_each_;
        if (request.nearest == 0) {
            AllPairs collector(request, findings, walls, {words, words_each_});
            use(collector);
        } else {
            Nearest collector(
                request, findings,
                {spaces_[task].nearest, walls, words, neighbours_.data() + task * neighbours_each_}, carried_,
                search_radius);
            use(collector);
        }
    }

private:
    Storage<Workspace> spaces_;
    Storage<RayCaster::Scratch> walls_;
    Storage<BlockRimRule> rim_rules_;
    Storage<std::uint32_t> words_;
    Storage<kernels::RankedHit> neighbours_;
    std::uint32_t carried_ = 0;
    std::size_t words_each_ = 0, neighbours_each_ = 0;
};

} // namespace sightlane::search
