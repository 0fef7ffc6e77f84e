// Who sees whom: every observer against every target, in one call.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>
#include <sightlane/pair_view.hpp>
#include <sightlane/tasks.hpp>

#include <optional>

namespace sightlane {

inline constexpr std::uint32_t all_layers = 0xffffffffU;

struct SameIndex {};
inline constexpr SameIndex same_index{};

/// The target that an observer is, and so does not see: none (the default), `same_index`, or a target index
/// for each observer. An index that names no target, such as `no_index`, skips nothing.
class Self {
public:
    Self() = default;
    Self(SameIndex /*tag*/) noexcept : same_index_(true) {}
    Self(std::uint32_t index) noexcept : indices_(index) {}

    template <class Source>
    requires(!std::is_arithmetic_v<std::remove_cvref_t<Source>> && std::is_convertible_v<Source, Uint32In>)
        Self(Source&& indices)
    noexcept : indices_(std::forward<Source>(indices)) {}

    [[nodiscard]] bool is_same_index() const noexcept { return same_index_; }
    [[nodiscard]] const Uint32In& indices() const noexcept { return indices_; }

private:
    Uint32In indices_ = no_index;
    bool same_index_ = false;
};

/// The arrays among the members give the count; if all are single values there is one observer.
///
/// Observers whose `cone` was never set are `invalid_argument`. So are those whose `forward` was never set,
/// if a cone is under 360 degrees and has no near radius. A zero `forward` that is given is legal.
template <int D>
struct Observers;

template <>
struct Observers<2> {
    Vec2In eye = Vec2View();
    Vec2In forward = Vec2In::unset();
    ConeIn cone = ConeIn::unset();
    Self self = {};
    Uint32In sees_layers = all_layers;
    /// A pair also needs `line_of_sight(eye, position)`, or a clear line to the target's rim: see
    /// `Targets::radius`. Walls come before `nearest` and `max_pairs`.
    Occluders2 occluders = {};
    /// An observer whose bit is clear sees nothing and costs next to nothing. In a tracker it keeps its
    /// memories. The mask counts as one of the arrays.
    std::optional<MaskView> where = {};
    /// Bit k lets an observer ignore entry k of `occluders`, as an aircraft ignores the walls below it.
    Uint32In sees_through = 0U;
};

template <>
struct Observers<3> {
    Vec3In eye = Vec3View();
    Vec3In forward = Vec3In::unset();
    ConeIn cone = ConeIn::unset();
    Self self = {};
    Uint32In sees_layers = all_layers;
    FloatIn vertical_fov_degrees = 180.0F; ///< As in `ViewOptions3`.
    /// For the vertical limit, and the top of a target's rim. Unset, it is the built-in walls' up axis, or y
    /// if there are none. One that lies along another axis than theirs, for every observer, is
    /// `invalid_argument`. It may be tilted, or differ between observers, as on a small planet.
    Vec3In up = Vec3In::unset({0.0F, 1.0F, 0.0F});
    Occluders3 occluders = {};          ///< As in 2D.
    std::optional<MaskView> where = {}; ///< As in 2D.
    Uint32In sees_through = 0U;         ///< As in 2D.
};

template <int D>
struct Targets {
    VecIn<D> position = VecView<D>();
    /// A target passes when it shares a bit with `sees_layers`. Unset, it has every bit. But leaving it unset
    /// is `invalid_argument` if the observers are among the targets, by `self`, and `sees_layers` tells
    /// layers apart.
    Uint32In layers = Uint32In::unset(all_layers);
    /// For the cone, as `target_radius` in `ViewOptions2`.
    ///
    /// For walls, a target whose centre is hidden is still seen if a point on its rim is. The points lie one
    /// radius from the centre, square to the line of sight: left, right, and in 3D top. One counts when:
    ///  - it is within the cone's angle and the vertical limit, or the target touches the near radius;
    ///  - the line from the eye to it is clear;
    ///  - the line from the centre to 1/64 of the radius beyond it is clear, so that a unit which stands
    ///    against a wall is not seen through it;
    ///  - neither line ends in a solid tile.
    ///
    /// Both lines ignore only the solid shapes that hold the eye or the centre, and the second ignores smoke.
    ///
    /// A target centred in a solid tile is a building. Its own tiles never hide it. `TileOccluder` says
    /// which those are.
    FloatIn radius = 0.0F;
};

struct Query {
    /// Keep only this many of the targets that pass, nearest first, ties to the lower index. Distances are
    /// between centres, in double. 0 keeps all.
    std::uint32_t nearest = 0;
    /// More pairs than this, after `nearest`, is `too_many_pairs`. Values above 2^32 - 1 act as that.
    std::size_t max_pairs = std::size_t{1} << 28;
    Executor executor = {};
    /// Gives each row of `targets_of` by rising index, an order that holds in every release. With `nearest`,
    /// rows are nearest first, whatever this says.
    bool sorted = false;
    /// More rays for `occluders` than this is `too_many_pairs`, and no more are ever cast in one search. Each
    /// pair that passes the other tests takes one, and a vast number is refused before it is cast. A target
    /// with a radius and a hidden centre takes up to 4 more in 2D and 6 in 3D, which count as they are cast.
    /// With `nearest` the count depends on the answers too, so rays are cast up to the limit. It is mostly
    /// far lower then, but an observer that has to look further casts its close rays twice. The count is the
    /// same on every back end and thread count, but not in every release.
    ///
    /// If an occluder has smoke, a tracker casts the rays of the pairs in view once more, to measure their
    /// clarity. For targets with a radius those go to every occluder. They are not counted.
    std::size_t max_rays = std::size_t{1} << 28;
};

/// Kept between frames, and moved but not copied: it owns its result and its scratch memory, and allocates
/// to grow them, and to give back the memory of a burst that is some hundreds of updates past. The const
/// members may be called from many threads at once.
template <int D>
class Perception {
public:
    Perception() noexcept = default;
    explicit Perception(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Finds, for every observer, exactly the targets for which `in_cone` is true and the filters and walls
    /// pass, each once. The inputs are not kept. After a failure the last good result, and every span of it,
    /// stays valid. 2^30 or more observers or targets is `invalid_argument`, as is an occluder with a null
    /// `test`.
    Status update(const Observers<D>& observers, const Targets<D>& targets, const Query& query = {}) noexcept;

    /// Valid until the next successful update; empty for an index out of range. Without `nearest` or
    /// `sorted` the order is unspecified: the same on every back end and thread count, but not in every
    /// release.
    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::size_t observer) const noexcept;

    /// Who sees `target`, in rising order, valid as long. The first call after an update inverts the whole
    /// result, and may allocate; the others are a look-up. `invalid_argument` for an index out of range.
    Status observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept;

    [[nodiscard]] std::size_t pair_count() const noexcept;
    [[nodiscard]] std::size_t observer_count() const noexcept;
    [[nodiscard]] std::size_t target_count() const noexcept;

    /// For the calls of sums.hpp.
    operator PairView() const noexcept;

private:
    detail::Owner owner_;
};

extern template class Perception<2>;
extern template class Perception<3>;

using Observers2 = Observers<2>;
using Observers3 = Observers<3>;
using Targets2 = Targets<2>;
using Targets3 = Targets<3>;
using Perception2 = Perception<2>;
using Perception3 = Perception<3>;

} // namespace sightlane
