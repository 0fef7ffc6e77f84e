// Who sees whom, as the sums over pairs take it.
#pragma once

namespace sightlane {

namespace detail {
struct PairViewAccess;
}

/// The pairs of a `Perception`, or the seen pairs of a `Tracker`: both convert to it. It only points at them,
/// and is valid as long as a span from their `targets_of`. The default has no observers and no targets.
class PairView {
public:
    PairView() = default;

private:
    friend struct detail::PairViewAccess;

    const void* list_ = nullptr;
};

} // namespace sightlane
