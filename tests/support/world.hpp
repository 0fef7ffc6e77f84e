// Seeded worlds for perception: a short recipe expands into the arrays of one update.
#pragma once

#include <sightlane/perception.hpp>

#include <span>
#include <string>
#include <vector>

namespace support {

/// Lengths below are in usual ranges. In 2D, z is dropped and the flat layouts all fill the plane.
enum class Layout {
    y_up,
    z_up,
    x_up,
    volume,
    far_crowds,
    line,
    diagonal,
    lattice, ///< Ties in distance, and targets exactly on edges.
    one_point,
    dense_core,
    mixed,
    any_magnitude,
    roads,  ///< Two that cross.
    towers, ///< Over a plain.
    armies, ///< Two dense squares, either side of x = 0.
    blob,   ///< Half of a crowd is in one doorway.
    count
};
enum class Origin { centre, negative, far, very_far, count };
enum class Strays { none, one_far, few_awkward, mostly_awkward, count };
/// Beside the targets: other places, the very same arrays, a copy of them, or the same x array alone.
enum class Eyes { apart, shared, copied, shared_x, count };
enum class Ranges { usual, mixed, few_long, few_unlimited, mostly_tiny, zero, unlimited, wild, count };
enum class Angles { usual, zero, narrow, right, half, wide, full, mixed, count };
enum class NearRadii { none, usual, wild, count };
enum class Forwards { any, level, whole, wild, count };
enum class Radii { none, usual, mixed, few_giants, large, wild, count };
enum class Vertical { none, usual, mixed, wild, count };
enum class Selves { none, same_index, listed, count };
/// With `sides`, each wants those across x = 0. With `hunters`, most want only a rare layer.
enum class Layers { all, teams, wild, sides, hunters, count };
/// How many rays are blocked: a quarter, seven in eight, or a quarter by each of three occluders.
enum class Walls { none, few, many, three_lists, count };
/// How many observers `where` leaves out.
enum class Absent { none, some, nearly_all, count };

/// The inputs that are one value or many.
namespace member {
enum : unsigned {
    eye = 1,
    forward = 2,
    cone = 4,
    self = 8,
    sees_layers = 16,
    vertical = 32,
    up = 64,
    position = 128,
    layers = 256,
    radius = 512,
    all = 1023
};
} // namespace member

struct Recipe {
    int dimension = 3;
    std::uint32_t observers = 300;
    std::uint32_t targets = 700;
    Layout layout = Layout::y_up;
    std::uint32_t neighbours = 16; ///< About how many targets are within the usual range of a point.
    int range_exponent = 4;        ///< The usual range is two to this power, and the world scales with it.
    Origin origin = Origin::centre;
    Strays strays = Strays::none;
    Eyes eyes = Eyes::apart;
    Ranges ranges = Ranges::usual;
    Angles angles = Angles::usual;
    NearRadii near_radii = NearRadii::none;
    Forwards forwards = Forwards::any;
    Radii radii = Radii::none;
    Vertical vertical = Vertical::none;
    Selves selves = Selves::none;
    Layers layers = Layers::all;
    /// Members passed as their first value. So is any whose values are all alike, except the two positions.
    unsigned as_one = 0;
    unsigned as_many = 0; ///< Members passed as an array though all their values are alike.
    std::uint32_t nearest = 0;
    /// Moves half the targets onto the edges of views. This alone takes float arithmetic: not for a hash.
    bool on_edges = false;
    std::uint64_t seed = 1;
    /// `Sight` applies these two, and `World::observers` leaves them out.
    Walls walls = Walls::none;
    Absent absent = Absent::none;
};

inline constexpr std::size_t recipe_bytes = 32;

/// Any bytes make a recipe of at most about 2,000 targets, and each byte decides one thing.
Recipe recipe_from(std::span<const std::uint8_t, recipe_bytes> bytes);
Recipe random_recipe(std::uint64_t seed);

/// As an initialiser, to paste into a test.
std::string describe(const Recipe& recipe);

/// Three arrays with no padding, so that a sanitiser sees a read past the end.
struct Vectors {
    std::vector<float> axes[3];

    void resize(std::size_t size);
    [[nodiscard]] sightlane::Vec3Span span();
    [[nodiscard]] sightlane::Vec3View view() const;
};

/// Every array has at least one element. A 2D world has a z of 0, until a test changes it.
struct World {
    explicit World(const Recipe& from);

    Recipe recipe;
    unsigned singles = 0;
    Vectors eye, forward, cone, up, position;
    std::vector<float> vertical_fov_degrees, radius;
    std::vector<std::uint32_t> self, sees_layers, layers;
    std::vector<std::uint64_t> where;

    [[nodiscard]] sightlane::Observers3 observers() const;
    [[nodiscard]] sightlane::Targets3 targets() const;
    [[nodiscard]] std::size_t observer_count() const;
    [[nodiscard]] std::size_t target_count() const;

private:
    void draw_places();
    void draw_observers();
    void draw_targets();
    void choose_singles();
    void move_targets_to_edges();
};

} // namespace support
