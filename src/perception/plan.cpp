#include "src/perception/plan.hpp"

#include <algorithm>
#include <bit>
#include <math.h>

namespace sightlane::perception {
namespace {

constexpr std::size_t min_samples = 16;
constexpr std::size_t max_samples = 256;
constexpr double endless = std::numeric_limits<double>::infinity();

/// A row is about as tall as the range, which makes a cone two or three runs of about a vector each. Neither
/// ratio is round, so that a lattice or a diagonal does not land on itself as the grid wraps.
constexpr double row_per_range = 0.93;
constexpr double cell_per_range = 0.229;

// The standard library's would do, but the linker may take its copy from a file built with -ffast-math.
double lesser(double a, double b) { return a < b ? a : b; }
double greater(double a, double b) { return a > b ? a : b; }
bool is_finite(float x) { return x - x == 0.0F; }

void sort(double* values, std::size_t count) {
    std::sort(values, values + count, [](double a, double b) { return a < b; });
}

/// Steps of the golden ratio fall in with no period of the input's order.
std::size_t sample_index(std::uint32_t i, std::uint32_t count) {
    const std::uint64_t fraction = i * 0x9e3779b9U;
    return static_cast<std::size_t>(fraction * count >> 32);
}

/// Appends up to `wanted` finite coordinates. It looks further where most are not, as in a pool of dead
/// agents.
std::size_t sample(const Input<float>& position, std::uint32_t count, int axis, std::size_t wanted,
                   double* places) {
    std::size_t found = 0;
    for (std::uint32_t i = 1; found < wanted && i <= (position.single ? 1 : count); ++i) {
        if (found >= min_samples && i > 16 * wanted)
            break;
        if (const float x = position.at(axis, sample_index(i, count)); is_finite(x))
            places[found++] = x;
    }
    return found;
}

/// How much of an axis the agents occupy, from the gaps between a sample of them. Gaps far wider than the
/// rest are empty space, which a wrapping grid need not cover.
class Spread {
public:
    Spread() = default;

    /// With the eyes, observers far from the targets do not wrap onto them.
    Spread(const Request& request, int axis, bool with_eyes) {
        const std::size_t samples =
            std::clamp<std::size_t>(request.target_count / 128, min_samples, max_samples);
        double places[max_samples];
        std::size_t found =
            with_eyes ? sample(request.eye, request.observer_count, axis, samples / 2, places) : 0;
        found += sample(request.position, request.target_count, axis, samples - found, places + found);
        sort(places, found);
        double sum_of_patterns = 0;
        for (std::size_t i = 1; i < found; ++i)
            if (const double gap = places[i] - places[i - 1]; gap != 0) {
                gaps_[count_++] = gap;
                narrowest_ = lesser(gap, narrowest_);
                sum_of_patterns += static_cast<double>(std::bit_cast<std::uint64_t>(gap));
            }
        // The mean of the bit patterns is near the geometric mean, which a few vast gaps hardly move.
        if (count_ != 0)
            widest_ = 12 * std::bit_cast<double>(
                               static_cast<std::uint64_t>(sum_of_patterns / static_cast<double>(count_)));
    }

    /// An empty stretch still counts for two cells of this size, to keep what lies either side of it apart.
    [[nodiscard]] double extent(double cell_size) const {
        double sum = 0;
        for (std::size_t i = 0; i < count_; ++i)
            sum += lesser(gaps_[i], greater(widest_, 2 * cell_size));
        return sum;
    }

