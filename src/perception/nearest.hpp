// The collector that keeps each observer's k nearest in plain sight.
#pragma once

#include "src/perception/findings.hpp"
#include "src/perception/ranking.hpp"
#include "src/perception/wall_filter.hpp"

namespace sightlane::perception {

class Nearest final : public Collector {
public:
    /// The most probes that one observer may have in a queue.
    static constexpr std::size_t most_probes = 64;

    /// For observers that are unfinished with up to `k` candidates each; 0 if none will be.
    static std::size_t scratch_size(std::uint32_t k) noexcept {
        return room(k) + (group_size_for(k) > 1 ? group_size_for(k) * carry_size(k) : 0);
    }

    /// `scratch` has `scratch_size(carried_k)` elements.
    Nearest(const Request& request, Findings& findings, UnpackedScratch& unpacked, Candidate* scratch,
            std::uint32_t carried_k) noexcept;

    void add(const Hits& hits, Row* rows) noexcept override;
    [[nodiscard]] kernels::Neighbour cutoff(std::uint32_t observer) const noexcept override {
        return (has_cutoff_ & only(observer)) != 0 ? cutoffs_[observer] : no_cutoff;
    }

private:
    static constexpr std::size_t piece_hits = most_probes * kernels::probe_width;

    /// Candidates pile up to a quarter beyond k before they are cut back, so that a large k costs no more for
    /// each.
    static std::size_t carry_size(std::uint32_t k) noexcept { return std::size_t{k} + k / 4; }
    static std::size_t room(std::uint32_t k) noexcept { return piece_hits + carry_size(k) + 1; }
    static std::uint32_t group_size_for(std::uint32_t k) noexcept {
        return static_cast<std::uint32_t>(
            std::clamp<std::size_t>(piece_hits / (carry_size(k) + 1), 1, kernels::block_size));
    }

    [[nodiscard]] Candidate* carried(std::uint32_t observer) const noexcept;

    template <int D>
    Candidate* measure(const Hits& hits, std::uint32_t observer, std::span<const std::uint32_t> targets,
                       Candidate* to) const noexcept;
    void conclude(const Hits& hits, ObserverSet observers, Row* rows) noexcept;
    void keep_clear(const kernels::ObserverBlock& block, ObserverSet observers) noexcept;

    const Request& request_;
    Findings& findings_;
    UnpackedScratch& unpacked_;
    Candidate* scratch_;
    std::uint32_t carried_k_;

    std::span<Candidate> candidates_[kernels::block_size];
    ObserverSet unfinished_ = 0; ///< Their `candidates_` are carried to the next queue.
    ObserverSet has_cutoff_ = 0;
    kernels::Neighbour cutoffs_[kernels::block_size];
};

} // namespace sightlane::perception
