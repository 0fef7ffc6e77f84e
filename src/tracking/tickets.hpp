// The rays that wait for the engine's answer, and each pair's last clear one.
#pragma once

#include "src/tracking/edits.hpp"
#include "src/tracking/frame.hpp"
#include "src/tracking/sightings.hpp"

namespace sightlane::tracking {

inline void mark_asked(std::uint32_t& state) noexcept {
    state = (state & ~pair_state::age) | pair_state::asked;
}

/// One update's rays.
struct RayBatch {
    RayBatch(const Allocator& allocator) noexcept : pairs(allocator), positions(allocator) {}

    Indices pairs;        ///< Each ray's in the current frame, rising; or `no_index`.
    List<Vec3> positions; ///< Of each ray's target agent.
    double seconds = 0.0;
};

class Tickets {
public:
    Tickets(const Allocator& allocator) noexcept
        : sightings(allocator), batches_{allocator, allocator, allocator, allocator} {}

    /// Makes room for a frame's sightings and rays, and changes nothing that can be observed.
    [[nodiscard]] bool reserve(const Frame& next) noexcept;

    /// Follows the unanswered rays and the sightings to the next frame, and opens its ticket.
    void commit(const Frame& former, Frame& next, const Edits& edits, const Indices& chosen,
                const Indices& at_the_eye) noexcept;

    /// Starts to wait for the answers to a frame's rays, which are those of these pairs.
    void open(const Frame& next, std::span<const std::uint32_t> pairs) noexcept;

    Status answer(Frame& frame, std::uint64_t ticket, MaskView clear) noexcept;
    void shift_origin(Frame& frame, Vec3 offset) noexcept;

    /// The tickets from this one to `now.number` may be answered.
    [[nodiscard]] std::uint64_t first_open_ticket(const Clock& now) const noexcept {
        return now.number - last_answered > max_answer_delay ? now.number - max_answer_delay
                                                             : last_answered + 1;
    }
    [[nodiscard]] RayBatch& batch(std::uint64_t ticket) noexcept { return batches_[ticket % batch_count]; }
    [[nodiscard]] const RayBatch& batch(std::uint64_t ticket) const noexcept {
        return batches_[ticket % batch_count];
    }

    /// `assign` cannot fail after `reserve_for`, which changes nothing that can be observed.
    [[nodiscard]] bool reserve_for(const Tickets& other, const Frame& frame) noexcept;
    void assign(const Tickets& other) noexcept;

    std::uint64_t last_answered = 0;
    Sightings sightings;

private:
    static constexpr std::size_t batch_count = max_answer_delay + 1;

    [[nodiscard]] bool reserve_rays(std::size_t rays) noexcept;
    void carry_sightings(const Frame& former, Frame& next, const Edits& edits) noexcept;

    RayBatch batches_[batch_count];
};

} // namespace sightlane::tracking
