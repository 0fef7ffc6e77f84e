// Sight over time: walls, gained and lost events, memory and awareness, on top of perception.
#pragma once

#include <sightlane/explain.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/perception.hpp>

#include <cstddef>
#include <optional>

namespace sightlane {

/// What an update needs beyond perception's observers and targets.
struct TrackingFrame {
    /// The game's clock: finite, and never less than in the last update.
    double seconds = 0.0;
    /// One for each observer and each target: any 64 bits that stay with an agent when its index changes. An
    /// id that is no longer given has despawned. The two lists may share ids, but neither may repeat one
    /// unless `grouped` is set.
    std::span<const std::uint64_t> observer_ids = {};
    std::span<const std::uint64_t> target_ids = {};
    /// Sight is gained only inside this cone as well as the observer's own, and kept anywhere inside the
    /// observer's own. Make it narrower and shorter, and no edge flickers. If its near radius is 0, it takes
    /// that of the observer's cone.
    std::optional<ConeIn> gain_cone = {};
    /// For each target, the `factor` of `visibility`: light or stance. It slows the meter, and hides a target
    /// only through `min_visibility`.
    FloatIn visibility_factor = 1.0F;
    /// Lets ids repeat: observers with one id are one agent's cones, and targets with one id its body points.
    /// A cone or point is known by its id and its rank among equal ids.
    ///  - Events, meter and memory belong to the pair of agents, which any gain cone gains and any own cone
    ///  keeps. Its visibility is the mean over the points of the best cone's, with 0 for an unseen point.
    ///  - Rays, the budget and the pair counts are of cones and points.
    ///  - Events and `targets_of` name an agent by its first index, and its position is that of its first
    ///  finite point.
    ///  - `self` skips every point of the agent that it names. `same_index` names the agent that has the
    ///  observer's own id, wherever its points are in the arrays.
    ///
    /// With `query.nearest` it is `invalid_argument`.
    bool grouped = false;
    /// For each observer, a factor on the visibility of all that it sees: less for the corner of an eye. It
    /// is clamped to [0, 1], and a NaN acts as 0.
    FloatIn cone_factor = 1.0F;
    /// For time slicing, a bit for each observer. One whose bit is set is held: it is not searched and casts
    /// no ray, so it gains and loses nobody by sight. Its pairs keep `seen`, their visibility, and the time
    /// and position of its last look, while their meters and its memories run on. Despawns, forgets, stimuli
    /// and `where` still apply, and the answer to a ticket counts from its next look. Holding only some of an
    /// agent's cones is `invalid_argument`.
    std::optional<MaskView> hold = {};
};

/// May change from one update to the next. A negative or NaN member is `invalid_argument`.
struct TrackingOptions {
    /// A pair is seen only while the last answer to its ray was "clear". Off, there are no rays.
    /// A target at the eye gets no ray, and counts as clear.
    /// Turned on, it leaves the seen pairs seen until a ray is blocked; the others wait for a clear one. An
    /// update with it off drops every earlier answer.
    bool occlusion = false;
    /// The most rays in an update. New pairs go first, nearest first, then the others by least distance over
    /// time waited. Overdue pairs overtake them all, so that with at most P pairs in view, none goes more
    /// than `4 * ceil(P / ray_budget)` updates without a ray. That counts the rays issued: it bounds the
    /// wait for an answer only if every ticket is answered. Ties go to the lower observer id, then target id.
    std::uint32_t ray_budget = 0xffffffffU;
    /// A target is forgotten, with its meter, once this has passed since the last update in which it was
    /// `seen` or had a stimulus. May be `unlimited`.
    float memory_seconds = 10.0F;
    float fill_per_second = 1.0F;  ///< A meter rises by this times the visibility while its pair is seen,
    float drain_per_second = 0.5F; ///< and falls by this while it is not.
    /// Above 0 and at most 1. If it is lowered, a remembered pair that is already above it alerts in the
    /// update that regains it, or in the one after with `fill_on_gain` off.
    float alert_threshold = 1.0F;
    /// For the perception underneath. Its executor runs the tracking too. `nearest` keeps the nearest that
    /// `Observers::occluders` do not hide. One that is too faint, outside the gain cone or blocked by a
    /// ticket's answer still takes a place, and two that swap places flicker.
    ///
    /// A tracker needs up to 200 bytes a pair. So if `max_pairs` is left at its default, the limit is 2^23
    /// pairs, and 16 more for each observer and each target.
    Query query = {};
    /// The update that gains sight fills the meter for the time since the last update, but for 0.25 seconds
    /// at most, and drains it for the rest, so that a stall does not count as a long look. Off, that update
    /// only drains it, and only the time between two updates that both saw the target fills.
    bool fill_on_gain = true;
    float min_visibility = 0.0F;   ///< A target or body point with less visibility is unseen. At most 1.
    float edge_visibility = 0.25F; ///< As in `VisibilityOptions`. At most 1.
    /// `lost()` waits until this has passed since the update in which sight ended, and a target that is seen
    /// again by then gives neither `lost()` nor `gained()`. Meanwhile it is remembered, and not seen. A
    /// despawn, a forget or the end of the memory gives `lost()` at once. May be `unlimited`.
    float lose_after_seconds = 0.0F;
};

/// The indices are those of the update that gave the event, or `no_index` for an agent that has despawned.
struct SightEvent {
    std::uint64_t observer = 0;
    std::uint64_t target = 0;
    std::uint32_t observer_index = no_index;
    std::uint32_t target_index = no_index;
};

/// The lines of sight for the engine's physics to test, by rising observer id, then target id.
template <int D>
struct Rays {
    std::uint64_t ticket = 0; ///< For `answer`: how many updates there have been.
    VecView<D> from = {};     ///< The observer's eye.
    VecView<D> to = {};       ///< The target's position: its centre, whatever its radius.
    std::span<const std::uint64_t> observer = {};
    std::span<const std::uint64_t> target = {};

