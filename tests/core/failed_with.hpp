// Checks a call's status together with the failure that it left.
#pragma once

#include "support/harness.hpp"

#include <sightlane/tasks.hpp>

#include <string_view>

namespace support {

/// The cause must start with `start`. Another failure then replaces it, so no later call passes on this one.
inline testing::AssertionResult failed_with(sl::Status found, sl::Status right, std::string_view start,
                                            std::size_t index = sl::no_index) {
    const sl::Failure last = sl::last_failure();
    static_cast<void>(sl::set_backend(static_cast<sl::Backend>(99)));
    if (found == right && last.status == right && std::string_view(last.cause).starts_with(start) &&
        last.index == index)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it returned " << sl::to_string(found) << ", and left \""
                                       << last.cause << "\" at " << last.index;
}

/// For `words` anywhere in the cause. It leaves the last failure as it is.
inline void expect_refusal(sl::Status found, sl::Status right, std::string_view words,
                           std::size_t index = sl::no_index) {
    const sl::Failure last = sl::last_failure();
    EXPECT_EQ(found, right) << words;
    EXPECT_EQ(last.status, right) << words;
    EXPECT_NE(std::string_view(last.cause).find(words), std::string_view::npos)
        << words << ": " << last.cause;
    EXPECT_EQ(last.index, index) << words;
}

inline testing::AssertionResult invalid_for(sl::Status found, std::string_view start,
                                            std::size_t index = sl::no_index) {
    return failed_with(found, sl::Status::invalid_argument, start, index);
}

inline testing::AssertionResult mismatch_for(sl::Status found, std::string_view start) {
    return failed_with(found, sl::Status::size_mismatch, start);
}

inline testing::AssertionResult overlap_for(sl::Status found, std::string_view start) {
    return failed_with(found, sl::Status::overlap, start);
}

} // namespace support
