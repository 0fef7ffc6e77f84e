// The points of outlines. Record a new hash only while the tests against sight pass. This is also built with
// -ffast-math, so it does no float arithmetic of its own.
#include "outline/outline_levels.hpp"
#include "support/hash.hpp"

namespace {

template <int D>
std::uint64_t hash_of_outlines() {
    support::Hash hash;
    support::Random random(6);
    const outline_test::Level<D> level(random, sl::UpAxis::y);
    sl::ViewOutline<D> outline;
    for (const sl::Occluders<D>& list : level.lists()) {
        const outline_test::Watchers<D> watchers(random, sl::UpAxis::y, 4);
        EXPECT_OK(outline.update(watchers.eye, watchers.forward, watchers.cone, list, {.tolerance = 0.25F}));
        for (std::size_t i = 0; i < outline.observer_count(); ++i) {
            hash.add(outline.points_of(i).size());
            for (const sl::Vec<D>& point : outline.points_of(i)) {
                hash.add(support::canonical_bits(point.x));
                hash.add(support::canonical_bits(point.y));
                if constexpr (D == 3)
                    hash.add(support::canonical_bits(point.z));
            }
        }
    }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, Outlines) {
    EXPECT_EQ(hash_of_outlines<2>(), 0x2222U);
    EXPECT_EQ(hash_of_outlines<3>(), 0x3333U);
}

} // namespace
