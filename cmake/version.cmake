# Sets sightlane_version from the public header, which is the one place that states it.
set(version_header ${CMAKE_CURRENT_LIST_DIR}/../include/sightlane/version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} version_parts REGEX "^#define SIGHTLANE_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version_parts REPLACE "[^0-9]" "")
list(JOIN version_parts "." sightlane_version)
