// How the library fails. Every status but `ok` comes from `refuse`, with a sentence of that place's own.
#pragma once

#include <sightlane/status.hpp>

namespace sightlane {

using detail::refuse;

} // namespace sightlane
