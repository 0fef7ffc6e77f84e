// What must hold of any shapes. An input is a recipe for a scene, and then edits that each put any 32 bits
// into a kind, a placement or a ray.
#include "walls/cast_cases.hpp"

#include <cstdio>
#include <cstring>

namespace cast_cases {
namespace {

struct ShapesHeader {
    std::uint8_t flags, style, exponent, shapes, rays, seed;
};

struct ShapesEdit {
    std::uint8_t part, element, axis, spare;
    float value;
};

void require(bool condition, const char* what) {
    if (condition)
        return;
    std::fprintf(stderr, "%s\n", what);
    std::abort();
}

template <int D>
void apply_edit(support::ShapeScene<D>& scene, const ShapesEdit& edit) {
    sl::Shape<D>& kind = scene.kinds[edit.element % scene.kinds.size()];
    support::Placed<D>& shape = scene.shapes[edit.element % scene.shapes.size()];
    WallRay<D>& ray = scene.rays[edit.element % scene.rays.size()];
    const std::size_t axis = edit.axis % D;
    float* const floats[] = {
        &kind.radius,       &kind.height,          axis == 0 ? &kind.size.x : &kind.size.y,
        &kind.sight_depth,  &shape.position[axis], &shape.turn[edit.axis % shape.turn.size()],
        &shape.scale[axis], &ray.from[axis],       &ray.to[axis]};
    const std::size_t part = edit.part % (std::size(floats) + 3);
    if (part < std::size(floats))
        *floats[part] = edit.value;
    else if (part == std::size(floats))
        shape.scale.fill(edit.value);
    else if (part == std::size(floats) + 1)
        shape.kind = edit.axis % 10U;
    else
        kind.form = static_cast<sl::ShapeForm>(edit.axis % 5);
}

/// Once the way round and the back end are seen to make no difference, and line of sight to agree.
template <int D>
std::vector<float> agreed_clarity(const sl::ShapeOccluder<D>& things, const CastRays<D>& rays) {
    const support::RayArrays<D> ends(rays);
    std::vector<float> agreed, clarity(rays.size());
    sl::MaskBuffer clear(rays.size());
    for (const sl::Backend backend : sl::available_backends()) {
        require(sl::set_backend(backend) == sl::Status::ok, "a back end was refused");
        for (const bool reversed : {false, true}) {
            const sl::VecView<D> eye = (reversed ? ends.to : ends.from).view();
            const sl::VecView<D> target = (reversed ? ends.from : ends.to).view();
            require(sl::clarity(eye, target, things, clarity) == sl::Status::ok &&
                        sl::line_of_sight(eye, target, things, clear) == sl::Status::ok,
                    "a query was refused");
            for (std::size_t i = 0; i < rays.size(); ++i) {
                require(clarity[i] >= 0 && clarity[i] <= 1, "a clarity is NaN or out of its range");
                require((clarity[i] != 0) == clear[i], "clarity and line of sight differ");
            }
            if (agreed.empty())
                agreed = clarity;
            require(clarity == agreed, "sight depends on the way round or the back end");
        }
    }
    return agreed;
}

template <int D>
void check_shapes(const ShapesHeader& header, std::span<const std::uint8_t> edits) {
    support::Random random(header.seed);
    const support::ShapeScene<D> drawn = support::draw_shape_scene<D>(
        {support::shape_styles[header.style % std::size(support::shape_styles)], header.exponent % 44 - 17,
         1U + header.shapes % 80U, 1U + header.rays % 40U, (header.flags & 2) != 0, (header.flags & 4) != 0,
         (header.flags & 8) != 0 ? sl::UpAxis::z : sl::UpAxis::y},
        random);
    support::ShapeScene<D> scene = drawn;
    for (; edits.size() >= sizeof(ShapesEdit); edits = edits.subspan(sizeof(ShapesEdit))) {
        ShapesEdit edit{};
        std::memcpy(&edit, edits.data(), sizeof edit);
        apply_edit(scene, edit);
    }

    // The shapes are placed by one back end here, and by another below.
    require(sl::set_backend(sl::Backend::scalar) == sl::Status::ok, "a back end was refused");
    sl::ShapeOccluder<D> things, again, solids;
    require(set_shapes(things, drawn) == sl::Status::ok, "a drawn scene was refused");
    const sl::Status status = set_shapes(things, scene);
    require(status == sl::Status::ok || status == sl::Status::invalid_argument, "set gave the wrong status");
    const support::ShapeScene<D>& kept = status == sl::Status::ok ? scene : drawn;
    const std::vector<float> clarity = agreed_clarity(things, scene.rays);
    require(set_shapes(again, kept) == sl::Status::ok &&
                set_shapes(solids, without_smoke(kept)) == sl::Status::ok,
            "the same shapes were refused");
    require(agreed_clarity(again, scene.rays) == clarity,
            "the shapes depend on an earlier set or the back end");
    const char* const fault = checked_casts<D>(things, solids, scene.rays).fault;
    require(fault == nullptr, fault);
}

} // namespace
} // namespace cast_cases

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cast_cases::ShapesHeader header{};
    // A short input is padded: libFuzzer gives up if its first ones reach no instrumented code.
    const std::size_t given = std::min(size, sizeof header);
    std::copy_n(data, given, reinterpret_cast<std::uint8_t*>(&header));
    const std::span edits(data + given, size - given);
    if (header.flags % 2 == 0)
        cast_cases::check_shapes<2>(header, edits);
    else
        cast_cases::check_shapes<3>(header, edits);
    return 0;
}
