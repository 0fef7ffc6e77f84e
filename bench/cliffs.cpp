// `nearest = 1` with no limit to the range, where most observers see nobody or see many at one distance. A
// search that is not careful takes quadratic time on these, so each is timed beside a tenth of its agents.
#include "harness/random.hpp"
#include "scenes.hpp"

#include <sightlane/sightlane.hpp>

#include <memory>

namespace bench {
namespace {

/// Two teams, each of which looks for the nearest of the other.
struct Standoff {
    Standoff() {
        scene.cone = sl::Cone::from_fov_degrees(360, sl::unlimited);
        scene.nearest = 1;
    }

    void add(sl::Vec3 at, bool in_first_team, sl::Vec3 forward = {1, 0, 0}) {
        scene.position.push_back(at);
        scene.forward.push_back(forward);
        scene.layers.push_back(in_first_team ? 1 : 2);
        scene.sees_layers.push_back(in_first_team ? 2 : 1);
    }

    void look() {
        sl::Observers3 observers = scene.observers();
        observers.vertical_fov_degrees = vertical_fov_degrees;
        observers.occluders = walls();
        must(sight.update(observers, scene.targets(), {.nearest = 1}));
    }

    [[nodiscard]] sl::Occluders3 walls() const {
        return tiles.grid().width != 0 ? sl::Occluders3(tiles) : sl::Occluders3();
    }

    /// Some observers against every target.
    void check() const {
        const std::size_t n = scene.position.size();
        sl::MaskBuffer in_view(n), clear(n);
        for (std::size_t i = 0; i < n; i += n / 50 + 1) {
            const sl::Vec3 eye = scene.position[i];
            must(sl::in_cone(eye, scene.forward[i], scene.cone, scene.position, in_view,
                             {.vertical_fov_degrees = vertical_fov_degrees}));
            must(sl::line_of_sight(eye, scene.position, walls(), clear));
            std::vector<std::uint32_t> nearest;
            double least = 1e300;
            for (std::uint32_t j = 0; j < n; ++j) {
                const sl::Vec3 at = scene.position[j];
                const double x = double{at.x} - eye.x, y = double{at.y} - eye.y, z = double{at.z} - eye.z;
                if (const double squared = x * x + y * y + z * z;
                    scene.layers[j] == scene.sees_layers[i] && in_view[j] && clear[j] && squared < least) {
                    least = squared;
                    nearest = {j};
                }
            }
            if (!std::ranges::equal(nearest, sight.targets_of(i)))
                fail("an observer's nearest differs from brute force");
        }
    }

