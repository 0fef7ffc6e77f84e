// The cone test for many observers and a few targets, with an observer in each lane.
//
// In a level of any size, most guards are far from the player. So a first pass reads only the eyes, and lists
// the observers that may have a target in range. A second gathers those, and takes them through the exact
// formula. No branch in either depends on where the agents stand.
#pragma once

#include "kernels/formulas/view.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/math/scalars.hpp"
#include "kernels/math/words.hpp"
#include "kernels/search/few_targets_table.hpp"
#include "kernels/search/gathered.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// The first pass takes this many observers at a time.
constexpr std::size_t guards_at_once = 1024;

template <class T>
SIGHTLANE_INLINE T element(Column<T> column, int c, std::size_t i) {
    return column.arrays[c][i & column.step];
}

/// Arrays of eyes and forwards, one cone, and targets that are points. It gets loops of its own.
SIGHTLANE_INLINE bool is_usual(const FewTargetsCall& call) {
    return (call.eye.step & call.forward.step & ~call.cone.step) != 0 && !call.shaped;
}

template <int D>
SIGHTLANE_INLINE Vec<D> target_position(const FewTargetsCall& call, std::uint32_t target) {
    return each<D>([&](int c) { return call.position[c][target]; });
}

/// Lists the observers from `first` to `end`, but for those to whom every target is surely out of range. A
/// square that is NaN or underflows leaves its observer in the list.
template <int D, bool usual, bool one_target>
SIGHTLANE_LOOP std::size_t list_near_observers(const FewTargetsCall& call, std::size_t first, std::size_t end,
                                               std::uint32_t* listed) {
    Float radius = 0.0F;
    for (std::uint32_t target = 0; !usual && target < call.target_count; ++target)
        radius = max(element(call.radius, 0, target), radius);
    const auto limit_of = [&](Float range) { return max(0x1p-60F, square(range + radius) * (1 + 0x1p-16F)); };
    const Float shared_limit = limit_of(*call.cone.arrays[1]);
    const float* const eyes[] = {call.eye.arrays[0], call.eye.arrays[1], call.eye.arrays[D - 1]};
    Vec<D> first_target = target_position<D>(call, 0);

    const auto beyond_range = [&](std::size_t i, auto load_at) {
        Vec<D> eye =
            each<D>([&](int c) { return usual || call.eye.step != 0 ? load_at(eyes[c] + i) : *eyes[c]; });
        const Float limit =
            usual || call.cone.step == 0 ? shared_limit : limit_of(load_at(call.cone.arrays[1] + i));
        Bool beyond = length_squared(first_target - eye) > limit;
        for (std::uint32_t target = 1; !one_target && target < call.target_count; ++target)
            beyond = beyond & (length_squared(target_position<D>(call, target) - eye) > limit);
        return to_bits(beyond);
    };
    std::uint32_t vectors[guards_at_once / lane_count + lane_count];
    const std::size_t whole = (end - first) / lane_count, rest = (end - first) % lane_count;
    SIGHTLANE_UNROLL(4)
    for (std::size_t k = 0; k < whole; ++k)
        vectors[k] = beyond_range(first + k * lane_count, [](const float* from) { return load(from); });
    store(vectors + whole, Int(all_lanes));
    if (rest != 0)
        vectors[whole] = beyond_range(end - rest, [&](const float* from) { return load_first(from, rest); }) |
                         (all_lanes << rest & all_lanes);

    // Most vectors have nobody near, so the others are packed first: each one's number, above 16 bits of
    // lanes.
    std::size_t count = 0;
    for (std::uint32_t k = 0; k < whole + (rest != 0 ? 1 : 0); k += lane_count) {
        const Int near_lanes = load(vectors + k) ^ all_lanes;
        count += store_packed(vectors + count, (lane_indices() + k) << 16 | near_lanes,
                              to_bits(unequal(near_lanes, 0U)));
    }

    const std::uint64_t* const where = call.where;
    std::size_t observers = 0;
    for (std::size_t k = 0; k < count; ++k) {
        const auto i = static_cast<std::uint32_t>(first + (vectors[k] >> 16) * lane_count);
        const auto taking_part = where != nullptr ? static_cast<std::uint32_t>(where[i / 64] >> i % 64) : ~0U;
        observers +=
            store_packed(listed + observers, lane_indices() + i, vectors[k] & taking_part & all_lanes);
    }
    return observers;
}

/// A bit for each target that the cone holds.
template <int D, bool usual>
SIGHTLANE_INLINE Int targets_in_view(Guard& guard, const FewTargetsCall& call,
                                     const std::uint32_t* observers) {
    Cone cone = unpack_cone(gathered<3>(call.cone, observers, !usual && call.cone.step != 0));
    Sight<D> sight = make_sight(guard, gathered<D>(call.eye, observers, usual || call.eye.step != 0),
                                gathered<D>(call.forward, observers, usual || call.forward.step != 0), cone);
    Int seen = 0U, bit = 1U;
    if (usual || !call.shaped) {
        for (std::uint32_t target = 0; target < call.target_count; ++target, bit = bit + bit)
            seen = seen | only_in(sees(guard, sight, target_position<D>(call, target)), bit);
        return seen;
    }
    View<D> view =
        make_view(guard, sight, cone,
                  gathered<1>(call.vertical_fov_degrees, observers, call.vertical_fov_degrees.step != 0)[0],
                  gathered<3>(call.up, observers, call.up.step != 0));
    for (std::uint32_t target = 0; target < call.target_count; ++target, bit = bit + bit)
        seen = seen |
               only_in(sees(guard, view, target_position<D>(call, target), element(call.radius, 0, target)),
                       bit);
    return seen;
}

