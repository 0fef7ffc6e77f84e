// The collector for the one nearest target where there are no walls, which needs no lists and no waves.
#pragma once

#include "src/perception/collector.hpp"
#include "src/perception/findings.hpp"

namespace sightlane::perception {

class Closest final : public Collector {
public:
    /// Hits beyond `search_radius` may be missing.
    Closest(const Request& request, Findings& findings, float search_radius) noexcept;

    void add(const Hits& hits, Row* rows) noexcept override;
    [[nodiscard]] kernels::Neighbour cutoff(std::uint32_t observer) const noexcept override {
        return closest_.exact[observer];
    }

private:
    void clear(std::uint32_t observer) noexcept;

    const Request& request_;
    Findings& findings_;
    float search_radius_;
    kernels::ClosestHits closest_;
};

} // namespace sightlane::perception