    [[nodiscard]] std::size_t size() const noexcept { return observer.size(); }
};

/// The cone and the point of each ray, as indices into the last update's arrays.
struct RayIndices {
    std::span<const std::uint32_t> observer = {};
    std::span<const std::uint32_t> target = {};
};

/// How many further updates may pass before rays are answered.
inline constexpr std::uint32_t max_answer_delay = 3;

/// What an observer knows of a target that it sees or remembers.
template <int D>
struct Contact {
    std::uint64_t target = 0;
    /// Of the last update in which it was `seen`, which lasts behind a wall until a ray says so. Once a
    /// blocked ray has ended sight, they are the time and the `to` of the last clear ray instead. A stimulus
    /// sets them too, unless the target is seen. While the observer is held, they are of its last look.
    double last_seen_seconds = 0.0;
    Vec<D> last_seen_position = {};
    /// As `visibility` gives it, for the observer's own cone and the target's radius, times `cone_factor` and
    /// the `clarity` of the ray that showed the target; 0 unless seen.
    float visibility = 0.0F;
    float awareness = 0.0F; ///< The meter, from 0 to 1.
    bool seen = false;
    bool alert = false; ///< The meter has reached the threshold, and has not been empty since.
};

/// A contact that has ended. The first four members are as in `SightEvent`.
template <int D>
struct ForgottenEvent {
    std::uint64_t observer = 0;
    std::uint64_t target = 0;
    std::uint32_t observer_index = no_index;
    std::uint32_t target_index = no_index;
    Contact<D> contact = {}; ///< What `contact` would now give, had it been kept.
};

/// A noise, a hit or a radio call: an observer learns of a target without seeing it.
template <int D>
struct Stimulus {
    std::uint64_t observer = 0;
    std::uint64_t target = 0;
    Vec<D> position = {}; ///< Where the observer takes the target to be. Finite.
    float amount = 0.0F;  ///< Added to the meter, which stops at 1. Not negative or NaN.
    /// How long before the update that applies it the target was at `position`. Finite, and not negative. The
    /// memory counts from then, and a later sighting or stimulus keeps its time and position. News that is
    /// older than `memory_seconds` is ignored.
    float age_seconds = 0.0F;
};

/// Kept between frames, and moved but not copied. It allocates to grow, and to give back the memory of a
/// burst that is some hundreds of updates past. It holds two frames, and stops allocating once each has met
/// the largest load after the first update. A call that fails changes nothing: every span stays valid.
/// Otherwise a span lasts until the next `update`, `copy_from` or `load`. Every result and its order are the
/// same on every back end and thread count. The const members may be called from many threads at once.
template <int D>
class Tracker {
public:
    Tracker() noexcept = default;
    explicit Tracker(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Applies the queued forgets, then sight with the answers given so far, then fill or drain, then the
    /// queued stimuli, then the threshold; and makes this frame's events and rays. The inputs are not kept. A
    /// repeated id, or a time that is not finite or runs backwards, is `invalid_argument`; more pairs than
    /// `TrackingOptions::query` allows, or than 2^31 - 1, is `too_many_pairs`.
    Status update(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                  const TrackingOptions& options = {}) noexcept;

    /// The last update's events, each list by rising observer id, then target id. Every gained pair is lost
    /// once, at the latest when either agent despawns, and every alerted pair is calmed once, at the latest
    /// when it is forgotten. A pair may be in several lists: what ends (lost, calmed, forgotten) came before
    /// what begins (gained, alerted).
    [[nodiscard]] std::span<const SightEvent> gained() const noexcept;
    [[nodiscard]] std::span<const SightEvent> lost() const noexcept;
    [[nodiscard]] std::span<const SightEvent> alerted() const noexcept; ///< `Contact::alert` became true.
    [[nodiscard]] std::span<const SightEvent> calmed() const noexcept;  ///< It became false.
    /// The contacts that ended: by age, by `forget` or `forget_target`, or because the observer despawned.
    [[nodiscard]] std::span<const ForgottenEvent<D>> forgotten() const noexcept;

    /// The indices of the targets that an observer sees, by rising id. Empty for an index out of range, and
    /// for any but an agent's first.
    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::size_t observer_index) const noexcept;

