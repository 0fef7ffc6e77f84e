#include "src/outline/tracer.hpp"

#include <algorithm>

namespace sightlane::outline {
namespace {

/// Each round halves the gaps at a bend, from a tolerance down to 1/32 of one.
constexpr int split_rounds = 5;

/// In radians. It keeps a circle round when the tolerance is larger than its radius.
constexpr double widest_step = 0.25;

double squared_reach(const Sample& sample) noexcept { return sample.x * sample.x + sample.y * sample.y; }

} // namespace

bool Tracer::trace(const Section& section, const walls::OccluderList& occluders, double tolerance) noexcept {
    samples_.set_size(0);
    const double edge = section.half_angle;
    if (!add_arc(-edge, edge, section.range, tolerance))
        return false;
    if (section.goes_all_round() && !section.is_circle() &&
        !add_arc(edge, 2 * half_turn - edge, section.near_radius, tolerance))
        return false;
    // Rounding must not pass for a bend, or every gap would be split in every round.
    const double flatness = kernels::greater(tolerance / 16, section.rounding), precision = flatness / 2;
    find_ends(section, occluders, precision, samples());
    for (int round = 0; round < split_rounds; ++round) {
        if (!split_bends(flatness))
            return false;
        find_ends(section, occluders, precision, {added_.data(), added_.size()});
        if (!merge_added())
            return false;
    }
    if (section.goes_all_round()) {
        if (!samples_.reserve_more(1))
            return false;
        close_ring();
    }
    return true;
}

bool Tracer::add_arc(double first_radians, double last_radians, double radius, double tolerance) noexcept {
    const double angle = last_radians - first_radians;
    const auto steps =
        static_cast<std::uint32_t>(angle / kernels::lesser(tolerance / radius, widest_step)) + 1;
    if (!samples_.reserve_more(steps + 1))
        return false;
    for (std::uint32_t i = 0; i <= steps; ++i) {
        const double radians = i == steps ? last_radians : first_radians + angle * i / steps;
        samples_.push_back({radians, 0, 0, static_cast<float>(radius), 0});
    }
    return true;
}

/// Leaves in `added_` the middles of the gaps beside each bend. An arc's end has no neighbour to show a bend,
/// so it counts as one.
bool Tracer::split_bends(double flatness) noexcept {
    added_.set_size(0);
    const auto is_bend = [&](std::size_t i) {
        return i + 1 == samples_.size() || samples_[i - 1].limit != samples_[i + 1].limit ||
               Chord(samples_[i - 1], samples_[i + 1]).squared_distance(samples_[i]) > flatness * flatness;
    };
    bool after_bend = true;
    for (std::size_t i = 1; i < samples_.size(); ++i) {
        const Sample &before = samples_[i - 1], &after = samples_[i];
        const bool bend = is_bend(i);
        if ((std::exchange(after_bend, bend) || bend) && before.limit == after.limit) {
            if (!added_.reserve_more(1))
                return false;
            added_.push_back({(before.radians + after.radians) / 2, 0, 0, after.limit, 0});
        }
    }
    return true;
}

/// From the back, so that it works in place.
bool Tracer::merge_added() noexcept {
    if (!samples_.reserve_more(added_.size()))
        return false;
    std::size_t old = samples_.size(), added = added_.size();
    samples_.set_size(old + added);
    while (added != 0) {
        Sample& place = samples_[old + added - 1];
        place = old != 0 && samples_[old - 1].radians > added_[added - 1].radians ? samples_[--old]
                                                                                  : added_[--added];
    }
    return true;
}

/// Starts the ring at its farthest sample. That is never in the middle of a straight wall, so the seam does
/// not cut one in two.
void Tracer::close_ring() noexcept {
    Sample* const farthest =
        std::max_element(samples_.begin(), samples_.end(), [](const Sample& a, const Sample& b) {
            return squared_reach(a) < squared_reach(b);
        });
    samples_.push_back(*farthest);
    Sample* const last = samples_.end() - 1;
    for (Sample* early = samples_.begin(); early != farthest; ++early)
        early->radians += 2 * half_turn;
    last->radians += 2 * half_turn;
    std::rotate(samples_.begin(), farthest, last);
}

} // namespace sightlane::outline
