/* The version of these headers, for C and C++. The build reads it from here. */
#ifndef SIGHTLANE_VERSION_H
#define SIGHTLANE_VERSION_H

#define SIGHTLANE_VERSION_MAJOR 0
#define SIGHTLANE_VERSION_MINOR 3
#define SIGHTLANE_VERSION_PATCH 0

/* One number that grows with each release: `#if SIGHTLANE_VERSION >= SIGHTLANE_MAKE_VERSION(0, 1, 0)`. */
#define SIGHTLANE_MAKE_VERSION(major, minor, patch) (10000 * (major) + 100 * (minor) + (patch))
#define SIGHTLANE_VERSION                                                                                    \
    SIGHTLANE_MAKE_VERSION(SIGHTLANE_VERSION_MAJOR, SIGHTLANE_VERSION_MINOR, SIGHTLANE_VERSION_PATCH)

#endif
