#pragma once

#include <sightlane/version.h>

namespace sightlane {

/// The linked library's version, in the form of `SIGHTLANE_VERSION`. The two differ when the headers and the
/// library come from different releases.
[[nodiscard]] int version() noexcept;

/// The linked library's version as "major.minor.patch", for logs. The text is static.
[[nodiscard]] const char* version_string() noexcept;

} // namespace sightlane
