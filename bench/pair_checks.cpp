#include "pair_checks.hpp"

#include <sightlane/vision.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using List = std::vector<std::uint32_t>;

constexpr double rounding = 2e-6;

struct Sightline {
    double square, ahead;
};

template <int D>
Sightline sightline(const Scene& scene, std::size_t observer, std::size_t target) {
    const sl::Vec3 eye = scene.position[observer];
    const sl::Vec3 forward = scene.forward[observer];
    const sl::Vec3 position = scene.target_positions()[target];
    const double x = double{position.x} - eye.x;
    const double y = D == 2 ? 0 : double{position.y} - eye.y;
    const double z = double{position.z} - eye.z;
    return {x * x + y * y + z * z, forward.x * x + forward.y * y + forward.z * z};
}

template <int D>
bool on_an_edge(const Scene& scene, std::size_t observer, std::size_t target) {
    const Sightline line = sightline<D>(scene, observer, target);
    const double distance = std::sqrt(line.square);
    return std::abs(distance / scene.cone.range() - 1) < rounding ||
           std::abs(line.ahead / distance - scene.cone.min_cosine()) < rounding;
}

/// In rising order, or with `nearest` the nearest first.
template <int D>
List expected_targets(const Scene& scene, std::size_t observer, sl::MaskBuffer& seen) {
    const sl::Observers<D> observers = scene.observers<D>();
    const sl::Targets<D> targets = scene.targets<D>();
    const std::conditional_t<D == 2, sl::ViewOptions2, sl::ViewOptions3> options{targets.radius};
    must(sl::in_cone(observers.eye[observer], observers.forward[observer], observers.cone[observer],
                     targets.position, seen, options));
    if (observers.self.is_same_index())
        seen.set(observer, false);

    std::vector<std::pair<double, std::uint32_t>> ranked;
    for (const std::size_t target : seen)
        if ((targets.layers[target] & observers.sees_layers[observer]) != 0)
            ranked.emplace_back(scene.nearest == 0 ? 0 : sightline<D>(scene, observer, target).square,
                                static_cast<std::uint32_t>(target));
    if (scene.nearest != 0) {
        const std::size_t kept = std::min<std::size_t>(scene.nearest, ranked.size());
        std::partial_sort(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(kept), ranked.end());
        ranked.resize(kept);
    }
    List list;
    for (const auto& [square, target] : ranked)
        list.push_back(target);
    return list;
}

List sorted(std::span<const std::uint32_t> targets) {
    List list(targets.begin(), targets.end());
    std::sort(list.begin(), list.end());
    return list;
}

} // namespace

template <int D>
void check_against_in_cone(const Scene& scene, const sl::Perception<D>& sight) {
    sl::MaskBuffer seen(scene.target_positions().size());
    const std::size_t looks = std::max<std::size_t>(16, 16'000'000 / seen.size());
    const std::size_t n = scene.position.size();
    // An odd stride meets both halves of the scenes that give every other agent to each.
    for (std::size_t i = 0; i < n; i += n / looks | 1) {
        const std::span<const std::uint32_t> found = sight.targets_of(i);
        if ((scene.nearest == 0 ? sorted(found) : List(found.begin(), found.end())) !=
            expected_targets<D>(scene, i, seen))
            fail("observer " + std::to_string(i) + " has other targets than in_cone gives");
    }
}

template <int D>
void check_same_pairs(const Scene& scene, const sl::Perception<D>& sight, const PairLists& pairs) {
    for (std::size_t i = 0; i < scene.position.size(); ++i) {
        const auto as_far = [&](std::uint32_t ours, std::uint32_t theirs) {
            const double square = sightline<D>(scene, i, ours).square;
            return theirs != i &&
                   std::abs(sightline<D>(scene, i, theirs).square - square) <= rounding * square;
        };
        if (scene.nearest != 0 && std::ranges::equal(sight.targets_of(i), pairs.targets_of(i), as_far))
            continue;
        const List ours = sorted(sight.targets_of(i));
        const List theirs = sorted(pairs.targets_of(i));
        List disputed;
        std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                      std::back_inserter(disputed));
        // Among the nearest, a target on an edge pushes another out.
        const auto on_edge = [&](std::uint32_t target) { return on_an_edge<D>(scene, i, target); };
        const auto excused = static_cast<std::size_t>(std::ranges::count_if(disputed, on_edge));
        if (disputed.size() > (scene.nearest == 0 ? excused : 2 * excused))
            fail("it and the library differ on whether " + std::to_string(i) + " sees " +
                 std::to_string(*std::ranges::find_if_not(disputed, on_edge)));
    }
}

template void check_against_in_cone(const Scene&, const sl::Perception<2>&);
template void check_against_in_cone(const Scene&, const sl::Perception<3>&);
template void check_same_pairs(const Scene&, const sl::Perception<2>&, const PairLists&);
template void check_same_pairs(const Scene&, const sl::Perception<3>&, const PairLists&);

} // namespace bench
