#include <sightlane/owner.hpp>

#include <utility>

namespace sightlane::detail {

Owner::Owner(Owner&& other) noexcept
    : allocator_(other.allocator_), state_(std::exchange(other.state_, nullptr)), destroy_(other.destroy_) {}

Owner& Owner::operator=(Owner&& other) noexcept {
    Owner taken(std::move(other));
    std::swap(allocator_, taken.allocator_);
    std::swap(state_, taken.state_);
    std::swap(destroy_, taken.destroy_);
    return *this;
}

Owner::~Owner() {
    if (state_ != nullptr)
        destroy_(allocator_, state_);
}

} // namespace sightlane::detail