    Scene scene;
    float vertical_fov_degrees = 180;
    sl::TileOccluder tiles;
    sl::Perception3 sight;
};

float root_of(std::size_t n) { return std::sqrt(static_cast<float>(n)); }

/// The lowest aircraft is above the limit even from the far corner of the field.
void aircraft(Standoff& world, std::size_t n) {
    const float side = 10 * root_of(n);
    world.vertical_fov_degrees = 60;
    Random random;
    for (std::size_t i = 0; i < n; ++i) {
        const bool flies = random.coin();
        const float height = flies ? random.uniform(0.9F * side, side) : random.uniform(0, 4);
        world.add({random.uniform(0, side), height, random.uniform(0, side)}, flies);
    }
}

enum class Doors { shut, scattered, in_line };
enum class Teams { mixed, apart };

/// Rooms ten tiles apart, with four agents each. Every inner wall has a door two tiles wide. Doors in line
/// leave views across the whole level, along the diagonals too.
template <Doors doors, Teams teams>
void rooms(Standoff& world, std::size_t n) {
    constexpr std::uint32_t pitch = 10;
    const auto count = static_cast<std::uint32_t>(root_of(n / 4));
    const std::uint32_t side = count * pitch + 1;
    std::vector<std::uint8_t> solid(std::size_t{side} * side);
    Random random;
    for (const auto& [across, along] : {std::pair{1U, side}, {side, 1U}})
        for (std::uint32_t wall = 0; wall <= count; ++wall)
            for (std::uint32_t room = 0; room < count; ++room) {
                const bool has_door = doors != Doors::shut && wall != 0 && wall != count;
                const std::uint32_t door = doors == Doors::in_line ? 4 : 1 + random.below(pitch - 2);
                for (std::uint32_t i = 0; i <= pitch; ++i)
                    solid[wall * pitch * across + (room * pitch + i) * along] =
                        has_door && (i == door || i == door + 1) ? 0 : 1;
            }
    must(world.tiles.set({.width = side, .height = side}, solid));
    const auto in_a_room = [&] {
        const auto corner = static_cast<float>(random.below(count) * pitch);
        return corner + random.uniform(1.1F, pitch - 0.1F);
    };
    for (std::size_t i = 0; i < n; ++i) {
        const sl::Vec3 at{in_a_room(), 0, in_a_room()};
        world.add(at, teams == Teams::mixed ? random.coin() : 2 * at.x < static_cast<float>(side));
    }
}

/// Lone solid tiles, which seldom hide a whole box of targets: asking about boxes must not cost much here.
template <std::uint32_t tiles_for_each_tree>
void field(Standoff& world, std::size_t n) {
    const float side = 5 * root_of(n);
    const auto tiles = static_cast<std::uint32_t>(side);
    Random random;
    std::vector<std::uint8_t> solid(std::size_t{tiles} * tiles);
    for (std::uint8_t& tile : solid)
        tile = random.below(tiles_for_each_tree) == 0 ? 1 : 0;
    must(world.tiles.set({.width = tiles, .height = tiles}, solid));
    world.scene.cone = sl::Cone::from_fov_degrees(120, sl::unlimited);
    for (std::size_t i = 0; i < n; ++i) {
        const sl::Vec3 at{random.uniform(0, side), 0, random.uniform(0, side)};
        const float heading = random.radians();
        world.add(at, 2 * at.x < side, {std::cos(heading), 0, std::sin(heading)});
    }
}

void diagonal_lines(Standoff& world, std::size_t n) {
    Random random;
    for (std::size_t i = 0; i < n; ++i) {
        const bool first = random.coin();
        const float along = random.uniform(0, 1000), across = random.uniform(0, 2) + (first ? 200.0F : 0.0F);
        world.add({along + across, 0, along - across}, first);
    }
}

void ring_and_centre(Standoff& world, std::size_t n) {
    Random random;
    for (std::size_t i = 0; i < n; ++i) {
        const bool on_ring = random.coin();
        const float radius = random.uniform(0, 2) + (on_ring ? 500.0F : 0.0F), turn = random.radians();
        world.add({radius * std::cos(turn), 0, radius * std::sin(turn)}, on_ring);
    }
}

struct Cliff {
    const char* name;
    void (*lay_out)(Standoff& world, std::size_t n);
    std::size_t most_agents = 100'000;
};

constexpr Cliff cliffs[] = {
    {"aircraft", aircraft},
    {"shut_rooms_mixed", rooms<Doors::shut, Teams::mixed>},
    {"shut_rooms_apart", rooms<Doors::shut, Teams::apart>},
    {"open_rooms_mixed", rooms<Doors::scattered, Teams::mixed>},
    {"open_rooms_apart", rooms<Doors::scattered, Teams::apart>},
    {"doors_in_line_mixed", rooms<Doors::in_line, Teams::mixed>},
    {"doors_in_line_apart", rooms<Doors::in_line, Teams::apart>},
    {"field_apart", field<500>, 10'000},
    {"forest_apart", field<20>, 10'000},
    {"diagonal_lines", diagonal_lines},
    {"ring_and_centre", ring_and_centre, 10'000},
};

Trial cliff_trial(const Cliff& cliff, std::size_t n) {
    const auto contender = [&cliff](const std::string& name, std::size_t size) {
        const auto world = std::make_shared<Standoff>();
        return Contender{name, [world] { world->look(); }, 1, [world] { world->check(); },
                         [world, &cliff, size] { cliff.lay_out(*world, size); }};
    };
    return {{contender(own_name(), n), contender("tenth_size", n / 10)}};
}

Table cliffs_table() {
    Table table{"cliffs", "The nearest enemy at any range", "ms per frame", 1e6, 11, 0.5};
    for (const Cliff& cliff : cliffs)
        for (std::size_t n = 1000; n <= cliff.most_agents; n *= 10) {
#ifdef SIGHTLANE_BENCH_BASELINE
            // It may take minutes, or run into `max_rays`.
            if (n > 10'000)
                continue;
#endif
            table.rows.push_back({cliff.name, n, [&cliff, n] { return cliff_trial(cliff, n); }});
        }
    return table;
}

const Registration registration(cliffs_table);

} // namespace
} // namespace bench
