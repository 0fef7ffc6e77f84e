// The collector that keeps each observer's k nearest in plain sight.
//
// A ray or an exact distance for every hit would cost far more than the cone test. So it works in waves: it
// chooses an observer's k nearest hits by rough distance, casts rays to those, and offers the clear ones to a
// bounded heap, until none that is left could displace one. Without walls that takes one wave. With them each
// takes twice as many as the last, and the observers of a queue cast their rays together.
//
// The first pass may have cut an observer's range to the search radius. If its k-th nearest is not within
// that, the row is dropped and the observer is `inconclusive`.
#pragma once

#include "src/search/findings.hpp"
#include "src/search/ranking.hpp"
#include "src/search/ray_caster.hpp"

namespace sightlane::search {

class Nearest final : public Collector {
public:
    /// The fewest probes that it takes at once.
    static constexpr std::size_t least_queue_size = 64;

    /// By observer of the block. It would be too much for a stack that the walls share.
    struct Standings {
        kernels::ClosestHits closest;
        kernels::Shortlist shortlists[kernels::block_size];
        NearestFew best[kernels::block_size];
    };

    struct Scratch {
        Standings& standings;
        RayCaster::Scratch* walls;      ///< Null without occluders.
        std::uint32_t* words;           ///< Room for `words_for(k)`.
        kernels::RankedHit* neighbours; ///< Room for `neighbours_for(carried)`.
    };

    static std::size_t words_for(std::uint32_t k) noexcept { return 3 * padded_hits(k); }
    static std::size_t neighbours_for(std::uint32_t kept) noexcept {
        return std::max<std::size_t>(kept, usual_room);
    }

    /// An observer that is unfinished has at most `carried` neighbours; 0 if none will be. Hits
    /// beyond `search_radius` may be missing.
    Nearest(const Request& request, Findings& findings, Scratch scratch, std::uint32_t carried,
            float search_radius) noexcept;

    void add(const Hits& hits, Row* rows) noexcept override;
    [[nodiscard]] kernels::Neighbour cutoff(std::uint32_t observer) const noexcept override {
        if (wants_closest_)
            return {closest_.exact[observer].squared_distance, closest_.exact[observer].index};
        return (unfinished_ & only(observer)) != 0 ? best_[observer].cutoff() : kernels::no_cutoff;
    }

private:
    /// Holds a whole block's neighbours if k is small, and else all the hits of a short queue.
    static constexpr std::size_t usual_room = least_queue_size * kernels::probe_width;

    static std::size_t queue_size_for(std::uint32_t k) noexcept {
        return k <= usual_room / kernels::block_size ? kernels::Probes::capacity : least_queue_size;
    }
    static std::size_t padded_hits(std::uint32_t k) noexcept {
        return (queue_size_for(k) + 1) * kernels::probe_width;
    }

    void keep_closest(const Hits& hits, Row* rows) noexcept;
    ObserverSet start(const Hits& hits) noexcept;
    [[nodiscard]] const std::uint64_t* cast_rays(const Hits& hits, ObserverSet observers) noexcept;

    template <int D>
    ObserverSet keep_chosen(const Hits& hits, ObserverSet observers, const std::uint64_t* clear) noexcept;

    const Request& request_;
    Findings& findings_;
    Scratch scratch_;
    std::uint32_t carried_;
    float search_radius_;
    kernels::RoughHits rough_;
    bool wants_closest_; ///< The one nearest, with no walls.
    kernels::ClosestHits& closest_ = scratch_.standings.closest;

    ObserverSet unfinished_ = 0;
    ObserverSet far_sighted_ = 0; ///< Of this queue: those that see beyond the search radius.
    kernels::Shortlist* shortlists_ = scratch_.standings.shortlists;
    NearestFew* best_ = scratch_.standings.best;
};

} // namespace sightlane::search
