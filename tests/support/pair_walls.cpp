#include "pair_walls.hpp"

#include "random.hpp"

#include <bit>
#include <cstdio>
#include <cstdlib>

namespace sl = sightlane;

namespace support {
namespace {

/// By bits, which -ffast-math and flush-to-zero leave alone.
bool same_number(float a, float b) {
    const auto x = std::bit_cast<std::uint32_t>(a), y = std::bit_cast<std::uint32_t>(b);
    return x == y || (x | y) << 1 == 0;
}

template <int D>
bool same_place(sl::Vec<D> a, sl::Vec3 b) {
    if constexpr (D == 3)
        return same_place<2>({a.x, a.y}, b) && same_number(a.z, b.z);
    else
        return same_number(a.x, b.x) && same_number(a.y, b.y);
}

} // namespace

PairWalls::PairWalls(const World& world)
    : recipe_(world.recipe), eye_(world.observers().eye), position_(world.targets().position),
      radius_(world.targets().radius), entries_(recipe_.walls == Walls::none          ? 0
                                                : recipe_.walls == Walls::three_lists ? 3
                                                                                      : 1) {}

template <int D>
sl::Occluders<D> PairWalls::list() {
    const sl::Occluder<D> first{test<D, 0>, this}, second{test<D, 1>, this}, third{test<D, 2>, this};
    return entries_ == 0   ? sl::Occluders<D>()
           : entries_ == 1 ? sl::Occluders<D>(first)
                           : sl::Occluders<D>(first, second, third);
}

template sl::Occluders2 PairWalls::list<2>();
template sl::Occluders3 PairWalls::list<3>();

template <int D, unsigned entry>
void PairWalls::test(void* context, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
    auto& self = *static_cast<PairWalls*>(context);
    bool right = rays.size() >= 1 && rays.size() <= sl::max_block_rays && clear.size() == rays.size();
    for (std::size_t i = 0; right && i < rays.size(); ++i) {
        const std::uint32_t observer = rays.observer[i], target = rays.target[i];
        const sl::Vec3 eye = self.eye_[observer], centre = self.position_[target];
        const bool from_eye = same_place<D>(rays.from[i], eye);
        const bool for_rim = !same_number(self.radius_[target], 0.0F) && self.block(observer, target) &&
                             (from_eye || same_place<D>(rays.from[i], centre));
        right = clear[i] && ((from_eye && same_place<D>(rays.to[i], centre)) || for_rim) &&
                self.has_length(observer, target) && (entry == 0 || !self.block(entry - 1, observer, target));
        clear.set(i, !self.block(entry, observer, target));
    }
    if (!right) {
        std::fprintf(stderr, "Occluder %u got a wrong block of rays in %s\n", entry,
                     describe(self.recipe_).c_str());
        std::abort();
    }
    self.rays_ += entry == 0 ? rays.size() : 0;
}

bool PairWalls::block(std::size_t observer, std::size_t target) const {
    for (unsigned entry = 0; entry < entries_; ++entry)
        if (block(entry, observer, target))
            return has_length(observer, target);
    return false;
}

bool PairWalls::block(unsigned entry, std::size_t observer, std::size_t target) const {
    const std::uint64_t eighth = Random((std::uint64_t{observer} << 32 | target) * 3 + entry).next() % 8;
    return eighth < (recipe_.walls == Walls::many ? 7U : 2U);
}

bool PairWalls::has_length(std::size_t observer, std::size_t target) const {
    const sl::Vec3 eye = eye_[observer];
    return recipe_.dimension == 2 ? !same_place<2>({eye.x, eye.y}, position_[target])
                                  : !same_place<3>(eye, position_[target]);
}

} // namespace support
