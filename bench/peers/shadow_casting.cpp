#include "peers/fog_peers.hpp"
#include "shadow_caster.hpp"

#include <memory>

namespace bench {

FogPeer shadow_casting(const levels::TileMap& map, int radius) {
    const auto caster = std::make_shared<plain::ShadowCaster>(map, radius);
    return {[caster](sightlane::Vec2View eyes) {
                caster->clear();
                for (std::size_t i = 0; i < eyes.size(); ++i)
                    caster->light(static_cast<std::size_t>(eyes[i].x), static_cast<std::size_t>(eyes[i].y));
            },
            [caster](std::size_t x, std::size_t y) { return caster->is_lit(x, y); }};
}

} // namespace bench
