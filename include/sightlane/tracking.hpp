// Sight over time: walls, gained and lost events, memory and awareness, on top of perception.
#pragma once

#include <sightlane/mask.hpp>
#include <sightlane/perception.hpp>

#include <optional>

namespace sightlane {

/// What an update needs beyond perception's observers and targets.
struct TrackingFrame {
    /// The game's clock: finite, and never less than in the last update.
    double seconds = 0.0;
    /// One for each observer and each target: any 64 bits that stay with an agent when its index changes. An
    /// id that is no longer given has despawned. The two lists may share ids, but neither may repeat one.
    std::span<const std::uint64_t> observer_ids = {};
    std::span<const std::uint64_t> target_ids = {};
    /// Sight is gained only inside this cone as well as the observer's own, and kept anywhere inside the
    /// observer's own. Make it narrower and shorter, and no edge flickers.
    std::optional<ConeIn> gain_cone = {};
    /// For each target, the `factor` of `visibility`: light or stance. It slows the meter, and hides nobody.
    FloatIn visibility_factor = 1.0F;
};

/// May change from one update to the next. A negative or NaN member is `invalid_argument`.
struct TrackingOptions {
    /// A pair is seen only while the last answer to its ray was "clear". Off, there are no rays.
    /// Turned on, it leaves the seen pairs seen until a ray is blocked; the others wait for a clear one.
    bool occlusion = false;
    /// The most rays in an update. New pairs go first, nearest first, then the others by least distance over
    /// time waited. Overdue pairs overtake them all, so that with at most P pairs in view, none goes more
    /// than `4 * ceil(P / ray_budget)` updates without a ray. That counts the rays issued: it bounds the
    /// wait for an answer only if every ticket is answered. Ties go to the lower observer id, then target id.
    std::uint32_t ray_budget = 0xffffffffU;
    /// A target is forgotten, with its meter, once this has passed since the last update in which it was
    /// `seen`. May be `unlimited`.
    float memory_seconds = 10.0F;
    float fill_per_second = 1.0F;  ///< A meter rises by this times the visibility while its pair is seen,
    float drain_per_second = 0.5F; ///< and falls by this while it is not.
    float alert_threshold = 1.0F;  ///< Above 0 and at most 1.
    /// For the perception underneath. Its executor runs the tracking too. `nearest` cuts the list before
    /// walls and the gain cone: a hidden target can crowd out a plain one, and two that swap places flicker.
    Query query = {};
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
    VecView<D> to = {};       ///< The target's position.
    std::span<const std::uint64_t> observer = {};
    std::span<const std::uint64_t> target = {};

    [[nodiscard]] std::size_t size() const noexcept { return observer.size(); }
};

/// How many further updates may pass before rays are answered.
inline constexpr std::uint32_t max_answer_delay = 3;

/// What an observer knows of a target that it sees or remembers.
template <int D>
struct Contact {
    std::uint64_t target = 0;
    /// Of the last update in which it was `seen`, which lasts behind a wall until a ray says so. Once a
    /// blocked ray has ended sight, they are the time and the `to` of the last clear ray instead.
    double last_seen_seconds = 0.0;
    Vec<D> last_seen_position = {};
    float visibility = 0.0F; ///< In the observer's own cone; 0 unless seen.
    float awareness = 0.0F;  ///< The meter, from 0 to 1.
    bool seen = false;
    bool alert = false; ///< The meter has reached the threshold, and has not been empty since.
};

/// Kept between frames, and moved but not copied. It allocates only to grow, and a call that fails changes
/// nothing: every span stays valid. Otherwise a span lasts until the next `update` or `copy_from`. Every
/// result and its order are the same on every back end and thread count. The const members may be called from
/// many threads at once.
template <int D>
class Tracker {
public:
    Tracker() noexcept = default;
    explicit Tracker(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Runs perception, applies the answers given so far, and makes this frame's events and rays. The inputs
    /// are not kept. A repeated id, or a time that is not finite or runs backwards, is `invalid_argument`;
    /// more pairs than `query.max_pairs`, which counts as 2^31 - 1 at most, is `too_many_pairs`.
    Status update(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                  const TrackingOptions& options = {}) noexcept;

    /// The last update's events, each list by rising observer id, then target id. Every gained pair is lost
    /// once, at the latest when either agent despawns.
    [[nodiscard]] std::span<const SightEvent> gained() const noexcept;
    [[nodiscard]] std::span<const SightEvent> lost() const noexcept;
    [[nodiscard]] std::span<const SightEvent> alerted() const noexcept; ///< `Contact::alert` became true.

    [[nodiscard]] Rays<D> rays() const noexcept;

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
    /// that it sees, then those that it remembers, latest lost first. Ties go by rising id. An unknown
    /// observer has none.
    std::span<Contact<D>> contacts_of(std::uint64_t observer, std::span<Contact<D>> out) const noexcept;
    [[nodiscard]] std::size_t contact_count(std::uint64_t observer) const noexcept;

    /// The pairs in view, seen or not: those that share the ray budget.
    [[nodiscard]] std::size_t pair_count() const noexcept;

    /// Saves or restores for rollback: takes all of `other`'s state, with its events and unanswered rays, but
    /// keeps its own allocator. The same calls then give the same bits on both.
    Status copy_from(const Tracker& other) noexcept;

private:
    detail::Owner owner_;
};

extern template class Tracker<2>;
extern template class Tracker<3>;

using Rays2 = Rays<2>;
using Rays3 = Rays<3>;
using Contact2 = Contact<2>;
using Contact3 = Contact<3>;
using Tracker2 = Tracker<2>;
using Tracker3 = Tracker<3>;

} // namespace sightlane
