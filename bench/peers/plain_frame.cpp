#include "peers/plain_frame.hpp"

#include "line_walk.hpp"
#include "shadow_caster.hpp"

#include <numbers>
#include <numeric>
#include <optional>

namespace rts {
namespace {

using plain::LineWalk;

struct Vector {
    float x = 0, y = 0;

    Vector operator+(Vector b) const { return {x + b.x, y + b.y}; }
    Vector operator-(Vector b) const { return {x - b.x, y - b.y}; }
    Vector operator*(float s) const { return {x * s, y * s}; }
};

float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
Vector plain_vector(sl::Vec2 v) { return {v.x, v.y}; }

/// A turn, as its cosine and sine.
Vector turn_of(float radians) { return {std::cos(radians), std::sin(radians)}; }
Vector turned(Vector v, Vector turn) { return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x}; }

struct Thing {
    Vector position;
    float health;
    std::uint32_t layer;
};

struct Unit {
    Vector forward, rally;
    Vector goal = {}, push = {};
    std::uint32_t enemy = sl::no_index, loot = sl::no_index;
    bool shoots = false, grabs = false, afraid = false;
};

/// The living things, sorted by cell. Cells are narrow, so each row of a box is one tight run of slots.
class Grid {
public:
    struct Entry {
        LineWalk::End end;
        std::uint32_t id, layer;
    };

    explicit Grid(const levels::TileMap& map)
        : limit_{static_cast<float>(map.width), static_cast<float>(map.height)},
          columns_(column_of(limit_.x) + 1), starts_(std::size_t{columns_} * (row_of(limit_.y) + 1) + 1) {}

    void sort(const std::vector<Thing>& things) {
        const auto cell_of = [&](Vector at) { return row_of(at.y) * columns_ + column_of(at.x); };
        std::ranges::fill(starts_, 0);
        for (const Thing& thing : things)
            starts_[cell_of(thing.position)] += thing.layer != 0 ? 1 : 0;
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        points.resize(starts_.back());
        entries.resize(starts_.back());
        for (std::uint32_t id = 0; id < things.size(); ++id)
            if (const auto [at, health, layer] = things[id]; layer != 0) {
                const std::uint32_t slot = --starts_[cell_of(at)];
                points[slot] = at;
                entries[slot] = {{plain::snapped(at.x), plain::snapped(at.y)}, id, layer};
            }
    }

    template <class Visit>
    void for_each_slot(Vector low, Vector high, Visit visit) const {
        const std::uint32_t left = column_of(std::max(low.x, 0.0F)),
                            right = column_of(std::min(high.x, limit_.x));
        const std::uint32_t last_row = row_of(std::min(high.y, limit_.y));
        for (std::uint32_t row = row_of(std::max(low.y, 0.0F)); row <= last_row; ++row)
            for (std::uint32_t slot = starts_[row * columns_ + left],
                               end = starts_[row * columns_ + right + 1];
                 slot < end; ++slot)
                visit(slot);
    }

    std::vector<Vector> points;
    std::vector<Entry> entries;

private:
    static std::uint32_t column_of(float x) { return static_cast<std::uint32_t>(x / 2); }
    static std::uint32_t row_of(float y) { return static_cast<std::uint32_t>(y / 4); }

    Vector limit_;
    std::uint32_t columns_;
    std::vector<std::uint32_t> starts_;
};

class PlainLoops final : public PlainFrame {
public:
    explicit PlainLoops(const levels::TileMap& map)
        : map_(map), grid_(map), walk_(map), fog_{{{map, fog_range}, {map, fog_range}}} {}

    void load(const World& world) override {
        things_.resize(world.thing_count());
        units_.resize(world.unit_count());
        for (std::size_t i = 0; i < things_.size(); ++i)
            things_[i] = {in_the_open(plain_vector(world.position[i])).value(), world.health[i],
                          world.layers[i]};
        for (std::size_t i = 0; i < units_.size(); ++i)
            units_[i] = {plain_vector(world.forward[i]), plain_vector(world.rally[i])};
        found_.resize(things_.size());
        routes_.resize(things_.size());
    }

    void run() override {
        look();
        fight();
        blast();
        move();
        lift_fog();
    }

