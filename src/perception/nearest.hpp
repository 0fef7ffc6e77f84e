// The collector that keeps each observer's k nearest in plain sight.
#pragma once

#include "src/perception/findings.hpp"
#include "src/perception/ranking.hpp"
#include "src/perception/wall_filter.hpp"

namespace sightlane::perception {

class Nearest final : public Collector {
public:
    /// The fewest probes that it takes at once.
    static constexpr std::size_t least_queue_size = 64;

    struct Scratch {
        WallFilter::Scratch* walls;     ///< Null without occluders.
        std::uint32_t* unpacked;        ///< Room for `unpacked_size(k)`.
        kernels::Neighbour* neighbours; ///< Room for `neighbours_size(kept_between_queues)`.
    };

    static std::size_t unpacked_size(std::uint32_t k) noexcept { return 3 * padded_hits(k); }
    static std::size_t neighbours_size(std::uint32_t kept) noexcept {
        return std::max<std::size_t>(kept, usual_room);
    }

    /// An observer that is unfinished has at most `kept_between_queues` neighbours; 0 if none will be. Hits
    /// beyond `search_radius` may be missing.
    Nearest(const Request& request, Findings& findings, Scratch scratch, std::uint32_t kept_between_queues,
            float search_radius) noexcept;

    void add(const Hits& hits, Row* rows) noexcept override;
    [[nodiscard]] kernels::Neighbour cutoff(std::uint32_t observer) const noexcept override {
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

    ObserverSet start(const Hits& hits) noexcept;
    [[nodiscard]] const std::uint64_t* cast_rays(const Hits& hits, ObserverSet observers) noexcept;

    template <int D>
    ObserverSet keep_chosen(const Hits& hits, ObserverSet observers, const std::uint64_t* clear) noexcept;

    const Request& request_;
    Findings& findings_;
    Scratch scratch_;
    std::uint32_t kept_between_queues_;
    float search_radius_;
    kernels::RoughHits rough_;
    std::uint32_t* chosen_;

    ObserverSet unfinished_ = 0;
    ObserverSet far_sighted_ = 0; ///< Of this queue: those that see beyond the search radius.
    kernels::Shortlist shortlists_[kernels::block_size];
    NearestFew best_[kernels::block_size];
};

} // namespace sightlane::perception
