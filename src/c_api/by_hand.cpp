// The rows of bindings/table.txt that are marked `by_hand`: their C form is not their C++ one.
#include "src/c_api/structs.hpp"

using namespace sightlane;
using namespace sightlane::c_api;

namespace {

template <class C, class CContact>
bool contact(const C* tracker, std::uint64_t observer, std::uint64_t target, CContact* out) noexcept {
    if (tracker == nullptr)
        return false;
    const auto found = tracker->object.contact(observer, target);
    if (found && out != nullptr)
        *out = to_c(*found);
    return found.has_value();
}

template <int D, class C, class CContact>
std::size_t contacts_of(const C* tracker, std::uint64_t observer, CContact* out,
                        std::size_t capacity) noexcept {
    if (tracker == nullptr || out == nullptr)
        return 0;
    return tracker->object.contacts_of(observer, {reinterpret_cast<Contact<D>*>(out), capacity}).size();
}

} // namespace

bool sl_tracker2_contact(const SlTracker2* tracker, uint64_t observer, uint64_t target,
                         SlContact2* out) noexcept {
    return contact(tracker, observer, target, out);
}

size_t sl_tracker2_contacts_of(const SlTracker2* tracker, uint64_t observer, SlContact2* out,
                               size_t capacity) noexcept {
    return contacts_of<2>(tracker, observer, out, capacity);
}

bool sl_tracker3_contact(const SlTracker3* tracker, uint64_t observer, uint64_t target,
                         SlContact3* out) noexcept {
    return contact(tracker, observer, target, out);
}

size_t sl_tracker3_contacts_of(const SlTracker3* tracker, uint64_t observer, SlContact3* out,
                               size_t capacity) noexcept {
    return contacts_of<3>(tracker, observer, out, capacity);
}

const char* sl_sight_reason_to_string(SlSightReason reason) noexcept {
    return to_string(static_cast<SightReason>(reason));
}

const char* sl_explanation_to_string(SlExplanation explanation) noexcept {
    return to_string(to_cpp(explanation));
}
