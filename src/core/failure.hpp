// Tells a new failure from an old one.
#pragma once

#include <sightlane/status.hpp>

namespace sightlane {

/// Rises with each failure on any thread, and wraps round.
std::uint32_t failure_count() noexcept;

/// Whether this thread's last failure came after it got `count` from `failure_count`.
bool has_failed_since(std::uint32_t count) noexcept;

} // namespace sightlane
