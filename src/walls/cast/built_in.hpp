// What a built-in kind of wall must do, and how it passes for an `Occluder`.
#pragma once

#include "kernels/walls/cast/hits.hpp"
#include "src/core/owner.hpp"

#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>

#include <algorithm>
#include <optional>

namespace sightlane::walls {

/// Finite, and in the world's axes.
struct EyeAndBox {
    float eye[3], low[3], high[3];
    std::uint32_t rays; ///< How many it would save to know that the box is hidden.
};

using kernels::Bodies;

/// The table of a kind's functions. The state in each kind's `Owner` has this as its only base.
class BuiltIn {
public:
    /// By its solid walls.
    virtual void block(const kernels::Fans& fans, int dimension) const noexcept = 0;

    /// `block` for rays to, or within, a target with a radius. The walls that are that target do not block.
    virtual void block_around(const kernels::Fans& fans, const Bodies& /*bodies*/,
                              int dimension) const noexcept {
        block(fans, dimension);
    }

    /// Clears the bit of each ray whose `to` lies inside a wall that is not part of its target.
    virtual void drop_buried(const kernels::Fans& /*fans*/, const Bodies& /*bodies*/,
                             int /*dimension*/) const noexcept {}

    [[nodiscard]] bool has_smoke() const noexcept { return has_smoke_; }

    /// For a kind that has smoke: `block` by that. It multiplies `clarity`, unless that is null, by its own.
    virtual void fade(const kernels::Fans& /*fans*/, float* /*clarity*/) const noexcept {}

    /// Offers the first hit of each ray whose bit is set. They are lone rays, finite, and have a length.
    virtual void cast(const kernels::Fans& rays, kernels::Hits& hits, int dimension) const noexcept = 0;

    /// Nothing if it does not matter to this level.
    [[nodiscard]] virtual std::optional<UpAxis> up_axis() const noexcept { return {}; }

    /// Whether `block` gains from `Fans::hints`.
    [[nodiscard]] virtual bool takes_hints() const noexcept { return false; }

    /// True only if the ray to every point of the box is blocked: by `block`, and by `block_around` for a
    /// target that lies wholly in the box. False is always allowed, but the
    /// answer must not depend on the back end, since the count of a search's rays follows from it.
    [[nodiscard]] virtual bool hides(const EyeAndBox& /*view*/, int /*dimension*/) const noexcept {
        return false;
    }

protected:
    ~BuiltIn() = default;

    bool has_smoke_ = false;
};

/// Which rays of a cast a kind would block.
class SightOfCasts {
public:
    SightOfCasts(const BuiltIn& kind, kernels::Fans rays, int dimension) noexcept {
        std::copy_n(rays.clear, mask_words(rays.count), clear_);
        rays.clear = clear_;
        kind.block(rays, dimension);
    }

    [[nodiscard]] bool is_blocked(std::size_t ray) const noexcept {
        return (clear_[ray / 64] >> ray % 64 & 1) == 0;
    }

private:
    std::uint64_t clear_[mask_words(kernels::max_casts)] = {};
};

/// The `test` of every built-in kind. It serves a game that calls it. The library only recognises it, and
/// goes to the table.
template <int D>
void test_built_in(void* context, const RayBlock<D>& rays, MaskSpan clear) noexcept;

/// It points at the object, not at its state, so that it follows a later `set`.
template <int D>
Occluder<D> as_occluder(const detail::Owner& owner) noexcept {
    return {test_built_in<D>, const_cast<detail::Owner*>(&owner)};
}

/// For the context of such an occluder. Null if it has never been set.
inline const BuiltIn* built_in_at(const void* context) noexcept {
    return detail::state_of<BuiltIn>(*static_cast<const detail::Owner*>(context));
}

/// Null for a game's callback, and for a built-in kind that has never been set.
template <int D>
const BuiltIn* built_in_of(const Occluder<D>& entry) noexcept {
    return entry.test == test_built_in<D> ? built_in_at(entry.context) : nullptr;
}

} // namespace sightlane::walls
