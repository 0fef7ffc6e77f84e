// `Tracker::load` on the input itself, and on good bytes that the input damages; each also with the checksum
// made right.
#include "support/random.hpp"
#include "support/tracking_calls.hpp"

namespace {

template <int D>
void try_loading(std::span<const std::uint8_t> input) {
    support::Random random(input[0]);
    const support::Choose choose = [&](std::uint32_t bound) { return random.below(bound); };
    static std::map<std::uint8_t, std::vector<std::byte>> good;
    if (support::Tally tally; !good.contains(input[0]))
        good[input[0]] = support::check_tracker_calls<D>(choose, 60, tally);
    random = support::Random(input[0]);

    std::vector<std::byte> damaged = good[input[0]];
    for (std::size_t i = 1; i + 3 <= input.size(); i += 3)
        damaged[(input[i] * 256U + input[i + 1]) % damaged.size()] = std::byte{input[i + 2]};
    const std::span<const std::byte> raw = std::as_bytes(input.subspan(1));
    for (std::vector<std::byte> bytes : {damaged, std::vector(raw.begin(), raw.end())}) {
        support::check_tracker_load<D>(bytes, choose);
        support::reseal(bytes);
        support::check_tracker_load<D>(bytes, choose);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size != 0)
        data[0] % 2 == 0 ? try_loading<2>({data, size}) : try_loading<3>({data, size});
    return 0;
}
