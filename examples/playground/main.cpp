// Prints the hash of the playground's fixed scene on each back end. `./dev play` runs the page itself.
#include "game.hpp"

#include <cstdio>

int main() {
    std::string scalar_hash;
    for (const sightlane::Backend backend : sightlane::available_backends()) {
        check(sightlane::set_backend(backend));
        const std::string hash = playground::fixed_scene_hash();
        std::printf("%-7s %s\n", to_string(backend), hash.c_str());
        if (backend == sightlane::Backend::scalar)
            scalar_hash = hash;
        if (hash != scalar_hash)
            return 1;
    }
}
