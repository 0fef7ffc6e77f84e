#include "wall_scenes.hpp"

#include <bit>
#include <cstdlib>

namespace support {
namespace {

/// A point in whole numbers, of up to 27 bits.
template <int D>
using Whole = std::array<std::int32_t, std::size_t{D}>;

/// Drops the bits that a float cannot hold.
std::int32_t to_24_bits(std::int32_t whole) {
    const int spare = 8 - std::countl_zero(static_cast<std::uint32_t>(std::abs(whole)));
    return spare > 0 ? whole / (1 << spare) * (1 << spare) : whole;
}

template <int D>
class WallDrawer {
public:
    WallDrawer(const WallRecipe& recipe, Random& random) : recipe_(recipe), random_(random) {
        for (std::size_t room = 1; room < recipe.walls; room <<= D)
            spread_ *= 2;
    }

    WallScene<D> draw() {
        WallScene<D> scene;
        for (std::size_t i = 0; i < recipe_.walls; ++i) {
            Wall<D>& wall = scene.walls.emplace_back();
            const WholeWall& whole = walls_.emplace_back(draw_wall());
            for (std::size_t k = 0; k < D; ++k)
                wall[k] = recipe_.style == WallStyle::wild ? wild_point() : to_floats(whole[k]);
        }
        for (std::size_t i = 0; i < recipe_.rays; ++i) {
            WallRay<D> ray = recipe_.style == WallStyle::wild ? wild_ray(scene) : aimed_ray();
            if (random_.one_in(2))
                step(ray.to[random_.below(D)]);
            scene.rays.push_back(ray);
        }
        return scene;
    }

private:
    using WholeWall = std::array<Whole<D>, std::size_t{D}>;

    [[nodiscard]] bool grazing() const { return recipe_.style == WallStyle::grazing; }

    /// Lattice points are even, so that the middle of an edge is whole too.
    Whole<D> near(Whole<D> point, int reach) {
        for (std::int32_t& value : point)
            value = to_24_bits(value + random_.between(-reach, reach) * (grazing() ? 1 : 2));
        return point;
    }

    int reach() { return grazing() ? (1 << 25) / spread_ >> random_.below(3) : random_.between(1, 2); }

    WholeWall draw_wall() {
        WholeWall wall;
        const bool joined = !walls_.empty() && random_.one_in(3);
        wall[0] = joined ? walls_.back()[D - 1] : near({}, grazing() ? 1 << 25 : 2 * spread_);
        for (std::size_t k = 1; k < D; ++k)
            wall[k] = near(wall[0], reach());
        if (D == 3 && joined && random_.one_in(2))
            wall[1] = walls_.back()[0];
        return wall;
    }

    /// Through or up to a corner, a point of an edge, or a point inside.
    WallRay<D> aimed_ray() {
        const WholeWall& wall = walls_[random_.below(static_cast<std::uint32_t>(walls_.size()))];
        Whole<D> aim = wall[random_.below(D)];
        for (std::uint32_t mixes = random_.below(3); mixes > 0; --mixes) {
            const Whole<D>& other = wall[random_.below(D)];
            for (std::size_t c = 0; c < D; ++c)
                aim[c] = (aim[c] + other[c]) / 2;
        }
        const Whole<D> from =
            random_.one_in(8) ? wall[random_.below(D)] : near(aim, reach() * (grazing() ? 1 : 3));
        Whole<D> to = aim;
        const int halves_beyond = random_.between(0, grazing() ? 2 : 6);
        for (std::size_t c = 0; c < D; ++c)
            to[c] += (aim[c] - from[c]) * halves_beyond / 2;
        return {to_floats(from), to_floats(to)};
    }

    [[nodiscard]] Corner<D> to_floats(const Whole<D>& point) const {
        const std::int32_t origin = recipe_.style == WallStyle::far_lattice ? 1 << 23 : 0;
        Corner<D> corner;
        for (std::size_t c = 0; c < D; ++c) {
            const std::int32_t whole = to_24_bits(point[c] + (c == 1 ? -origin : origin));
            const bool wide = std::abs(whole) >= 1 << 24;
            const int zeros = wide ? std::countr_zero(static_cast<std::uint32_t>(whole)) : 0;
            corner[c] = fixed_point(whole / (1 << zeros), recipe_.exponent + zeros);
        }
        return corner;
    }

