// Chooses the pairs that get a ray, and follows them until their answers come.
#pragma once

#include "src/tracking/edits.hpp"
#include "src/tracking/sightings.hpp"
#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// One update's rays.
struct RayBatch {
    RayBatch(const Allocator& allocator) noexcept : slots(allocator), positions(allocator) {}

    Indices slots;        ///< Of each ray's pair in the current frame, rising; or `no_index`.
    List<Vec3> positions; ///< Of each ray's target agent.
    double seconds = 0.0;
};

class RayQueue {
public:
    RayQueue(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Fills the next frame's rays; false if memory runs out.
    [[nodiscard]] bool issue(const Update& update, const Indices& urgency) noexcept;

    /// Follows the unanswered rays and the sightings to the next frame.
    void commit(const Update& update, const Edits& edits) noexcept;

    Status answer(const Frame& frame, std::uint64_t ticket, MaskView clear) noexcept;
    void shift_origin(const Frame& frame, Vec3 offset) noexcept;

    /// The tickets from this one to `now.number` may be answered.
    [[nodiscard]] std::uint64_t first_open_ticket(const Clock& now) const noexcept {
        return now.number - last_answered > max_answer_delay ? now.number - max_answer_delay
                                                             : last_answered + 1;
    }
    [[nodiscard]] RayBatch& batch(std::uint64_t ticket) noexcept { return batches_[ticket % batch_count]; }
    [[nodiscard]] const RayBatch& batch(std::uint64_t ticket) const noexcept {
        return batches_[ticket % batch_count];
    }

    [[nodiscard]] Sightings& sightings() noexcept { return sightings_; }
    [[nodiscard]] const Sightings& sightings() const noexcept { return sightings_; }

    /// `assign` cannot fail after `reserve_for`, which changes nothing that can be observed.
    [[nodiscard]] bool reserve_for(const RayQueue& other, const Frame& frame) noexcept;
    void assign(const RayQueue& other) noexcept;

    std::uint64_t last_answered = 0;

private:
    /// One more than can be answered, for the update in the making.
    static constexpr std::size_t batch_count = max_answer_delay + 2;

    [[nodiscard]] bool reserve(std::size_t rays) noexcept;
    [[nodiscard]] bool choose(const Indices& urgency, std::size_t budget) noexcept;
    [[nodiscard]] std::uint32_t guess_bound(const Indices& urgency, std::size_t budget) noexcept;
    void carry_sightings(const Update& update, const Edits& edits) noexcept;

    Allocator allocator_;
    RayBatch batches_[batch_count] = {allocator_, allocator_, allocator_, allocator_, allocator_};
    Sightings sightings_{allocator_};
    Indices chosen_{allocator_}, urgencies_{allocator_}, keys_{allocator_};
    Indices at_the_eye_{allocator_}; ///< The pairs that need no ray.
};

/// Gives a frame room for `count` rays.
[[nodiscard]] bool resize_rays(Frame& frame, int dimension, std::size_t count) noexcept;

} // namespace sightlane::tracking
