// Each pair's last clear ray. Few change in an update, so they stay where they are, and a pair carries only
// its sighting's number.
#pragma once

#include "src/core/list.hpp"
#include "src/tracking/positions.hpp"

namespace sightlane::tracking {

/// Number 0 is that of every pair that has had no clear ray.
class Sightings {
public:
    Sightings(const Allocator& allocator) noexcept : sightings_(allocator), free_(allocator) {}

    [[nodiscard]] Sighting operator[](std::uint32_t number) const noexcept {
        return number != 0 ? sightings_[number - 1] : Sighting{};
    }
    void prefetch(std::uint32_t number) const noexcept {
        SIGHTLANE_PREFETCH(sightings_.data() + number - (number != 0 ? 1 : 0));
    }

    /// Makes room for each of this many pairs to have one, and changes nothing that can be observed.
    [[nodiscard]] bool reserve(std::size_t pairs) noexcept {
        return pairs == 0 || (sightings_.reserve(pairs) && free_.reserve(pairs));
    }

    /// Gives the pair a number of its own if it has none.
    void set(std::uint32_t& number, const Sighting& sighting) noexcept {
        if (number == 0 && free_.size() != 0) {
            free_.set_size(free_.size() - 1);
            number = *free_.end();
        } else if (number == 0) {
            sightings_.set_size(sightings_.size() + 1);
            number = static_cast<std::uint32_t>(sightings_.size());
        }
        sightings_[number - 1].seconds = sighting.seconds;
        sightings_[number - 1].position = sighting.position;
    }

    void release(std::uint32_t number) noexcept { free_.push_back_if(number != 0, number); }

    void clear() noexcept {
        sightings_.set_size(0);
        free_.set_size(0);
    }

    /// There is room for `other.count()`, and for the pairs.
    [[nodiscard]] std::size_t count() const noexcept { return sightings_.size(); }
    void assign(const Sightings& other) noexcept {
        sightings_.refill(other.sightings_.view());
        free_.refill(other.free_.view());
    }

private:
    List<Sighting> sightings_;
    Indices free_;
};

} // namespace sightlane::tracking
