// Any sequence of a tracker's calls, in a world so small that ties, shared places and reused ids are common.
// The tests draw the choices from a seed, and the fuzzers from their bytes.
#pragma once

#include "tracking_model.hpp"

#include <functional>

namespace support {

/// Gives a number below its argument.
using Choose = std::function<std::uint32_t(std::uint32_t)>;

/// Makes `count` calls on a new tracker and on the model, and throws `std::logic_error` where they differ.
/// Returns the tracker's saved bytes.
template <int D>
std::vector<std::byte> check_tracker_calls(const Choose& choose, std::size_t count, Tally& tally);

/// Loads bytes that may be damaged, over a tracker in use. A refusal must change nothing; what is taken must
/// save as the same bytes and survive further calls. Throws `std::logic_error` otherwise, and returns whether
/// they were taken.
template <int D>
bool check_tracker_load(std::span<const std::byte> bytes, const Choose& choose);

/// Makes the size in the header, and the checksum, right again.
void reseal(std::vector<std::byte>& bytes);

template <int D>
std::vector<std::byte> saved_bytes(const sightlane::Tracker<D>& tracker) {
    std::vector<std::byte> bytes(tracker.saved_size());
    return tracker.save(bytes) == sightlane::Status::ok ? bytes : std::vector<std::byte>();
}

} // namespace support
