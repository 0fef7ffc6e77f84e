// The sight system on Sightlane: load by stride, perceive, write back.
#pragma once

#include "check.hpp"
#include "components.hpp"

#include <sightlane/sightlane.hpp>
#include <sightlane/tbb.hpp>

namespace sl = sightlane;

class BatchedSight {
public:
    void run(entt::registry& registry) {
        const std::size_t count = agents_of(registry).size();
        resize(count);
        // A pool is a list of pages and not one array, so a stride holds only within a page.
        const auto* transforms = registry.storage<Transform>().raw();
        const auto* senses = registry.storage<Senses>().raw();
        const auto* views = registry.storage<View>().raw();
        const auto* focuses = registry.storage<Focus>().raw();
        const entt::entity* entities = registry.storage<Transform>().data();

        for_each_page(count, [&](std::size_t page, std::size_t first, std::size_t size) {
            load({transforms[page], size}, {senses[page], size}, {views[page], size}, first);
        });
        check(sight_.update({.eye = position_,
                             .forward = forward_,
                             .cone = cones_,
                             .self = sl::same_index,
                             .sees_layers = enemies_},
                            {.position = position_, .layers = teams_},
                            {.nearest = 1, .executor = sl::tbb_executor()}));
        for_each_page(count, [&](std::size_t page, std::size_t first, std::size_t size) {
            store({focuses[page], size}, entities, first);
        });
    }

private:
    static constexpr std::size_t page_size = entt::component_traits<Transform>::page_size;
    static_assert(page_size == entt::component_traits<Senses>::page_size &&
                  page_size == entt::component_traits<View>::page_size &&
                  page_size == entt::component_traits<Focus>::page_size);

    static void for_each_page(std::size_t count, const auto& job) {
        tbb::parallel_for(std::size_t{0}, (count + page_size - 1) / page_size, [&](std::size_t page) {
            job(page, page * page_size, std::min(page_size, count - page * page_size));
        });
    }

    /// GLM stores w first or last, by version and by macro. The copy goes by position, so name the arrays in
    /// GLM's order.
    static sl::QuatSpan in_glm_order(sl::QuatSpan q) {
        if constexpr (offsetof(glm::quat, w) == 0)
            return sl::QuatSpan(q.w().data(), q.x().data(), q.y().data(), q.z().data(), q.size());
        return q;
    }

    void resize(std::size_t count) {
        for (sl::Vec3Buffer* buffer : {&position_, &forward_, &aim_})
            buffer->resize(count);
        for (std::vector<std::uint32_t>* array : {&teams_, &enemies_, &nearest_})
            array->resize(count);
        rotation_.resize(count);
        cones_.resize(count);
    }

    void load(std::span<const Transform> transforms, std::span<const Senses> senses,
              std::span<const View> views, std::size_t first) {
        const std::size_t size = transforms.size();
        const sl::QuatSpan rotation = rotation_.subspan(first, size);
        check(
            sl::load_strided(sl::strided(transforms, &Transform::position), position_.subspan(first, size)));
        check(sl::load_strided(sl::strided(transforms, &Transform::rotation), in_glm_order(rotation)));
        check(sl::forward_from_quaternion(rotation, {model_forward.x, model_forward.y, model_forward.z},
                                          forward_.subspan(first, size)));
        check(sl::load_strided(sl::strided(views), cones_.subspan(first, size)));
        check(sl::load_strided(sl::strided(senses, &Senses::team), std::span(teams_).subspan(first, size)));
        check(sl::load_strided(sl::strided(senses, &Senses::enemies),
                               std::span(enemies_).subspan(first, size)));
    }

    void store(std::span<Focus> focuses, const entt::entity* entities, std::size_t first) {
        const std::size_t size = focuses.size();
        for (std::size_t i = first; i < first + size; ++i) {
            const std::span<const std::uint32_t> seen = sight_.targets_of(i);
            focuses[i - first].enemy = seen.empty() ? entt::null : entities[seen[0]];
            // An agent with nobody in view aims at itself, and that direction is zero.
            nearest_[i] = seen.empty() ? static_cast<std::uint32_t>(i) : seen[0];
        }
        const sl::Vec3Span aim = aim_.subspan(first, size);
        check(sl::gather(position_, std::span(nearest_).subspan(first, size), aim));
        check(sl::direction(position_.subspan(first, size), aim, aim));
        check(sl::store_strided(aim, sl::strided(focuses, &Focus::aim)));
    }

    sl::Vec3Buffer position_, forward_, aim_;
    sl::QuatBuffer rotation_;
    sl::ConeBuffer cones_;
    std::vector<std::uint32_t> teams_, enemies_, nearest_;
    sl::Perception3 sight_;
};
