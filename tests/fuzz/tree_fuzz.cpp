// Segments and triangles against big integers. An input is a recipe for a scene, and then edits that each put
// any 32 bits into one of its coordinates.
#include "support/wall_oracle.hpp"
#include "walls/cast_cases.hpp"
#include "walls/tree_fans.hpp"

#include <sightlane/backend.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace support {
namespace {

struct TreeHeader {
    std::uint8_t dimension, style, exponent, walls, rays, seed, first_open, open_count;
};

struct TreeEdit {
    std::uint8_t in_ray, element, corner, axis;
    float value;
};

void require(bool condition, const char* what) {
    if (condition)
        return;
    std::fprintf(stderr, "%s\n", what);
    std::abort();
}

template <int D>
void apply_edit(WallScene<D>& scene, const TreeEdit& edit) {
    if (edit.in_ray % 2 == 0) {
        scene.walls[edit.element % scene.walls.size()][edit.corner % D][edit.axis % D] = edit.value;
    } else if (std::isfinite(edit.value)) {
        WallRay<D>& ray = scene.rays[edit.element % scene.rays.size()];
        (edit.corner % 2 == 0 ? ray.from : ray.to)[edit.axis % D] = edit.value;
    }
}

template <int D>
bool all_finite(const std::vector<Wall<D>>& walls) {
    for (const Wall<D>& wall : walls)
        for (const Corner<D>& corner : wall)
            if (!std::all_of(corner.begin(), corner.end(), [](float value) { return std::isfinite(value); }))
                return false;
    return true;
}

template <int D>
void check_tree(const TreeHeader& header, std::span<const std::uint8_t> edits) {
    Random random(header.seed);
    const WallRecipe recipe{wall_styles[header.style % std::size(wall_styles)], header.exponent % 225 - 125,
                            1U + header.walls, 1U + header.rays % 20U};
    WallScene<D> scene = draw_wall_scene<D>(recipe, random);
    // The first byte has bits to spare.
    scene.up = (header.dimension & 2) != 0 ? sightlane::UpAxis::z : sightlane::UpAxis::y;
    if ((header.dimension & 4) != 0)
        scene = with_lowered_rays(scene);
    WallOccluder<D> occluder;
    require(set_walls<D>(occluder, scene.walls, scene.up) == sightlane::Status::ok,
            "a drawn level was refused");

    const std::vector<Wall<D>> drawn = scene.walls;
    for (; edits.size() >= sizeof(TreeEdit); edits = edits.subspan(sizeof(TreeEdit))) {
        TreeEdit edit{};
        std::memcpy(&edit, edits.data(), sizeof edit);
        apply_edit(scene, edit);
    }
    const bool good = all_finite<D>(scene.walls);
    require((set_walls<D>(occluder, scene.walls, scene.up) == sightlane::Status::ok) == good,
            "set gave the wrong status");
    if (!good)
        scene.walls = drawn;

    const bool in_range = std::size_t{header.first_open} + header.open_count <= scene.walls.size();
    require((occluder.set_enabled(header.first_open, header.open_count, false) == sightlane::Status::ok) ==
                in_range,
            "set_enabled gave the wrong status");
    if (in_range)
        scene.walls.erase(scene.walls.begin() + header.first_open,
                          scene.walls.begin() + header.first_open + header.open_count);

    const std::vector<bool> expected = truly_blocked_rays(scene);
    const WallScene<D> fan{scene.walls, tree_checks::from_one_eye<D>(scene.rays, scene.rays[0].from),
                           scene.up};
    const std::vector<bool> expected_in_fan = truly_blocked_rays(fan);
    for (const sightlane::Backend backend : sightlane::available_backends()) {
        require(sightlane::set_backend(backend) == sightlane::Status::ok, "a back end was refused");
        for (const bool reversed : {false, true})
            require(blocked_rays<D>(occluder, scene.rays, reversed) == expected, "an answer is wrong");
        require(tree_checks::blocked_as_fans<D>(occluder, scene.rays) == expected &&
                    tree_checks::blocked_in_fan<D>(occluder, fan.rays) == expected_in_fan,
                "an answer in a fan is wrong");
    }
    const cast_cases::CheckedCasts checked = cast_cases::checked_casts<D>(occluder, occluder, scene.rays);
    require(checked.fault == nullptr, checked.fault);
    for (const cast_cases::Cast& cast : checked.casts)
        require(!cast.hits() || occluder.enabled(cast.element), "a cast hits a wall that is not there");
}

} // namespace
} // namespace support

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    support::TreeHeader header{};
    // A short input is padded: libFuzzer gives up if its first ones reach no instrumented code.
    const std::size_t given = std::min(size, sizeof header);
    std::copy_n(data, given, reinterpret_cast<std::uint8_t*>(&header));
    const std::span edits(data + given, size - given);
    if (header.dimension % 2 == 0)
        support::check_tree<2>(header, edits);
    else
        support::check_tree<3>(header, edits);
    return 0;
}
