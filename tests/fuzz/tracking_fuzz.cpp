// Any sequence of a tracker's calls, against the model.
#include "support/random.hpp"
#include "support/tracking_calls.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Each byte changes one choice of a seeded sequence, so that even a short input makes a lively game.
    support::Random random(size != 0 ? data[0] : 0);
    std::size_t used = 1;
    const support::Choose choose = [&](std::uint32_t bound) {
        return (random.below(bound) + (used < size ? data[used++] : 0U)) % bound;
    };
    support::Tally tally;
    const std::size_t calls = 40 + size / 8;
    choose(2) == 0 ? support::check_tracker_calls<2>(choose, calls, tally)
                   : support::check_tracker_calls<3>(choose, calls, tally);
    return 0;
}
