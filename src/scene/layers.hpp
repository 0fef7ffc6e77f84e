// What the search and the sums both ask about layers.
#pragma once

#include <sightlane/perception.hpp>

#include <algorithm>

namespace sightlane::scene {

/// Whether some observer sees some layers and not others, so that the targets' layers matter. It reads an
/// array, which must have been checked.
inline bool tells_layers_apart(const Uint32In& sees_layers) noexcept {
    const auto is_choice = [](std::uint32_t layers) { return layers != 0 && layers != all_layers; };
    return sees_layers.is_single()
               ? is_choice(sees_layers.value())
               : std::any_of(sees_layers.view().begin(), sees_layers.view().end(), is_choice);
}

} // namespace sightlane::scene
