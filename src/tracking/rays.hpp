// Chooses the pairs that get a ray, and follows them until their answers come.
#pragma once

#include "src/tracking/pairs.hpp"

namespace sightlane::tracking {

class RayQueue {
public:
    RayQueue(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Fills the next frame's rays; false if memory runs out.
    [[nodiscard]] bool issue(const Update& update, const Indices& urgency) noexcept;

    /// Follows the unanswered rays to their pairs' next slots.
    void commit(const Update& update, const Indices& moved_to) noexcept;

    Status answer(const Frame& frame, std::uint64_t ticket, MaskView clear) noexcept;

    /// `assign` cannot fail after `reserve_for`, which changes nothing that can be observed.
    [[nodiscard]] bool reserve_for(const RayQueue& other) noexcept;
    void assign(const RayQueue& other) noexcept;

private:
    /// One more than can be answered, for the update in the making.
    static constexpr std::size_t batch_count = max_answer_delay + 2;

    /// One update's rays.
    struct RayBatch {
        RayBatch(const Allocator& allocator) noexcept : slots(allocator), to(allocator) {}

        Indices slots; ///< Of each ray's pair in the current frame, or `no_index`.
        List<Vec3> to;
        double seconds = 0.0;
    };

    [[nodiscard]] RayBatch& batch(std::uint64_t ticket) noexcept { return batches_[ticket % batch_count]; }
    [[nodiscard]] bool reserve(std::size_t rays) noexcept;
    [[nodiscard]] bool choose(const Indices& urgency, std::size_t budget, Indices& chosen) noexcept;
    [[nodiscard]] std::uint32_t guess_bound(const Indices& urgency, std::size_t budget) noexcept;

    Allocator allocator_;
    RayBatch batches_[batch_count] = {allocator_, allocator_, allocator_, allocator_, allocator_};
    std::uint64_t last_answered_ = 0;
    Indices candidates_{allocator_};
    Indices keys_{allocator_};
};

} // namespace sightlane::tracking
