#pragma once

#include "support/harness.hpp"
#include "support/sight.hpp"

namespace support {

/// Checks one update against brute force, and the other back ends against that. Returns the pair count.
inline std::size_t check(Sight& sight, const World& world, std::size_t most_observers = ~std::size_t{0}) {
    SCOPED_TRACE(describe(world.recipe));
    const sl::Backend first = sl::active_backend();
    EXPECT_OK(sight.update(world));
    EXPECT_EQ(fault_in(sight, world, most_observers), "");
    EXPECT_EQ(fault_in_inverse(sight), "");
    const std::uint64_t expected = sight.hash();
    on_every_backend([&] {
        if (sl::active_backend() == first)
            return;
        ASSERT_OK(sight.update(world));
        EXPECT_EQ(sight.hash(), expected) << fault_in(sight, world, most_observers);
    });
    return sight.pair_count();
}

} // namespace support
