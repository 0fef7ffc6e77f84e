// One system in an EnTT game, "aim at the nearest enemy in view", with and without Sightlane. Both read and
// write the same components on the same oneTBB threads, and each time covers all of it, copies included.
#include "batched_sight.hpp"
#include "per_entity_sight.hpp"

#include <CLI/CLI.hpp>

#include <chrono>
#include <cstdio>
#include <random>

namespace {

constexpr int frame_count = 21;
constexpr float area_per_agent = 16.0F;
constexpr float longest_range = 25.0F;

void populate(entt::registry& registry, std::size_t count, float world_size) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
    };
    for (std::size_t agents = 0; agents < count;) {
        const entt::entity entity = registry.create();
        const glm::vec3 position{between(0, world_size), between(0, 3), between(0, world_size)};
        const glm::vec3 pitch_yaw_roll{between(-0.2F, 0.2F), between(-3.14F, 3.14F), 0.0F};
        registry.emplace<Transform>(entity, position, glm::quat(pitch_yaw_roll), glm::vec3(1.0F));
        if (random() % 5 == 0)
            continue; // Scenery.
        const std::uint32_t team = 1U << random() % 3;
        const Senses senses{std::cos(between(0.5F, 1.1F)), between(15, longest_range), team, ~team};
        registry.emplace<Senses>(entity, senses);
        registry.emplace<View>(entity, View::from_cosine(senses.min_cosine, senses.range));
        registry.emplace<Focus>(entity);
        ++agents;
    }
}

void walk(entt::registry& registry) {
    for (const auto [entity, transform, senses, view, focus] : agents_of(registry).each())
        transform.position += 0.1F * (transform.rotation * model_forward);
}

/// The two systems round differently, so they may disagree over an enemy on the edge of the view, or over two
/// at the same distance.
bool is_close_call(const entt::registry& registry, entt::entity agent, entt::entity a, entt::entity b) {
    constexpr double margin = 1e-5;
    const auto& [transform, senses] = registry.get<Transform, Senses>(agent);
    const glm::dvec3 forward = glm::normalize(glm::dquat(transform.rotation)) * glm::dvec3(model_forward);
    std::vector<double> distances;
    for (const entt::entity enemy : {a, b}) {
        if (enemy == entt::null)
            continue;
        const glm::dvec3 d =
            glm::dvec3(registry.get<Transform>(enemy).position) - glm::dvec3(transform.position);
        distances.push_back(glm::length(d));
        if (std::abs(glm::dot(forward, glm::normalize(d)) - senses.min_cosine) < margin ||
            std::abs(distances.back() / senses.range - 1) < margin)
            return true;
    }
    return distances.size() == 2 && std::abs(distances[0] / distances[1] - 1) < margin;
}

struct Tally {
    std::size_t same = 0, with_enemy = 0, close_calls = 0, wrong = 0;
};

/// Takes the answers out of the components, so that a system that wrote nothing cannot pass.
std::vector<Focus> take_answers(entt::registry& registry) {
    std::vector<Focus> answers;
    for (const auto [entity, transform, senses, view, focus] : agents_of(registry).each())
        answers.push_back(std::exchange(focus, {entity, glm::vec3(9.0F)}));
    return answers;
}

void compare(entt::registry& registry, const std::vector<Focus>& a, const std::vector<Focus>& b,
             Tally& tally) {
    std::size_t i = 0;
    for (const entt::entity agent : agents_of(registry)) {
        if (a[i].enemy != b[i].enemy)
            ++(is_close_call(registry, agent, a[i].enemy, b[i].enemy) ? tally.close_calls : tally.wrong);
        else
            ++(glm::distance(a[i].aim, b[i].aim) < 2e-6F ? tally.same : tally.wrong);
        tally.with_enemy += a[i++].enemy != entt::null ? 1U : 0U;
    }
}

double time_milliseconds(auto& system, entt::registry& registry) {
    const auto start = std::chrono::steady_clock::now();
    system.run(registry);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace

int main(int argc, char** argv) {
    std::size_t count = 50000;
    CLI::App app("Times an EnTT system with and without Sightlane.", "./dev example ecs");
    // EnTT's default entity has room for about a million, and the scenery takes some.
    app.add_option("agents", count)->check(CLI::Range(1, 500000))->capture_default_str();
    CLI11_PARSE(app, argc, argv);
    const float world_size = std::sqrt(area_per_agent * static_cast<float>(count));
    entt::registry registry;
    populate(registry, count, world_size);

    PerEntitySight per_entity(world_size, longest_range / 3);
    BatchedSight batched;
    std::vector<double> per_entity_times, batched_times;
    Tally tally;
    for (int frame = 0; frame < frame_count; ++frame) {
        walk(registry);
        per_entity_times.push_back(time_milliseconds(per_entity, registry));
        const std::vector<Focus> expected = take_answers(registry);
        batched_times.push_back(time_milliseconds(batched, registry));
        compare(registry, expected, take_answers(registry), tally);
    }

    std::printf("%zu agents, %d threads, %s; the median of %d frames\n", count,
                tbb::this_task_arena::max_concurrency(), sl::to_string(sl::active_backend()), frame_count);
    std::printf("  per-entity loop over a grid  %8.3f ms\n", median(per_entity_times));
    std::printf("  Sightlane, with its copies   %8.3f ms  (%.1fx)\n", median(batched_times),
                median(per_entity_times) / median(batched_times));
    std::printf("Answers: %zu the same, %zu close calls, %zu wrong; %zu had an enemy in view\n", tally.same,
                tally.close_calls, tally.wrong, tally.with_enemy);
    return tally.wrong == 0 ? 0 : 1;
}
