#include "src/perception/plan.hpp"

#include <algorithm>
#include <bit>
#include <math.h>

namespace sightlane::perception {
namespace {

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

/// How much of an axis the targets occupy, from the gaps between a sample of them. Gaps far wider than the
/// rest are empty space, which a wrapping grid need not cover.
class Spread {
public:
    Spread() = default;

    Spread(const World& world, int axis) {
        const std::size_t samples = std::clamp<std::size_t>(world.target_count / 128, 16, max_samples);
        double places[max_samples];
        std::size_t found = 0;
        for (std::uint32_t i = 1; i <= samples; ++i) {
            // Steps of the golden ratio fall in with no period of the input's order.
            const std::uint64_t fraction = i * 0x9e3779b9U;
            const float x = world.position.at(axis, fraction * world.target_count >> 32);
            if (is_finite(x))
                places[found++] = x;
        }
        sort(places, found);
        double sum_of_exponents = 0;
        for (std::size_t i = 1; i < found; ++i)
            if (places[i] != places[i - 1]) {
                gaps_[count_] = places[i] - places[i - 1];
                sum_of_exponents += static_cast<double>(std::bit_cast<std::uint64_t>(gaps_[count_++]));
            }
        // The mean of the bit patterns is near the geometric mean, which a few vast gaps hardly move.
        if (count_ != 0)
            widest_ = 12 * std::bit_cast<double>(
                               static_cast<std::uint64_t>(sum_of_exponents / static_cast<double>(count_)));
    }

    /// An empty stretch still counts for two cells of this size, to keep what lies either side of it apart.
    [[nodiscard]] double extent(double cell_size) const {
        double sum = 0;
        for (std::size_t i = 0; i < count_; ++i)
            sum += lesser(gaps_[i], greater(widest_, 2 * cell_size));
        return sum;
    }

private:
    double gaps_[max_samples];
    std::size_t count_ = 0;
    double widest_ = 0;
};

/// The root mean square of the ranges, since both work and pairs grow with the area seen. Those that span the
/// world gain nothing from any grid, and have no say unless all do.
double typical_range(const World& world, double world_size) {
    double sum = 0;
    double count = 0;
    double shortest = endless;
    for (std::size_t i = 0; i < (world.cone.single ? 1 : world.observer_count); ++i) {
        const double range = world.cone.arrays[1][i];
        shortest = lesser(range, shortest);
        if (range <= world_size) {
            sum += range * range;
            count += 1;
        }
    }
    return count != 0 ? ::sqrt(sum / count) : shortest;
}

/// Every box grows by the margin, and every observer tests the targets above it. Picks the cheapest split.
float choose_margin(const World& world, const double (&extents)[3], double range) {
    if (world.radius.single)
        return world.radius.at(0, 0) > 0.0F ? world.radius.at(0, 0) : 0.0F;
    std::uint32_t counts[256] = {};
    std::uint32_t largest[256] = {};
    for (std::size_t i = 0; i < world.target_count; ++i)
        if (const float radius = world.radius.arrays[0][i]; radius > 0.0F && is_finite(radius)) {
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
        const auto margin = std::bit_cast<float>(largest[exponent]);
        double in_box = world.target_count;
        for (const double extent : extents)
            if (const double box = 2 * (range + margin); box < extent)
                in_box *= box / extent;
        if (oversized + in_box < least_cost) {
            least_cost = oversized + in_box;
            best = margin;
        }
        oversized += counts[exponent];
    }
    return best;
}

/// An axis while it is being fitted to the budget.
struct Division {
    double extent;
    double cell_size;
    int bits;

    void cover() {
        const auto cells = static_cast<std::uint32_t>(lesser(extent / cell_size + 1, 0x1p30));
        bits = std::countr_zero(std::bit_ceil(cells));
    }

    [[nodiscard]] double period() const { return bits != 0 ? cell_size * (1U << bits) : 0; }
};

} // namespace

std::uint32_t cell_budget(std::uint32_t target_count) noexcept {
    return std::bit_ceil(std::max(target_count, 256U));
}

bool is_small(const World& world) noexcept {
    const std::uint64_t observers = world.observer_count;
    const std::uint64_t targets = world.target_count;
    // Filing a target costs about as much as 24 tests, and finding an observer's runs as 72.
    return world.position.single || observers * targets <= 24 * targets + 72 * observers + 4096;
}

kernels::Grid plan_grid(const World& world) noexcept {
    kernels::Grid grid{.axes = {}, .order = {0, 1, 2}, .cell_count = 1, .margin = 0};
    if (is_small(world))
        return grid;

    Spread spreads[3];
    double extents[3] = {};
    for (int c = 0; c < world.dimension; ++c) {
        spreads[c] = Spread(world, c);
        extents[c] = spreads[c].extent(0);
    }
    const double range = typical_range(world, greater(extents[0], greater(extents[1], extents[2])));
    grid.margin = choose_margin(world, extents, range);
    const double reach = lesser(greater(range + grid.margin, 0x1p-60), 0x1p96);

    Division divisions[3];
    for (int c = 0; c < 3; ++c)
        divisions[c] = {spreads[c].extent(reach), reach * row_per_range, 0};
    // On a tie the lower axis goes first, so that no sorting algorithm has a say.
    std::sort(grid.order, grid.order + 3, [&](int a, int b) {
        return divisions[a].extent != divisions[b].extent ? divisions[a].extent > divisions[b].extent : a < b;
    });
    Division& narrow = divisions[grid.order[0]];
    narrow.cell_size = reach * cell_per_range;
    for (Division& division : divisions)
        if (division.extent > 1.5 * reach)
            division.cover();

    // Over budget, wider cells cost a little; after that, each halving lays the world over itself once more.
    const int budget = std::countr_zero(cell_budget(world.target_count));
    for (int step = 0; divisions[0].bits + divisions[1].bits + divisions[2].bits > budget; ++step) {
        if (step < 2) {
            narrow.cell_size *= 2;
            narrow.cover();
        } else {
            --std::max_element(divisions, divisions + 3, [](const Division& a, const Division& b) {
                  return a.period() < b.period();
              })->bits;
        }
    }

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