    [[nodiscard]] double span() const { return extent(endless); }
    [[nodiscard]] double narrowest_gap() const { return narrowest_; }

private:
    double gaps_[max_samples];
    std::size_t count_ = 0;
    double widest_ = 0;
    double narrowest_ = endless;
};

/// How many of the targets a cube of this size holds, if they are spread evenly over these extents.
double targets_in_box(const Request& request, const double (&extents)[3], double size) {
    double count = request.target_count;
    for (const double extent : extents)
        count *= size < extent ? size / extent : 1;
    return count;
}

/// A distance within which most cones hold the nearest k.
double first_search_radius(const Request& request, const double (&extents)[3]) {
    const double wanted = 12.0 * request.nearest + 24;
    if (request.nearest == 0 || wanted * 8 > request.target_count)
        return endless;
    double size = greater(extents[0], greater(extents[1], extents[2]));
    if (size == 0)
        return endless;
    while (targets_in_box(request, extents, size * 0.8) > wanted)
        size *= 0.8;
    return size / 2;
}

/// The root mean square of the ranges, since both work and pairs grow with the area seen. Those that span the
/// world gain nothing from any grid, and have no say unless all do.
double typical_range(const Request& request, double world_size) {
    double sum = 0;
    double count = 0;
    double shortest = endless;
    for (std::size_t i = 0; i < (request.cone.single ? 1 : request.observer_count); ++i) {
        const double full_range = request.cone.arrays[1][i];
        const bool has_angle = request.cone.arrays[0][i] <= 1.0F;
        const double range = has_angle ? full_range : lesser(request.cone.arrays[2][i], full_range);
        shortest = lesser(range, shortest);
        if (range <= world_size) {
            sum += range * range;
            count += 1;
        }
    }
    return count != 0 ? ::sqrt(sum / count) : shortest;
}

/// Every box grows by the padding, and every observer tests the targets above it. Picks the cheapest split.
float choose_padding(const Request& request, const double (&extents)[3], double range) {
    if (request.radius.single)
        return request.radius.at(0, 0) > 0.0F ? request.radius.at(0, 0) : 0.0F;
    std::uint32_t counts[256] = {};
    std::uint32_t largest[256] = {};
    for (std::size_t i = 0; i < request.target_count; ++i)
        if (const float radius = request.radius.arrays[0][i]; radius > 0.0F && is_finite(radius)) {
            const auto bits = std::bit_cast<std::uint32_t>(radius);
            ++counts[bits >> 23];
            largest[bits >> 23] = std::max(largest[bits >> 23], bits);
        }
    float best = 0;
    double least_cost = endless;
    double oversized = 0;
    for (int exponent = 255; exponent >= 0; --exponent) {
        if (counts[exponent] == 0 && exponent != 0)
            continue;
        const auto padding = std::bit_cast<float>(largest[exponent]);
        const double in_box = targets_in_box(request, extents, 2 * (range + padding));
        if (oversized + in_box < least_cost) {
            least_cost = oversized + in_box;
            best = padding;
        }
        oversized += counts[exponent];
    }
    return best;
}

/// An axis while it is being fitted to the budget.
struct Division {
    double extent;
    double span; ///< Empty stretches included.
    double cell_size;
    int bits;

    void cover() {
        const auto cells = static_cast<std::uint32_t>(lesser(extent / cell_size + 1, 0x1p30));
        bits = std::countr_zero(std::bit_ceil(cells));
    }

