#include "pair_checks.hpp"

#include <sightlane/vision.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

void assign_sorted(std::vector<std::uint32_t>& list, std::span<const std::uint32_t> targets) {
    list.assign(targets.begin(), targets.end());
    std::sort(list.begin(), list.end());
}

bool on_an_edge(const Scene& scene, std::size_t observer, std::size_t target) {
    constexpr double band = 2e-6;
    const sl::Vec3 eye = scene.position[observer];
    const sl::Vec3 forward = scene.forward[observer];
    const double x = double{scene.position[target].x} - eye.x;
    const double y = double{scene.position[target].y} - eye.y;
    const double z = double{scene.position[target].z} - eye.z;
    const double distance = std::hypot(x, y, z);
    const double cosine = (forward.x * x + forward.y * y + forward.z * z) / distance;
    return std::abs(distance / scene.cone.range() - 1) < band ||
           std::abs(cosine - scene.cone.min_cosine()) < band;
}

} // namespace

void look_at_all(const sl::Observers3& observers, std::size_t observer, const sl::Vec3In& targets,
                 sl::MaskSpan seen) {
    must(sl::in_cone(observers.eye[observer], observers.forward[observer], observers.cone[observer], targets,
                     seen));
    if (observers.self.is_same_index())
        seen.set(observer, false);
}

void check_against_in_cone(const Scene& scene, const sl::Perception3& sight) {
    const sl::Vec3In targets = scene.targets().position;
    const std::size_t looks = std::max<std::size_t>(16, 16'000'000 / targets.view().size());
    sl::MaskBuffer seen(targets.view().size());
    std::vector<std::uint32_t> found;
    for (std::size_t i = 0; i < scene.position.size();
         i += std::max<std::size_t>(1, scene.position.size() / looks)) {
        look_at_all(scene.observers(), i, targets, seen);
        assign_sorted(found, sight.targets_of(i));
        if (!std::equal(found.begin(), found.end(), seen.begin(), seen.end()))
            fail("observer " + std::to_string(i) + " has other targets than in_cone gives");
    }
}

void check_same_pairs(const Scene& scene, const sl::Perception3& sight, const PairLists& pairs) {
    std::vector<std::uint32_t> ours;
    std::vector<std::uint32_t> theirs;
    std::vector<std::uint32_t> disputed;
    for (std::size_t i = 0; i < scene.position.size(); ++i) {
        assign_sorted(ours, sight.targets_of(i));
        assign_sorted(theirs, pairs.targets_of(i));
        disputed.clear();
        std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                      std::back_inserter(disputed));
        for (const std::uint32_t target : disputed)
            if (!on_an_edge(scene, i, target))
                fail("it and the library differ on whether " + std::to_string(i) + " sees " +
                     std::to_string(target));
    }
}

} // namespace bench