    [[nodiscard]] Differences compare(const World& after) const override {
        const auto share = [](std::size_t count, auto differs) {
            double differing = 0;
            for (std::size_t i = 0; i < count; ++i)
                differing += differs(i) ? 1 : 0;
            return differing / static_cast<double>(count);
        };
        const auto apart = [](Vector a, sl::Vec2 b) { return !(std::hypot(a.x - b.x, a.y - b.y) < 0.005F); };
        const auto unit_differs = [&](std::size_t i) {
            return units_[i].enemy != after.enemy[i] || apart(things_[i].position, after.position[i]) ||
                   apart(units_[i].forward, after.forward[i]);
        };
        const auto thing_differs = [&](std::size_t i) {
            return things_[i].health != after.health[i] || things_[i].layer != after.layers[i] ||
                   ((spotted_by_[i] & blue_layer) != 0) != after.teams[0].spotted[i] ||
                   ((spotted_by_[i] & red_layer) != 0) != after.teams[1].spotted[i];
        };
        const auto tile_differs = [&](std::size_t i) {
            return fog_[0].is_lit(i % map_.width, i / map_.width) != after.teams[0].fog.visible()[i] ||
                   fog_[1].is_lit(i % map_.width, i / map_.width) != after.teams[1].fog.visible()[i];
        };
        return {share(units_.size(), unit_differs), share(things_.size(), thing_differs),
                share(map_.solid.size(), tile_differs)};
    }

private:
    /// Units take their turns in the order of the cells, so the walks stay on a part of the map in the cache.
    void look() {
        grid_.sort(things_);
        spotted_by_.assign(things_.size(), 0);
        for (std::uint32_t slot = 0; slot < grid_.entries.size(); ++slot)
            if (grid_.entries[slot].layer != loot_layer)
                decide(slot, keep_clear(slot, find_in_cone(slot)));
    }

    /// Fills `found_` from the box round the cone, with no branch.
    std::size_t find_in_cone(std::uint32_t slot) {
        const Vector eye = grid_.points[slot], forward = units_[grid_.entries[slot].id].forward;
        const Vector edge = cone_edge_;
        const auto extent = [&](float along, float across) {
            const float cosine = along > edge.x ? 1 : along * edge.x + std::abs(across) * edge.y;
            return std::max(cosine * sight_range, hearing_range);
        };
        const Vector low{extent(-forward.x, forward.y), extent(-forward.y, forward.x)};
        const Vector high{extent(forward.x, forward.y), extent(forward.y, forward.x)};
        std::size_t count = 0;
        grid_.for_each_slot(eye - low, eye + high, [&](std::uint32_t other) {
            const Vector offset = grid_.points[other] - eye;
            const float square = dot(offset, offset), ahead = dot(offset, forward);
            const bool in_range = square <= sight_range * sight_range;
            const bool heard = square <= hearing_range * hearing_range;
            const bool in_angle = ahead * std::abs(ahead) > edge.x * edge.x * square;
            found_[count] = other;
            count += (in_range & (heard | in_angle) & (other != slot)) != 0 ? 1U : 0U;
        });
        return count;
    }

