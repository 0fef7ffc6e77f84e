#include "src/search/plan.hpp"

#include "kernels/math/scalars.hpp"
#include "src/search/wrap.hpp"

#include <algorithm>
#include <bit>
#include <math.h>

namespace sightlane::search {
namespace {

constexpr std::size_t min_samples = 16;
constexpr std::size_t max_samples = 256;
constexpr double endless = std::numeric_limits<double>::infinity();

/// A row is about as tall as the range, which makes a cone two or three runs of about a vector each. Neither
/// ratio is round, so that a lattice or a diagonal does not land on itself as the grid wraps.
constexpr double row_per_range = 0.89;
constexpr double cell_per_range = 0.157;

using kernels::greater;
using kernels::lesser;

// The linker may take `std::isfinite` from a file built with -ffast-math.
bool is_finite(float x) { return x - x == 0.0F; }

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
class Occupancy {
public:
    Occupancy() = default;

    Occupancy(const Request& request, int axis) {
        const std::size_t samples =
            std::clamp<std::size_t>(request.target_count / 128, min_samples, max_samples);
        double places[max_samples];
        const std::size_t found = sample(request.position, request.target_count, axis, samples, places);
        std::sort(places, places + found, [](double a, double b) { return a < b; });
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

    [[nodiscard]] double narrowest_gap() const { return narrowest_; }

private:
    double gaps_[max_samples];
    std::size_t count_ = 0;
    double widest_ = 0;
    double narrowest_ = endless;
};

/// The share of the targets that a cube of this size holds, if they are spread evenly over these extents.
double share_in_box(const double (&extents)[3], double size) {
    double share = 1;
    for (const double extent : extents)
        share *= size < extent ? size / extent : 1;
    return share;
}

/// What share of its neighbours an observer's layers let through, going by a sample of each.
double share_wanted(const Request& request) {
    constexpr std::uint32_t observers = 32;
    constexpr std::uint32_t targets = 64;
    if (request.layers.single)
        return 1;
    double places[targets][3] = {};
    for (std::uint32_t t = 0; t < targets; ++t)
        for (int c = 0; c < request.dimension; ++c)
            places[t][c] = request.position.at(c, sample_index(t, request.target_count));
    double passed = 0;
    for (std::uint32_t i = 0; i < observers; ++i) {
        const std::size_t observer = sample_index(targets + i, request.observer_count);
        const double eye[] = {request.eye.at(0, observer), request.eye.at(1, observer),
                              request.dimension == 3 ? request.eye.at(2, observer) : 0};
        double least = endless;
        std::uint32_t nearest = 0;
        for (std::uint32_t t = 0; t < targets; ++t) {
            const auto square = [&](int c) { return (places[t][c] - eye[c]) * (places[t][c] - eye[c]); };
            const double squared = square(0) + square(1) + square(2);
            nearest = squared < least ? t : nearest;
            least = lesser(squared, least);
        }
        passed += (request.sees_layers.at(0, observer) &
                   request.layers.at(0, sample_index(nearest, request.target_count))) != 0
                      ? 1
                      : 0;
    }
    return passed / observers;
}

/// A distance within which most cones hold the nearest k, if the crowd is even.
double likely_distance_of_nearest(const Request& request, const double (&extents)[3]) {
    if (request.nearest == 0)
        return endless;
    // Where few are wanted, the tree passes over the others sooner than a wide box tests them.
    const double share = share_wanted(request);
    if (share < 0.2)
        return endless;
    const double wanted_share = (12.0 * request.nearest + 24) / share / request.target_count;
    double size = greater(extents[0], greater(extents[1], extents[2]));
    if (wanted_share > 0.125 || size == 0)
        return endless;
    while (share_in_box(extents, size * 0.8) > wanted_share)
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
        const double range = has_angle ? full_range : lesser(double{request.cone.arrays[2][i]}, full_range);
        shortest = lesser(range, shortest);
        if (range <= world_size) {
            sum += range * range;
            count += 1;
        }
    }
    return count != 0 ? ::sqrt(sum / count) : shortest;
}

/// Which targets go in the coarse grid.
struct RadiusSplit {
    float largest_fine = 0;
    float largest = 0;
    std::uint32_t coarse_count = 0;
};

/// Every box grows by its grid's largest radius. Picks the split that gives the fewest candidates.
RadiusSplit split_by_radius(const Request& request, const double (&extents)[3], double range) {
    if (request.radius.single) {
        const float radius = request.radius.at(0, 0) > 0.0F ? request.radius.at(0, 0) : 0.0F;
        return {radius, radius, 0};
    }
    std::uint32_t counts[256] = {};
    std::uint32_t largest[256] = {};
    for (std::size_t i = 0; i < request.target_count; ++i)
        if (const float radius = request.radius.arrays[0][i]; radius > 0.0F && is_finite(radius)) {
            const auto bits = std::bit_cast<std::uint32_t>(radius);
            ++counts[bits >> 23];
            largest[bits >> 23] = std::max(largest[bits >> 23], bits);
        }
    constexpr double cost_of_a_second_grid = 32;
    const auto largest_of_all = std::bit_cast<float>(*std::max_element(largest, largest + 256));
    const auto share = [&](float radius) { return share_in_box(extents, 2 * (range + radius)); };
    RadiusSplit best;
    double least_cost = endless;
    std::uint32_t above = 0;
    for (int exponent = 255; exponent >= 0; --exponent) {
        if (counts[exponent] == 0 && exponent != 0)
            continue;
        const auto radius = std::bit_cast<float>(largest[exponent]);
        const double cost = (request.target_count - above) * share(radius) + above * share(largest_of_all) +
                            (above != 0 ? cost_of_a_second_grid : 0);
        if (cost < least_cost) {
            least_cost = cost;
            best = {radius, largest_of_all, above};
        }
        above += counts[exponent];
    }
    return best;
}

std::uint32_t cell_budget(std::uint32_t target_count) { return std::bit_ceil(std::max(target_count, 256U)); }

kernels::Grid one_cell(std::uint32_t key) {
    constexpr kernels::GridAxis whole{
        0, 0, 0, {-std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()}};
    return {
        .axes = {whole, whole, whole}, .order = {0, 1, 2}, .first_key = key, .cell_count = 1, .padding = 0};
}

/// Divides a grid that has its bounds, for boxes that reach this far.
void divide(const Occupancy (&occupancy)[3], double reach, std::uint32_t budget, kernels::Grid& grid) {
    double occupied[3];
    for (int c = 0; c < 3; ++c)
        occupied[c] = occupancy[c].extent(reach);
    // On a tie the lower axis goes first, so that no sorting algorithm has a say.
    std::sort(grid.order, grid.order + 3,
              [&](int a, int b) { return occupied[a] != occupied[b] ? occupied[a] > occupied[b] : a < b; });

    AxisExtent axes[3];
    int count = 0;
    double cells = 1;
    for (; count < 3 && occupied[grid.order[count]] > 1.5 * reach; ++count) {
        const int c = grid.order[count];
        const double size = reach * (count == 0 ? cell_per_range : row_per_range);
        axes[count] = {occupied[c] / size,
                       (double{grid.axes[c].bounds.high} - grid.axes[c].bounds.low) / size, size};
        cells *= axes[count].occupied + 1;
    }
    // Wider cells cost a few more candidates in a crowd, and halve the strangers in a table that wraps.
    if (cells > budget)
        axes[0] = {axes[0].occupied / 2, axes[0].whole / 2, axes[0].cell_size * 2};
    for (int i = 0; i < count; ++i) {
        kernels::GridAxis& axis = grid.axes[grid.order[i]];
        axis.cells_per_unit = static_cast<float>(1 / axes[i].cell_size);
        axis.limit = static_cast<float>(axes[i].cell_size * 0x1p23);
    }
    wrap_cells(axes, count, budget, grid);
}

} // namespace

std::size_t most_keys(const Request& request) noexcept {
    const std::size_t fine = is_small(request) ? 1 : cell_budget(request.target_count);
    const std::size_t coarse =
        is_small(request) || request.radius.single ? 1 : cell_budget(request.target_count / 4);
    return fine + coarse + 1;
}

bool is_small(const Request& request) noexcept {
    const std::uint64_t observers = request.observer_count;
    const std::uint64_t targets = request.target_count;
    // Filing a target costs about as much as 24 tests, and finding an observer's runs as 72.
    return request.position.single || observers * targets <= 24 * targets + 72 * observers + 4096;
}

kernels::Grids plan_grids(const Request& request) noexcept {
    kernels::Grids grids{one_cell(0), one_cell(1), 2, std::numeric_limits<float>::infinity()};
    if (is_small(request))
        return grids;

    Occupancy occupancy[3];
    double extents[3] = {};
    double narrowest_gap = endless;
    for (int c = 0; c < request.dimension; ++c) {
        occupancy[c] = Occupancy(request, c);
        extents[c] = occupancy[c].extent(0);
        narrowest_gap = lesser(occupancy[c].narrowest_gap(), narrowest_gap);
        grids.fine.axes[c].bounds = request.kernels->bounds(request.position.arrays[c], request.target_count);
    }
    double range = typical_range(request, greater(extents[0], greater(extents[1], extents[2])));
    if (const double likely = likely_distance_of_nearest(request, extents);
        likely < range / 2 && likely > 0x1p-40 && likely < 0x1p60)
        range = grids.search_radius = static_cast<float>(likely);
    // Cells far finer than the agents' spacing would be numbered by mantissa bits, which on a lattice are all
    // zero.
    const double finest = narrowest_gap != endless ? greater(narrowest_gap / 2, 0x1p-60) : 0x1p-60;
    const auto reach = [&](const kernels::Grid& grid) {
        return lesser(greater(range + grid.padding, finest), 0x1p96);
    };

    const RadiusSplit radii = split_by_radius(request, extents, range);
    grids.coarse = grids.fine;
    grids.fine.padding = radii.largest_fine;
    grids.coarse.padding = radii.largest;
    divide(occupancy, reach(grids.fine), cell_budget(request.target_count), grids.fine);
    if (radii.coarse_count != 0)
        divide(occupancy, reach(grids.coarse),
               cell_budget(std::min(radii.coarse_count, request.target_count / 4)), grids.coarse);
    grids.coarse.first_key = grids.fine.cell_count;
    grids.unseeable_key = grids.coarse.first_key + grids.coarse.cell_count;
    return grids;
}

} // namespace sightlane::search
