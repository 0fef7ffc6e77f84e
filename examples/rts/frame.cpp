#include "frame.hpp"

#include "check.hpp"

namespace rts {

using enum sl::Comparison;

Frame::Frame(World& world, const sl::Executor& executor) : world_(world), executor_(executor) {
    check(tiles_.set({.width = world.map.width, .height = world.map.height}, world.map.solid));
    check(obstacles_.set({.width = world.map.width, .height = world.map.height}, world.map.obstacles()));
}

void Frame::run(Stopwatch& watch) {
    watch.time(Step::look, [&] { look(); });
    watch.time(Step::target, [&] { target(); });
    watch.time(Step::morale, [&] { judge_morale(); });
    watch.time(Step::keep_apart, [&] { keep_apart(); });
    watch.time(Step::share_vision, [&] { share_vision(); });
    watch.time(Step::fight, [&] { fight(); });
    watch.time(Step::blast, [&] { blast(); });
    watch.time(Step::move, [&] { move(); });
    watch.time(Step::fog, [&] { lift_fog(); });
}

/// One search serves every step but the fog.
void Frame::look() {
    const sl::Cone cone =
        sl::Cone::from_fov_degrees(sight_degrees, sight_range).with_near_radius(hearing_range);
    check(sight_.update({.eye = position_,
                         .forward = world_.forward,
                         .cone = cone,
                         .self = sl::same_index,
                         .occluders = tiles_,
                         .where = alive_},
                        things_, {.executor = executor_}));
}

/// A unit goes for the nearest enemy, or else the nearest loot, or else its rally point.
void Frame::target() {
    check(sl::nearest_target(sight_, position_, things_, world_.enemy, enemy_distance_,
                             {.sees_layers = world_.enemy_layer, .executor = executor_}));
    check(sl::compare(enemy_distance_, less, sl::unlimited, engaged_));
    check(sl::mask_not(engaged_, chosen_));
    check(sl::nearest_target(sight_, position_, things_, loot_, loot_distance_,
                             {.sees_layers = loot_layer, .where = chosen_, .executor = executor_}));
    check(sl::gather_or(world_.position, loot_, world_.rally, goal_));
    check(sl::gather_or(world_.position, world_.enemy, goal_, goal_));
}

/// A unit that sees more enemies than friends turns away from its goal.
void Frame::judge_morale() {
    check(sl::count_targets(sight_, position_, things_, friends_,
                            {.sees_layers = world_.friend_layer, .where = engaged_, .executor = executor_}));
    check(sl::count_targets(sight_, position_, things_, enemies_,
                            {.sees_layers = world_.enemy_layer, .where = engaged_, .executor = executor_}));
    check(sl::compare(enemies_, greater, friends_, chosen_));
    check(sl::select(chosen_, -1.0F, 1.0F, sense_));
}

void Frame::keep_apart() {
    check(sl::separation(sight_, position_, things_, body_radius, push_,
                         {.sees_layers = unit_layers, .range = personal_space, .executor = executor_}));
}

void Frame::share_vision() {
    for (World::Team& team : world_.teams)
        check(sl::seen_by_any(sight_, position_, things_, team.spotted, {.where = team.members}));
}

/// A unit that shoots or grabs is busy, and does not walk.
void Frame::fight() {
    check(sl::compare(enemy_distance_, less_equal, shot_range, busy_));
    check(sl::select(busy_, -shot_damage, 0.0F, damage_));
    check(sl::scatter_add(damage_, world_.enemy, world_.health));

    check(sl::compare(loot_distance_, less_equal, grab_range, chosen_));
    check(sl::select(chosen_, -grab_amount, 0.0F, damage_));
    check(sl::scatter_add(damage_, loot_, world_.health));
    check(sl::mask_or(busy_, chosen_, busy_));
}

/// A unit blows up as it dies, and walls give cover. Those whom it kills blow up in the next frame.
void Frame::blast() {
    check(sl::compare(world_.health, less_equal, 0.0F, dying_));
    check(sl::mask_and(dying_, world_.alive, dying_));
    check(sl::mask_and_not(world_.alive, dying_, world_.alive));
    check(sl::select(world_.alive, world_.layers, 0U, world_.layers));

    static_assert(blast_range <= hearing_range, "A unit's pairs must hold everyone in its blast");
    check(sl::sum_over_observers(
        sight_, position_, things_, blast_damage, wounds_,
        {.sees_layers = unit_layers, .range = blast_range, .where = dying_.subspan(0, units_)}));
    check(sl::subtract(world_.health, wounds_, world_.health));
}

/// A unit that would step into a wall or water stays where it is, and turns aside.
void Frame::move() {
    check(sl::subtract(goal_, position_, heading_));
    check(sl::scale(heading_, sense_, heading_));
    check(sl::rotate_towards(world_.forward, heading_, turn_radians, world_.forward, {.where = alive_}));
    check(sl::add_scaled(position_, push_, push_strength, next_));
    check(sl::mask_not(busy_, chosen_));
    check(sl::add_scaled(next_, world_.forward, step_length, next_, {.where = chosen_}));
    check(sl::move_towards(position_, next_, step_length, next_));
    check(sl::select(alive_, next_, position_, next_));

    check(obstacles_.solid_at(next_, chosen_));
    check(sl::select(chosen_, position_, next_, position_));
    check(sl::scale(world_.forward, -1, heading_));
    check(sl::rotate_towards(world_.forward, heading_, swerve_radians, world_.forward, {.where = chosen_}));
}

void Frame::lift_fog() {
    const sl::Cone all_round = sl::Cone::from_fov_degrees(360, fog_range);
    for (World::Team& team : world_.teams) {
        check(sl::mask_and(team.members, alive_, chosen_));
        check(team.fog.update(tiles_, position_, world_.forward, all_round, {.where = chosen_}));
        check(sl::mask_or(team.explored, team.fog.visible(), team.explored));
    }
}

} // namespace rts