    Corner<D> wild_point() {
        Corner<D> point;
        for (float& value : point)
            value = random_.one_in(8) ? 0.0F : random_.any_magnitude(recipe_.exponent, 127);
        return point;
    }

    WallRay<D> wild_ray(const WallScene<D>& scene) {
        WallRay<D> ray{wild_point(), wild_point()};
        if (random_.one_in(3))
            ray.to = scene.walls[random_.below(static_cast<std::uint32_t>(scene.walls.size()))][0];
        if (random_.one_in(3))
            ray.from[0] = ray.to[0];
        return ray;
    }

    /// To a neighbouring float that is normal.
    void step(float& value) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        const bool up = random_.one_in(2);
        if (bits << 1 == 0)
            value = std::bit_cast<float>(up ? 0x00800000U : 0x80800000U);
        else
            value = std::bit_cast<float>(up && (bits & 0x7fffffffU) != 0x7f7fffffU ? bits + 1 : bits - 1);
    }

    WallRecipe recipe_;
    Random& random_;
    int spread_ = 1; ///< About how many walls lie along each side of the level.
    std::vector<WholeWall> walls_;
};

/// Each axis has a block of its own, so that a sanitiser sees a read past the end.
template <int D>
class CornerArrays {
public:
    explicit CornerArrays(std::size_t count) { axes_.fill(std::vector<float>(count)); }

    void set(std::size_t i, const Corner<D>& corner) {
        for (std::size_t c = 0; c < D; ++c)
            axes_[c][i] = corner[c];
    }

    [[nodiscard]] sightlane::VecView<D> view() const {
        const float* const arrays[] = {axes_[0].data(), axes_[1].data(), axes_[D - 1].data()};
        return sightlane::VecView<D>(arrays, axes_[0].size());
    }

private:
    std::array<std::vector<float>, std::size_t{D}> axes_;
};

} // namespace

template <int D>
WallScene<D> draw_wall_scene(const WallRecipe& recipe, Random& random) {
    return WallDrawer<D>(recipe, random).draw();
}

template <int D>
sightlane::Status set_walls(WallOccluder<D>& occluder, const std::vector<Wall<D>>& walls,
                            [[maybe_unused]] sightlane::UpAxis up) {
    const std::size_t count = walls.size();
    CornerArrays<D> corners(count * D);
    std::vector<std::uint32_t> indices(count * D);
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t k = 0; k < D; ++k) {
            corners.set(k * count + i, walls[i][k]);
            indices[i * D + k] = static_cast<std::uint32_t>(k * count + i);
        }
    if constexpr (D == 2)
        return occluder.set(corners.view().subspan(0, count), corners.view().subspan(count, count));
    else
        return occluder.set(corners.view(), indices, up);
}

template <int D>
std::vector<bool> blocked_rays(sightlane::Occluder<D> occluder, const std::vector<WallRay<D>>& rays,
                               bool reversed) {
    CornerArrays<D> from(rays.size());
    CornerArrays<D> to(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
        from.set(i, reversed ? rays[i].to : rays[i].from);
        to.set(i, reversed ? rays[i].from : rays[i].to);
    }
    std::vector<std::uint64_t> words(sightlane::mask_words(rays.size()), ~std::uint64_t{0});
    const sightlane::MaskSpan clear(words.data(), rays.size());
    occluder.test(occluder.context, {.from = from.view(), .to = to.view()}, clear);

    std::vector<bool> blocked(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i)
        blocked[i] = !clear[i];
    return blocked;
}

template WallScene<2> draw_wall_scene<2>(const WallRecipe&, Random&);
template WallScene<3> draw_wall_scene<3>(const WallRecipe&, Random&);
template sightlane::Status set_walls<2>(WallOccluder<2>&, const std::vector<Wall<2>>&, sightlane::UpAxis);
template sightlane::Status set_walls<3>(WallOccluder<3>&, const std::vector<Wall<3>>&, sightlane::UpAxis);
template std::vector<bool> blocked_rays<2>(sightlane::Occluder2, const std::vector<WallRay<2>>&, bool);
template std::vector<bool> blocked_rays<3>(sightlane::Occluder3, const std::vector<WallRay<3>>&, bool);

} // namespace support