template <int D>
SIGHTLANE_NOINLINE void test_carefully(const FewTargetsCall& call, const std::uint32_t* observers,
                                       std::uint32_t* seen) {
    Guard guard = Guard::careful();
    store(seen, targets_in_view<D, false>(guard, call, observers));
}

SIGHTLANE_INLINE bool has_filters(const FewTargetsCall& call) {
    return call.same_index || (call.self.step | call.sees_layers.step | call.layers.step) != 0 ||
           *call.self.arrays[0] < call.target_count ||
           (*call.sees_layers.arrays[0] & *call.layers.arrays[0]) == 0;
}

/// A bit for each target that is the observer itself, or is on none of its layers.
SIGHTLANE_INLINE Int filtered_out(const FewTargetsCall& call, const std::uint32_t* observers) {
    const Int self = call.same_index ? load(observers) : gathered(call.self, observers);
    const Int sees_layers = gathered(call.sees_layers, observers);
    Int out = 0U, bit = 1U;
    for (std::uint32_t target = 0; target < call.target_count; ++target, bit = bit + bit)
        out = out |
              only_in(equal(self, target) | equal(sees_layers & element(call.layers, 0, target), 0U), bit);
    return out;
}

/// Adds those of the listed observers that see something to the seers.
template <int D, bool usual>
SIGHTLANE_LOOP void test_listed(const FewTargetsCall& call, std::uint32_t* listed, std::size_t count,
                                Seers& seers) {
    store(listed + count, Int(listed[0]));
    const bool filters = has_filters(call);
    std::size_t found = seers.count;
    for (std::size_t i = 0; i < count; i += lane_count) {
        Guard guard = Guard::hopeful();
        Int seen = targets_in_view<D, usual>(guard, call, listed + i);
        if (SIGHTLANE_RARELY(guard.tripped())) {
            std::uint32_t settled[lane_count];
            test_carefully<D>(call, listed + i, settled);
            seen = load(settled);
        }
        if (filters)
            seen = seen & (filtered_out(call, listed + i) ^ ~0U);
        const std::uint32_t kept =
            to_bits(unequal(seen, 0U) & less_signed(lane_indices(), static_cast<std::uint32_t>(count - i)));
        store_packed(seers.observer + found, load(listed + i), kept);
        found += store_packed(seers.targets + found, seen, kept);
    }
    seers.count = found;
}

/// Up to this many guards of one player take longer to list than to test.
constexpr std::size_t most_unlisted = 128;

/// Tests all the observers of a usual call with one target and no filter, who fill at least a vector. False
/// if that needs the careful formula.
template <int D>
SIGHTLANE_LOOP bool test_unlisted(const FewTargetsCall& call, std::size_t count, Seers& seers) {
    Guard guard = Guard::hopeful();
    Cone cone = unpack_cone(gathered<3>(call.cone, nullptr, false));
    Vec<D> target = target_position<D>(call, 0);
    const float* const* const eyes = call.eye.arrays;
    const float* const* const forwards = call.forward.arrays;
    std::uint32_t *const observers = seers.observer, *const targets = seers.targets;
    std::size_t found = 0;
    for (std::size_t next = 0; next < count; next += lane_count) {
        const std::size_t i = lesser(next, count - lane_count); // The last vector overlaps the one before.
        Sight<D> sight = make_sight(guard, each<D>([&](int c) { return load(eyes[c] + i); }),
                                    each<D>([&](int c) { return load(forwards[c] + i); }), cone);
        const std::uint32_t seen = to_bits(sees(guard, sight, target)) & all_lanes << (next - i);
        store(targets + found, Int(1U));
        found += store_packed(observers + found, lane_indices() + static_cast<std::uint32_t>(i), seen);
    }
    seers.count = seers.pairs = found;
    return !guard.tripped();
}

template <int D>
void find_seers(const FewTargetsCall& call, std::size_t first, std::size_t end, Seers& seers) {
    assert(first % 64 == 0 && call.target_count >= 1 && call.target_count <= most_few_targets);
    const bool usual = is_usual(call);
    if (usual && call.target_count == 1 && first == 0 && end >= lane_count && end <= most_unlisted &&
        call.where == nullptr && !has_filters(call) && test_unlisted<D>(call, end, seers))
        return;
    const auto list = !usual                   ? list_near_observers<D, false, false>
                      : call.target_count == 1 ? list_near_observers<D, true, true>
                                               : list_near_observers<D, true, false>;
    seers.count = 0;
    for (; first < end; first += guards_at_once) {
        std::uint32_t listed[guards_at_once + lane_count];
        if (const std::size_t count = list(call, first, lesser(end, first + guards_at_once), listed);
            count != 0)
            (usual ? test_listed<D, true> : test_listed<D, false>)(call, listed, count, seers);
    }
    std::size_t pairs = seers.count;
    for (std::size_t i = 0; call.target_count > 1 && i < seers.count; ++i)
        pairs += count_word_bits(seers.targets[i]) - 1;
    seers.pairs = pairs;
}

} // namespace
} // namespace sightlane::kernels
