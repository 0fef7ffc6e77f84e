// The sight system that Sightlane replaces, written as a careful game would: a grid over the ground, rebuilt
// each frame without allocating, then one loop per entity on the same threads, cheapest test first.
#pragma once

#include "components.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

class PerEntitySight {
public:
    /// Unlike Sightlane, the grid must be told where the world is: x and z run from 0 to `world_size`.
    PerEntitySight(float world_size, float cell_size)
        : cells_per_unit_(1.0F / cell_size), side_(static_cast<std::size_t>(world_size / cell_size) + 1) {}

    void run(entt::registry& registry) {
        const auto agents = agents_of(registry);
        starts_.assign(side_ * side_ + 1, 0);
        for (const auto [entity, transform, senses, view, focus] : agents.each())
            ++starts_[cell_of(transform.position)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        entries_.resize(agents.size());
        for (const auto [entity, transform, senses, view, focus] : agents.each())
            entries_[--starts_[cell_of(transform.position)]] = {transform.position, senses.team, entity};

        // In grid order, so that one agent's neighbours are still in the cache for the next.
        tbb::parallel_for(std::size_t{0}, entries_.size(), [&](std::size_t i) {
            const entt::entity entity = entries_[i].entity;
            const auto [transform, senses, focus] = agents.get<Transform, Senses, Focus>(entity);
            focus = look(entity, transform, senses);
        });
    }

private:
    struct Entry {
        glm::vec3 position;
        std::uint32_t team;
        entt::entity entity;
    };

    [[nodiscard]] std::size_t column_of(float coordinate) const {
        return std::min(static_cast<std::size_t>(std::max(static_cast<int>(coordinate * cells_per_unit_), 0)),
                        side_ - 1);
    }

    [[nodiscard]] std::size_t cell_of(glm::vec3 p) const { return column_of(p.z) * side_ + column_of(p.x); }

    [[nodiscard]] Focus look(entt::entity self, const Transform& transform, const Senses& senses) const {
        const glm::vec3 eye = transform.position;
        const glm::vec3 forward = transform.rotation * model_forward;
        const std::size_t left = column_of(eye.x - senses.range);
        const std::size_t right = column_of(eye.x + senses.range);
        const std::size_t last_row = column_of(eye.z + senses.range);
        const float signed_square = senses.min_cosine * std::abs(senses.min_cosine);
        const Entry* best = nullptr;
        float best_squared = senses.range * senses.range;
        for (std::size_t row = column_of(eye.z - senses.range); row <= last_row; ++row)
            for (std::size_t i = starts_[row * side_ + left]; i < starts_[row * side_ + right + 1]; ++i) {
                const Entry& other = entries_[i];
                const glm::vec3 d = other.position - eye;
                const float squared = glm::dot(d, d);
                if (squared > best_squared || (other.team & senses.enemies) == 0 || other.entity == self)
                    continue;
                const float ahead = glm::dot(forward, d);
                if (ahead * std::abs(ahead) > signed_square * squared) {
                    best = &other;
                    best_squared = squared;
                }
            }
        return best != nullptr ? Focus{best->entity, glm::normalize(best->position - eye)} : Focus{};
    }

    float cells_per_unit_;
    std::size_t side_;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};
