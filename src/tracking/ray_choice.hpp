// Chooses the pairs that get a ray.
#pragma once

#include "src/tracking/draft.hpp"

namespace sightlane::tracking {

class RayChoice {
public:
    RayChoice(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Fills the next frame's rays. `urgency` is empty without occlusion. False if memory runs out.
    [[nodiscard]] bool choose(const Draft& draft, const Indices& urgency) noexcept;

    /// Both are of rising next pairs.
    [[nodiscard]] const Indices& chosen() const noexcept { return chosen_; }
    [[nodiscard]] const Indices& at_the_eye() const noexcept { return at_the_eye_; }

private:
    [[nodiscard]] bool pick(const Indices& urgency, std::size_t budget) noexcept;
    [[nodiscard]] std::uint32_t guess_bound(const Indices& urgency, std::size_t budget) noexcept;

    Allocator allocator_;
    Indices chosen_{allocator_}, at_the_eye_{allocator_}, urgencies_{allocator_}, keys_{allocator_};
};

} // namespace sightlane::tracking
