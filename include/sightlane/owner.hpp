// Not part of the API: what the objects that own memory are made of.
#pragma once

#include <sightlane/allocator.hpp>

namespace sightlane::detail {

/// An object's private state, made on first use, and the allocator that it comes from. Moving takes both, and
/// leaves the source empty.
class Owner {
public:
    Owner() noexcept = default;
    explicit Owner(const Allocator& allocator) noexcept : allocator_(allocator) {}
    Owner(Owner&& other) noexcept;
    Owner& operator=(Owner&& other) noexcept;
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner();

private:
    friend struct OwnerAccess;

    Allocator allocator_;
    void* state_ = nullptr;
    void (*destroy_)(const Allocator& allocator, void* state) = nullptr;
};

} // namespace sightlane::detail
