// `in_cone`, with a loop of its own for the commonest call: one eye with a plain cone against many targets.
#pragma once

#include "kernels/driver.hpp"
#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Sight<D> single_sight(const Call& call) {
    Guard guard = Guard::careful();
    return make_sight(guard, broadcast<Vec<D>>(call, 0), broadcast<Vec<D>>(call, 1),
                      unpack_cone(broadcast<Vec<3>>(call, 2)));
}

template <int D>
SIGHTLANE_LOOP std::size_t test_one_eye(const Call& call, std::size_t first, std::size_t end) {
    const Sight<D> sight = single_sight<D>(call);
    const Feed<Vec<D>, 3, all_many> targets(call, nullptr);
    if (any(is_plain(sight)))
        first = test_words(call.mask, first, end, [&](Guard& guard, std::size_t i) {
            return sees_plainly(guard, sight, targets.at(i));
        });
    // From the first target at the eye on, since there may be many.
    return test_words(call.mask, first, end,
                      [&](Guard& guard, std::size_t i) { return sees(guard, sight, targets.at(i)); });
}

template <int D>
void test_cone(const Call& call) {
    if (call.singles == single<0, 1, 2>)
        drive<64>(call, test_one_eye<D>, run_carefully<in_cone<D>, false>);
    else
        test<in_cone<D>, single<2, 3>, single<3>>(call);
}

} // namespace
} // namespace sightlane::kernels