    std::span<const std::uint32_t> keep_clear(std::uint32_t slot, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i)
            routes_[i] = walk_.plan(grid_.entries[slot].end, grid_.entries[found_[i]].end);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            found_[kept] = found_[i];
            kept += walk_.is_clear(routes_[i]) ? 1U : 0U;
        }
        return {found_.data(), kept};
    }

    /// Targets, morale, keeping apart and shared vision, in one pass over what the unit sees.
    void decide(std::uint32_t slot, std::span<const std::uint32_t> seen) {
        // The least key is the nearest, and its low half the index. Masks stand in for branches on a layer.
        std::uint64_t enemy = ~std::uint64_t{0}, loot = enemy;
        const auto unless = [](bool wanted) { return std::uint64_t{wanted} - 1; };
        const Vector eye = grid_.points[slot];
        const std::uint32_t own_layer = grid_.entries[slot].layer;
        int odds = 0;
        Vector push;
        for (const std::uint32_t other : seen) {
            const auto [end, id, layer] = grid_.entries[other];
            const Vector away = eye - grid_.points[other];
            const float square = dot(away, away);
            const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(square)} << 32 | id;
            const bool is_enemy = layer == (unit_layers ^ own_layer);
            enemy = std::min(enemy, key | unless(is_enemy));
            loot = std::min(loot, key | unless(layer == loot_layer));
            odds += int{layer == own_layer} - int{is_enemy};
            spotted_by_[id] |= own_layer;
            if (square <= personal_space * personal_space && layer != loot_layer)
                push = push + away * (1 / std::max(square, body_radius * body_radius));
        }
        const auto within = [](std::uint64_t key, float range) {
            return key >> 32 <= std::bit_cast<std::uint32_t>(range * range);
        };
        Unit& unit = units_[grid_.entries[slot].id];
        unit.enemy = static_cast<std::uint32_t>(enemy);
        unit.loot = static_cast<std::uint32_t>(loot);
        const std::uint32_t goal = unit.enemy != sl::no_index ? unit.enemy : unit.loot;
        unit.goal = goal != sl::no_index ? things_[goal].position : unit.rally;
        unit.push = push;
        unit.shoots = within(enemy, shot_range);
        unit.grabs = unit.enemy == sl::no_index && within(loot, grab_range);
        unit.afraid = odds < 0;
    }

    void fight() {
        for (std::size_t i = 0; i < units_.size(); ++i) {
            const Unit& unit = units_[i];
            if (things_[i].layer == 0)
                continue;
            if (unit.shoots)
                things_[unit.enemy].health -= shot_damage;
            if (unit.grabs)
                things_[unit.loot].health -= grab_amount;
        }
    }

    void blast() {
        dying_.clear();
        for (Thing& thing : things_)
            if (thing.health <= 0 && thing.layer != 0) {
                if (thing.layer != loot_layer)
                    dying_.push_back(thing.position);
                thing.layer = 0;
            }
        for (const Vector at : dying_) {
            const Vector corner{blast_range, blast_range};
            const LineWalk::End start{plain::snapped(at.x), plain::snapped(at.y)};
            grid_.for_each_slot(at - corner, at + corner, [&](std::uint32_t slot) {
                const Vector offset = grid_.points[slot] - at;
                Thing& victim = things_[grid_.entries[slot].id];
                if (dot(offset, offset) <= blast_range * blast_range && (victim.layer & unit_layers) != 0 &&
                    walk_.is_clear(walk_.plan(start, grid_.entries[slot].end)))
                    victim.health -= blast_damage;
            });
        }
    }

    [[nodiscard]] Vector faced(const Unit& unit, Vector position) const {
        const float sense = unit.afraid ? -1 : 1;
        const Vector offset = (unit.goal - position) * sense;
        const float length = std::sqrt(dot(offset, offset));
        if (length == 0)
            return unit.forward;
        if (dot(unit.forward, offset) >= turn_.x * length)
            return offset * (1 / length);
        // The bias settles an about-turn as the library does.
        const float side = unit.forward.x * offset.y - unit.forward.y * offset.x + 5e-7F * length;
        return turned(unit.forward, {turn_.x, std::copysign(turn_.y, side)});
    }

    /// A place on a wall's face belongs to the open tile, so it is moved there. Nothing for one in the wall.
    [[nodiscard]] std::optional<Vector> in_the_open(Vector place) const {
        for (const Vector way : {Vector{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}})
            if (const Vector at = place + way * (1.0F / 512);
                !map_.is_solid(static_cast<int>(at.x), static_cast<int>(at.y)))
                return at;
        return std::nullopt;
    }

    void move() {
        for (std::size_t i = 0; i < units_.size(); ++i) {
            Unit& unit = units_[i];
            Thing& body = things_[i];
            if (body.layer == 0)
                continue;
            unit.forward = faced(unit, body.position);
            const Vector step =
                unit.push * push_strength + unit.forward * (unit.shoots || unit.grabs ? 0 : step_length);
            const Vector next =
                body.position + step * (step_length / std::max(std::sqrt(dot(step, step)), step_length));
            if (const std::optional<Vector> place = in_the_open(next))
                body.position = *place;
            else
                unit.forward = turned(unit.forward, swerve_);
        }
    }

    void lift_fog() {
        for (plain::ShadowCaster& fog : fog_)
            fog.clear();
        for (const Thing& body : std::span(things_).first(units_.size()))
            if (body.layer != 0)
                fog_[body.layer == blue_layer ? 0 : 1].light(static_cast<std::size_t>(body.position.x),
                                                             static_cast<std::size_t>(body.position.y));
    }

    const Vector cone_edge_ = turn_of(sight_degrees * std::numbers::pi_v<float> / 360);
    const Vector turn_ = turn_of(turn_radians), swerve_ = turn_of(swerve_radians);

    levels::TileMap map_;
    Grid grid_;
    LineWalk walk_;
    std::array<plain::ShadowCaster, 2> fog_;
    std::vector<Thing> things_;
    std::vector<Unit> units_;
    std::vector<std::uint32_t> spotted_by_; ///< For each thing, the layers of the teams that see it.
    std::vector<std::uint32_t> found_;
    std::vector<LineWalk::Route> routes_;
    std::vector<Vector> dying_;
};

} // namespace

std::unique_ptr<PlainFrame> make_plain_frame(const levels::TileMap& map) {
    return std::make_unique<PlainLoops>(map);
}

} // namespace rts
