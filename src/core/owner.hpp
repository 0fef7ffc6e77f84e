// Reaches the private state of a public object.
#pragma once

#include "src/core/memory.hpp"
#include "src/core/refuse.hpp"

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
            return refuse(Status::invalid_argument,
                          "the allocator has only one of allocate and deallocate; give both, or neither");
        void* const block = allocate(owner.allocator_, sizeof(State));
        if (block == nullptr)
            return refuse(Status::out_of_memory,
                          "the allocator returned null on this object's first use; give it more memory");
        owner.state_ = new (block) State(owner.allocator_);
        owner.destroy_ = [](const Allocator& allocator, void* state) {
            static_cast<State*>(state)->~State();
            deallocate(allocator, state, sizeof(State));
        };
        return Status::ok;
    }

    template <class State>
    static void shrink(Owner& owner) noexcept {
        void* const block = allocate(owner.allocator_, sizeof(State));
        if (block == nullptr)
            return;
        auto* const fresh = new (block) State(owner.allocator_);
        const bool copied = fresh->take_over(*static_cast<const State*>(owner.state_));
        owner.destroy_(owner.allocator_, copied ? std::exchange(owner.state_, block) : block);
    }
};

/// Makes the state, from the owner's allocator, if there is none yet.
template <class State>
Status open(Owner& owner) noexcept {
    return OwnerAccess::open<State>(owner);
}

/// Gives back the memory that an open state does not need: a new one takes its place, and `take_over` copies
/// into that what a user can read. If memory runs out, the old one stays.
template <class State>
void shrink(Owner& owner) noexcept {
    OwnerAccess::shrink<State>(owner);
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
