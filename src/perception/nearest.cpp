#include "src/perception/nearest.hpp"

namespace sightlane::perception {

Nearest::Nearest(const Request& request, Findings& findings, UnpackedScratch& unpacked, Candidate* scratch,
                 std::uint32_t carried_k) noexcept
    : request_(request), findings_(findings), unpacked_(unpacked), scratch_(scratch), carried_k_(carried_k) {
    group_size = group_size_for(carried_k);
    piece_size = most_probes;
}

/// A lone observer's stay where they are.
Candidate* Nearest::carried(std::uint32_t observer) const noexcept {
    return group_size == 1 ? scratch_
                           : scratch_ + room(carried_k_) + observer % group_size * carry_size(carried_k_);
}

/// Appends those that are no further than the cutoff.
template <int D>
Candidate* Nearest::measure(const Hits& hits, std::uint32_t observer, std::span<const std::uint32_t> targets,
                            Candidate* to) const noexcept {
    const Input<float> position = request_.position;
    const std::size_t moving = position.single ? 0 : ~std::size_t{0};
    const double furthest = cutoff(observer).squared_distance;
    double eye[3] = {};
    for (int c = 0; c < D; ++c)
        eye[c] = hits.block.eye[c][observer];
    for (const std::uint32_t target : targets) {
        const auto square = [&](int c) {
            const double offset = position.arrays[c][target & moving] - eye[c];
            return offset * offset;
        };
        const double squared = D == 3 ? square(0) + square(1) + square(2) : square(0) + square(1);
        *to = {squared, target, false};
        to += squared <= furthest ? 1 : 0;
    }
    return to;
}

void Nearest::add(const Hits& hits, Row* rows) noexcept {
    hits.unpack(request_, unpacked_.targets);
    const std::uint32_t* targets = unpacked_.targets;
    Candidate* next = scratch_;
    ObserverSet waiting = 0;
    for_each_observer(hits.present, [&](std::uint32_t observer) {
        const std::span<const std::uint32_t> own(targets, unpacked_.targets + hits.end_of(observer));
        const std::span<Candidate> earlier =
            (unfinished_ & only(observer)) != 0 ? candidates_[observer] : std::span<Candidate>();
        assert(earlier.size() + own.size() < room(carried_k_));
        if (static_cast<std::size_t>(next - scratch_) + earlier.size() + own.size() >= room(carried_k_)) {
            conclude(hits, std::exchange(waiting, 0), rows);
            next = scratch_;
        }
        Candidate* const first = next;
        if (earlier.data() != first)
            for (const Candidate& candidate : earlier)
                *next++ = candidate;
        next = first + earlier.size();
        next = request_.dimension == 2 ? measure<2>(hits, observer, own, next)
                                       : measure<3>(hits, observer, own, next);
        candidates_[observer] = {first, next};
        targets += own.size();
        waiting |= only(observer);
    });
    conclude(hits, waiting, rows);
}

void Nearest::conclude(const Hits& hits, ObserverSet observers, Row* rows) noexcept {
    const std::uint32_t k = request_.nearest;
    const ObserverSet finished = observers & hits.finished;
    const ObserverSet unfinished = observers & ~hits.finished;
    ObserverSet cut = finished;
    for_each_observer(unfinished, [&](std::uint32_t observer) {
        const std::size_t count = candidates_[observer].size();
        if (count > carry_size(k) || (count >= k && (has_cutoff_ & only(observer)) == 0))
            cut |= only(observer);
    });
    if (!request_.occluders.empty())
        keep_clear(hits.block, cut);

    for_each_observer(unfinished, [&](std::uint32_t observer) {
        std::span<Candidate>& candidates = candidates_[observer];
        if ((cut & only(observer)) != 0 && candidates.size() >= k) {
            const Candidate last = bring_nearest_forward(candidates, k);
            candidates = candidates.first(k);
            cutoffs_[observer] = {last.squared_distance, last.target};
            has_cutoff_ |= only(observer);
        }
        assert(candidates.size() <= carry_size(carried_k_));
        Candidate* const home = carried(observer);
        for (std::size_t i = 0; home != candidates.data() && i < candidates.size(); ++i)
            home[i] = candidates[i];
        candidates = {home, candidates.size()};
    });
    unfinished_ = (unfinished_ | unfinished) & ~finished;
    has_cutoff_ &= ~finished;

    const auto kept_by = [&](std::uint32_t observer) {
        return static_cast<std::uint32_t>(std::min<std::size_t>(candidates_[observer].size(), k));
    };
    std::uint32_t total = 0;
    for_each_observer(finished, [&](std::uint32_t observer) { total += kept_by(observer); });
    Findings::Claim claim = findings_.claim(total, total);
    for_each_observer(finished, [&](std::uint32_t observer) {
        const std::uint32_t kept = kept_by(observer);
        rows[observer] = {std::exchange(claim.first_pair, claim.first_pair + kept), kept};
        if (claim.slots != nullptr)
            write_nearest(candidates_[observer], k, {std::exchange(claim.slots, claim.slots + kept), kept});
    });
}

/// Tests each observer's nearest first, until k are clear. Every wave takes twice as many for each one still
/// lacking, and the observers share its blocks of rays.
void Nearest::keep_clear(const kernels::ObserverBlock& block, ObserverSet observers) noexcept {
    const std::size_t k = request_.nearest;
    struct Progress {
        std::size_t clear, tested, chosen;
    } progress[kernels::block_size];
    for_each_observer(observers, [&](std::uint32_t observer) { progress[observer] = {}; });
    WallFilter walls(request_, unpacked_.walls);
    for (std::size_t each = 1; observers != 0; each = std::min(2 * each, piece_hits)) {
        std::size_t rays = 0;
        for_each_observer(observers, [&](std::uint32_t observer) {
            Progress& at = progress[observer];
            const std::span<Candidate> rest = candidates_[observer].subspan(at.tested);
            // A large k is taken in several waves, so that one has no more than `most_hits` rays.
            at.chosen = std::min({rest.size(), std::min(k - at.clear, most_hits) * each, most_hits});
            if (at.chosen < rest.size())
                bring_nearest_forward(rest, at.chosen);
            for (const Candidate& candidate : rest.first(at.chosen))
                rays += candidate.known_clear ? 0 : 1;
        });
        const bool allowed = findings_.count_rays(rays);
        for_each_observer(observers, [&](std::uint32_t observer) {
            if (!allowed)
                candidates_[observer] = candidates_[observer].first(0);
            else
                for (const Candidate& candidate :
                     candidates_[observer].subspan(progress[observer].tested, progress[observer].chosen))
                    if (!candidate.known_clear)
                        walls.add(block, observer, candidate.target);
        });
        if (!allowed)
            return;

        const MaskView clear(walls.finish(), rays);
        std::size_t ray = 0;
        for_each_observer(observers, [&](std::uint32_t observer) {
            Progress& at = progress[observer];
            std::span<Candidate>& candidates = candidates_[observer];
            for (const Candidate candidate : candidates.subspan(at.tested, at.chosen)) {
                candidates[at.clear] = {candidate.squared_distance, candidate.target, true};
                at.clear += candidate.known_clear || clear[ray++] ? 1U : 0U;
            }
            at.tested += at.chosen;
            if (at.clear >= k || at.tested == candidates.size()) {
                candidates = candidates.first(at.clear);
                observers &= ~only(observer);
            }
        });
    }
}

} // namespace sightlane::perception
