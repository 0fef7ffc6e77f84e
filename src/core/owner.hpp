// Reaches the private state of a public object.
#pragma once

#include "src/core/memory.hpp"

#include <sightlane/owner.hpp>
#include <sightlane/status.hpp>

#include <new>

namespace sightlane::detail {

struct OwnerAccess {
    static const Allocator& allocator(const Owner& owner) noexcept { return owner.allocator_; }
    static void* state(const Owner& owner) noexcept { return owner.state_; }

    template <class State>
    static Status open(Owner& owner) noexcept {
        if (owner.state_ != nullptr)
            return Status::ok;
        if (!is_valid(owner.allocator_))
            return Status::invalid_argument;
        void* const block = allocate(owner.allocator_, sizeof(State));
        if (block == nullptr)
            return Status::out_of_memory;
        owner.state_ = new (block) State(owner.allocator_);
        owner.destroy_ = [](const Allocator& allocator, void* state) {
            static_cast<State*>(state)->~State();
            deallocate(allocator, state, sizeof(State));
        };
        return Status::ok;
    }
};

/// Makes the state, from the owner's allocator, if there is none yet.
template <class State>
Status open(Owner& owner) noexcept {
    return OwnerAccess::open<State>(owner);
}

/// Null until it is opened.
template <class State>
State* state_of(Owner& owner) noexcept {
    return static_cast<State*>(OwnerAccess::state(owner));
}

template <class State>
const State* state_of(const Owner& owner) noexcept {
    return static_cast<const State*>(OwnerAccess::state(owner));
}

} // namespace sightlane::detail