    /// The seen pairs, for the calls of sums.hpp.
    operator PairView() const noexcept;

    /// Takes the last update's arguments again. Gives `seen` exactly if the one agent sees the other, and
    /// otherwise the first reason that applies to this cone and point. An answer given since then counts as
    /// "blocked" at once, and as "clear" from the next update. Arguments that `update` refuses get the same
    /// status; an index out of range, or one whose id was another in that update, is `invalid_argument`.
    Status explain(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                   const TrackingOptions& options, std::size_t observer_index, std::size_t target_index,
                   Explanation& explanation) const noexcept;

    /// Queues stimuli for the next successful update. Each raises its pair's meter, makes or renews the
    /// memory, and sets the last seen position and time unless the pair is seen or newer ones are known. One
    /// whose observer is not in that update is ignored. The target need not be in it, so an event may hold
    /// `no_index` for it. One bad stimulus is `invalid_argument` for all.
    Status stimulate(std::span<const Stimulus<D>> stimuli) noexcept;

    /// Queues the end of a pair's memory, meter and answers for the next successful update. A seen pair is
    /// lost in that update, and gained no sooner than the one after.
    Status forget(std::uint64_t observer, std::uint64_t target) noexcept;
    /// `forget` for every observer: call it before an id is given to another agent.
    Status forget_target(std::uint64_t target) noexcept;

    /// Adds `offset` to every stored position at once, those of rays and queued stimuli too. A sum stops at
    /// the largest float. An offset that is not finite is `invalid_argument`.
    Status shift_origin(Vec<D> offset) noexcept;

    [[nodiscard]] Rays<D> rays() const noexcept;
    [[nodiscard]] RayIndices ray_indices() const noexcept;

    /// Bit i of `clear` says that nothing blocks ray i; it counts from the next update. Answers for a pair
    /// that has since left view or despawned are dropped. A ticket that is not later than the last answered,
    /// or is over `max_answer_delay` updates old, is `invalid_argument`. Any number may be skipped, but their
    /// rays have had their turn: under a budget, regular skipping can leave a pair unanswered for ever.
    /// Answering the empty rays of a new tracker does nothing.
    Status answer(std::uint64_t ticket, MaskView clear) noexcept;

    /// Nothing unless the observer sees or remembers the target. A despawned target is still remembered.
    [[nodiscard]] std::optional<Contact<D>> contact(std::uint64_t observer,
                                                    std::uint64_t target) const noexcept;

    /// Writes as many of an observer's contacts as fit, and returns that part of `out`: first the targets
    /// that it sees, then those that it remembers, latest lost or stimulated first. Ties go by rising id. An
    /// unknown observer has none.
    std::span<Contact<D>> contacts_of(std::uint64_t observer, std::span<Contact<D>> out) const noexcept;
    [[nodiscard]] std::size_t contact_count(std::uint64_t observer) const noexcept;

    /// The pairs in view, seen or not: those that share the ray budget.
    [[nodiscard]] std::size_t pair_count() const noexcept;

    /// Saves or restores for rollback: takes all of `other`'s state, with its events, queues and unanswered
    /// rays, but keeps its own allocator. The same calls then give the same bits on both.
    Status copy_from(const Tracker& other) noexcept;

    /// Writes all that `copy_from` carries into the first `saved_size()` bytes, or gives `size_mismatch` if
    /// there are fewer. The bytes are the same on every platform, and every later release loads them.
    Status save(std::span<std::byte> bytes) const noexcept;
    [[nodiscard]] std::size_t saved_size() const noexcept;

    /// Replaces the state with a saved one; any bytes after it are ignored. Bytes that are damaged, cut
    /// short, of the other dimension or of a newer format are `invalid_argument`. It holds a second copy of
    /// the state while it checks them.
    Status load(std::span<const std::byte> bytes) noexcept;

private:
    detail::Owner owner_;
};

extern template class Tracker<2>;
extern template class Tracker<3>;

using Rays2 = Rays<2>;
using Rays3 = Rays<3>;
using Contact2 = Contact<2>;
using Contact3 = Contact<3>;
using ForgottenEvent2 = ForgottenEvent<2>;
using ForgottenEvent3 = ForgottenEvent<3>;
using Stimulus2 = Stimulus<2>;
using Stimulus3 = Stimulus<3>;
using Tracker2 = Tracker<2>;
using Tracker3 = Tracker<3>;

} // namespace sightlane