    [[nodiscard]] double period() const { return bits != 0 ? cell_size * (1U << bits) : 0; }
};

/// Whether the targets keep to under a quarter of the ground on these two axes. Two of a sample then share a
/// square of a coarse chessboard four times as often as chance would have it.
bool keeps_to_crowds(const Request& request, const Division (&divisions)[3], const int (&order)[3]) {
    constexpr std::size_t side = 32;
    const std::uint32_t samples = std::min<std::uint32_t>(request.target_count / 16, max_samples);
    const auto line = [&](int axis, float x) {
        const double place = x / (divisions[axis].extent + divisions[axis].cell_size) * side;
        return static_cast<std::size_t>(lesser(greater(place + 0x1p30, 0), 0x1p31)) % side;
    };
    std::uint16_t counts[side][side] = {};
    std::size_t shared = 0;
    for (std::uint32_t i = 1; i <= samples; ++i) {
        const std::size_t target = sample_index(i, request.target_count);
        const float x = request.position.at(order[0], target);
        const float y = request.position.at(order[1], target);
        if (is_finite(x) && is_finite(y))
            shared += counts[line(order[0], x)][line(order[1], y)]++;
    }
    return shared > 4 + 4 * samples * samples / (2 * side * side);
}

void fit_budget(const Request& request, Division (&divisions)[3], const int (&order)[3]) {
    const int budget = std::countr_zero(cell_budget(request.target_count));
    Division& narrow = divisions[order[0]];
    const auto bits = [&] { return divisions[0].bits + divisions[1].bits + divisions[2].bits; };
    const auto greatest = [&](auto measure) {
        return std::max_element(divisions, divisions + 3, [&](const Division& a, const Division& b) {
            return measure(a) < measure(b);
        });
    };
    const auto widen = [&] {
        narrow.cell_size *= 2;
        narrow.cover();
    };
    // Over budget, wider cells cost a seventh more candidates, and then a quarter. Each halving lays the
    // world over itself once more, which costs less than that only where most of it is empty.
    if (bits() > budget)
        widen();
    if (bits() > budget && (divisions[order[1]].bits == 0 || !keeps_to_crowds(request, divisions, order)))
        widen();
    while (bits() > budget)
        --greatest([](const Division& division) { return division.period(); })->bits;
    // Under budget, a longer period keeps far crowds from landing on each other.
    const auto overlaps = [](const Division& division) {
        return division.bits != 0 && division.span > division.period() ? 1 / division.period() : 0;
    };
    while (bits() < budget && overlaps(*greatest(overlaps)) != 0)
        ++greatest(overlaps)->bits;
}

} // namespace

std::uint32_t cell_budget(std::uint32_t target_count) noexcept {
    return std::bit_ceil(std::max(target_count, 256U));
}

bool is_small(const Request& request) noexcept {
    const std::uint64_t observers = request.observer_count;
    const std::uint64_t targets = request.target_count;
    // Filing a target costs about as much as 24 tests, and finding an observer's runs as 72.
    return request.position.single || observers * targets <= 24 * targets + 72 * observers + 4096;
}

kernels::Grid plan_grid(const Request& request) noexcept {
    kernels::Grid grid{
        .axes = {}, .order = {0, 1, 2}, .cell_count = 1, .padding = 0, .search_radius = unlimited};
    if (is_small(request))
        return grid;

    Spread spreads[3];
    double extents[3] = {};
    double narrowest_gap = endless;
    for (int c = 0; c < request.dimension; ++c) {
        spreads[c] = Spread(request, c, false);
        extents[c] = spreads[c].extent(0);
        narrowest_gap = lesser(spreads[c].narrowest_gap(), narrowest_gap);
        if (!request.eyes_are_targets)
            spreads[c] = Spread(request, c, true);
    }
    double range = typical_range(request, greater(extents[0], greater(extents[1], extents[2])));
    if (const double search_radius = first_search_radius(request, extents);
        search_radius < range / 2 && search_radius > 0x1p-60 && search_radius < 0x1p96)
        range = grid.search_radius = static_cast<float>(search_radius);
    grid.padding = choose_padding(request, extents, range);
    // Cells far finer than the agents' spacing would be numbered by mantissa bits, which on a lattice are all
    // zero.
    const double finest = narrowest_gap != endless ? greater(narrowest_gap / 2, 0x1p-60) : 0x1p-60;
    const double reach = lesser(greater(range + grid.padding, finest), 0x1p96);

    Division divisions[3];
    for (int c = 0; c < 3; ++c)
        divisions[c] = {spreads[c].extent(reach), spreads[c].span(), reach * row_per_range, 0};
    // On a tie the lower axis goes first, so that no sorting algorithm has a say.
    std::sort(grid.order, grid.order + 3, [&](int a, int b) {
        return divisions[a].extent != divisions[b].extent ? divisions[a].extent > divisions[b].extent : a < b;
    });
    divisions[grid.order[0]].cell_size = reach * cell_per_range;
    for (Division& division : divisions)
        if (division.extent > 1.5 * reach)
            division.cover();

    fit_budget(request, divisions, grid.order);

    int shift = 0;
    for (const int c : grid.order) {
        const Division& division = divisions[c];
        grid.axes[c] = {static_cast<float>(1 / division.cell_size),
                        static_cast<float>(division.cell_size * 0x1p23), (1U << division.bits) - 1, shift};
        shift += division.bits;
    }
    grid.cell_count = 1U << shift;
    return grid;
}

} // namespace sightlane::perception
