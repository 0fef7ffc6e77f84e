#include <sightlane/version.hpp>

// Two levels, so that the arguments are expanded before they are quoted.
#define SIGHTLANE_QUOTE(major, minor, patch) #major "." #minor "." #patch
#define SIGHTLANE_DOTTED(major, minor, patch) SIGHTLANE_QUOTE(major, minor, patch)

namespace sightlane {

int version() noexcept { return SIGHTLANE_VERSION; }

const char* version_string() noexcept {
    return SIGHTLANE_DOTTED(SIGHTLANE_VERSION_MAJOR, SIGHTLANE_VERSION_MINOR, SIGHTLANE_VERSION_PATCH);
}

} // namespace sightlane
