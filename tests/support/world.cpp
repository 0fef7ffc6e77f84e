#include "world.hpp"

#include <algorithm>
#include <bit>

namespace sl = sightlane;

namespace support {
namespace {

template <class T>
bool all_alike(const std::vector<T>& values) {
    return std::all_of(values.begin(), values.end(), [&](const T& value) {
        return std::bit_cast<std::uint32_t>(value) == std::bit_cast<std::uint32_t>(values[0]);
    });
}

bool all_alike(const Vectors& vectors) {
    return all_alike(vectors.axes[0]) && all_alike(vectors.axes[1]) && all_alike(vectors.axes[2]);
}

template <class In, class View>
In one_or_many(bool single, View view, std::size_t count) {
    return single ? In(view[0]) : In(view.subspan(0, count));
}

} // namespace

void Vectors::resize(std::size_t size) {
    for (std::vector<float>& axis : axes)
        axis.resize(size);
}

sl::Vec3Span Vectors::span() {
    return sl::Vec3Span(axes[0].data(), axes[1].data(), axes[2].data(), axes[0].size());
}

sl::Vec3View Vectors::view() const {
    return sl::Vec3View(axes[0].data(), axes[1].data(), axes[2].data(), axes[0].size());
}

World::World(const Recipe& from) : recipe(from) {
    draw_places();
    draw_observers();
    draw_targets();
    choose_singles();
    if (recipe.on_edges)
        move_targets_to_edges();
}

void World::choose_singles() {
    const auto if_alike = [](const auto& values, unsigned bit) { return all_alike(values) ? bit : 0U; };
    const unsigned alike = if_alike(forward, member::forward) | if_alike(cone, member::cone) |
                           if_alike(sees_layers, member::sees_layers) |
                           if_alike(vertical_fov_degrees, member::vertical) | if_alike(up, member::up) |
                           if_alike(layers, member::layers) | if_alike(radius, member::radius);
    singles = recipe.as_one | (alike & ~recipe.as_many);
    if (recipe.selves != Selves::listed)
        singles |= member::self;
    if (recipe.dimension == 2)
        singles |= member::vertical | member::up;
}

sl::Observers3 World::observers() const {
    const std::size_t count = recipe.observers;
    const auto one = [&](unsigned bit) { return (singles & bit) != 0; };
    const Vectors& x = recipe.eyes == Eyes::shared || recipe.eyes == Eyes::shared_x ? position : eye;
    const Vectors& rest = recipe.eyes == Eyes::shared ? position : eye;
    const sl::Vec3View eyes(x.axes[0].data(), rest.axes[1].data(), rest.axes[2].data(), count);
    sl::Observers3 all{
        .eye = one_or_many<sl::Vec3In>(one(member::eye), eyes, count),
        .forward = one_or_many<sl::Vec3In>(one(member::forward), forward.view(), count),
        .cone = one_or_many<sl::ConeIn>(one(member::cone), sl::ConeView(cone.view()), count),
        .sees_layers = one_or_many<sl::Uint32In>(one(member::sees_layers), std::span(sees_layers), count),
        .vertical_fov_degrees =
            one_or_many<sl::FloatIn>(one(member::vertical), std::span(vertical_fov_degrees), count),
        .up = one_or_many<sl::Vec3In>(one(member::up), up.view(), count)};
    if (recipe.selves == Selves::same_index)
        all.self = sl::same_index;
    if (recipe.selves == Selves::listed)
        all.self = one(member::self) ? sl::Self(self[0]) : sl::Self(std::span(self).first(count));
    return all;
}

sl::Targets3 World::targets() const {
    const std::size_t count = recipe.targets;
    const auto one = [&](unsigned bit) { return (singles & bit) != 0; };
    return {.position = one_or_many<sl::Vec3In>(one(member::position), position.view(), count),
            .layers = one_or_many<sl::Uint32In>(one(member::layers), std::span(layers), count),
            .radius = one_or_many<sl::FloatIn>(one(member::radius), std::span(radius), count)};
}

std::size_t World::observer_count() const {
    constexpr unsigned members = member::position - 1;
    return (singles & members) == members ? 1 : recipe.observers;
}

std::size_t World::target_count() const {
    constexpr unsigned members = member::position | member::layers | member::radius;
    return (singles & members) == members ? 1 : recipe.targets;
}

} // namespace support
