// The examples' answer to a call that fails. The library itself never throws.
#pragma once

#include <sightlane/status.hpp>

#include <stdexcept>
#include <string>

struct FailedCall : std::runtime_error {
    explicit FailedCall(const sightlane::Failure& why)
        : std::runtime_error(why.cause + (why.index == sightlane::no_index
                                              ? std::string()
                                              : " (index " + std::to_string(why.index) + ')')),
          status(why.status) {}

    sightlane::Status status;
};

inline void check(sightlane::Status status) {
    if (status != sightlane::Status::ok)
        throw FailedCall(sightlane::last_failure());
}
