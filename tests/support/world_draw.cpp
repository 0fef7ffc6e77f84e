// Lengths are drawn as whole numbers of steps and made floats bit by bit, so a world can be hashed.
#include "random.hpp"
#include "world.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace sl = sightlane;

namespace support {
namespace {

using Steps = std::int64_t;
using Point = std::array<Steps, 3>;

constexpr int usual_range_bits = 12;
constexpr Steps usual_range = Steps{1} << usual_range_bits;

/// Rounds towards zero, into the subnormals at one end and to the greatest float at the other.
float to_float(Steps whole, int exponent) {
    const auto magnitude = static_cast<std::uint64_t>(whole < 0 ? -whole : whole);
    const int top = 63 - std::countl_zero(magnitude) + exponent;
    const int normal_top = std::max(top, -126);
    const int shift = exponent + 23 - normal_top;
    const std::uint64_t mantissa = shift >= 0 ? magnitude << shift : magnitude >> std::min(-shift, 63);
    const std::uint64_t bits = (static_cast<std::uint64_t>(normal_top + 126) << 23) + mantissa;
    const auto clamped = static_cast<std::uint32_t>(std::min<std::uint64_t>(bits, 0x7f7fffffU));
    return std::bit_cast<float>(whole == 0 ? 0U : clamped | (whole < 0 ? 0x80000000U : 0U));
}

Steps whole_root(Steps value, int degree) {
    Steps root = 1;
    while (root * root * (degree == 3 ? root : 1) < value)
        ++root;
    return root;
}

class Draw {
public:
    Draw(const Recipe& recipe, std::uint64_t stream)
        : random(recipe.seed * 3 + stream), recipe_(recipe),
          patches_(std::max<Steps>(1, Steps{recipe.targets} * 3 / recipe.neighbours)),
          square_side_(whole_root(patches_, 2) * usual_range),
          cube_side_(whole_root(patches_, recipe.dimension) * usual_range) {}

    Random random;

    [[nodiscard]] float length(Steps steps) const {
        return to_float(steps, recipe_.range_exponent - usual_range_bits);
    }

    Steps below(Steps bound) { return static_cast<Steps>(random.next() % static_cast<std::uint64_t>(bound)); }
    float awkward() { return std::bit_cast<float>(random.awkward_bits()); }

    /// Rare enough for a sample to miss, and at least once in most worlds.
    bool rarely(std::uint32_t count) { return random.one_in(count / 4 + 1); }

    sl::Vec3 place() {
        if (recipe_.layout == Layout::any_magnitude)
            return flat({random.any_magnitude(-149, 127), random.any_magnitude(-149, 127),
                         random.any_magnitude(-149, 127)});
        const Steps offsets[] = {0, -4 * square_side_, (usual_range << 12) + 5, -(usual_range << 22)};
        const Steps offset = offsets[static_cast<int>(recipe_.origin)];
        const Point p = point(recipe_.layout);
        return flat({length(p[0] + offset), length(p[1] + offset), length(p[2] + offset)});
    }

    sl::Vec3 forward() {
        switch (recipe_.forwards) {
        case Forwards::level: {
            float v[3] = {random.symmetric(0), random.symmetric(0), random.symmetric(0)};
            v[up_axis(recipe_.layout)] = 0.0F;
            return {v[0], v[1], v[2]};
        }
        case Forwards::whole: return whole_direction();
        case Forwards::wild: return wild_direction();
        default: return direction(0);
        }
    }

    sl::Cone cone() {
        const float fov = fov_degrees();
        const sl::Cone plain = sl::Cone::from_fov_degrees(fov, range());
        if (recipe_.ranges == Ranges::wild && random.one_in(8))
            return {};
        switch (recipe_.near_radii) {
        case NearRadii::usual: return plain.with_near_radius(length(usual_range / 2));
        case NearRadii::wild: return plain.with_near_radius(wild_length());
        default: return plain;
        }
    }

    float vertical_fov_degrees() {
        switch (recipe_.dimension == 3 ? recipe_.vertical : Vertical::none) {
        case Vertical::none: return 180.0F;
        case Vertical::usual: return 40.0F;
        default:
            return recipe_.vertical == Vertical::wild && random.one_in(3) ? awkward() : random.positive(8);
        }
    }

    sl::Vec3 up() {
        switch (recipe_.vertical) {
        case Vertical::mixed: return direction(2);
        case Vertical::wild: return wild_direction();
        default: return recipe_.layout == Layout::z_up ? sl::Vec3{0, 0, 1} : sl::Vec3{0, 1, 0};
        }
    }

    float radius() {
        switch (recipe_.radii) {
        case Radii::usual: return length(usual_range / 8);
        case Radii::mixed: return length(random.one_in(4) ? 0 : below(usual_range));
        case Radii::few_giants:
            return length(rarely(recipe_.targets) ? long_steps() : below(usual_range / 16));
        case Radii::large: return length(below(4 * usual_range));
        case Radii::wild: return random.one_in(8) ? awkward() : length(below(usual_range) - usual_range / 8);
        default: return 0.0F;
        }
    }

    /// For an agent at this x, which either has the layers or wants them.
    std::uint32_t layer_bits(float x, bool wanted) {
        switch (recipe_.layers) {
        case Layers::sides: return (std::bit_cast<std::uint32_t>(x) >> 31 != 0) == wanted ? 1 : 2;
        case Layers::hunters: return random.one_in(128) == wanted ? 1 : 2;
        case Layers::teams: return 1U << random.below(3);
        case Layers::wild: {
            const std::uint32_t choices[] = {0, sl::all_layers, 0x80000000U, 0x7fc00000U,
                                             1U << random.below(32)};
            return choices[random.below(5)];
        }
        default: return sl::all_layers;
        }
    }

private:
    [[nodiscard]] sl::Vec3 flat(sl::Vec3 v) const { return {v.x, v.y, recipe_.dimension == 3 ? v.z : 0.0F}; }

    [[nodiscard]] std::size_t up_axis(Layout layout) const {
        return recipe_.dimension == 2 || layout == Layout::z_up ? 2 : layout == Layout::x_up ? 0 : 1;
    }

    Steps centred(Steps side) { return below(side) - side / 2; }
    Point cube(Steps side) { return {centred(side), centred(side), centred(side)}; }
    Steps long_steps() { return (usual_range + below(usual_range)) << random.between(2, 9); }

    Point sheet(Layout layout, Steps side) {
        Point p = cube(side);
        p[up_axis(layout)] = below(usual_range / 4);
        return p;
    }

    Point point(Layout layout) {
        switch (layout) {
        case Layout::volume: return cube(cube_side_);
        case Layout::far_crowds: {
            // Powers of two apart, which a grid that wraps lays on top of each other.
            Point p = sheet(Layout::y_up, square_side_ / 2);
            const std::uint32_t crowd = random.below(4);
            p[crowd % 3] += (crowd == 3 ? -usual_range : usual_range) << (8 + 3 * crowd);
            return p;
        }
        case Layout::line: {
            Point p{};
            p[static_cast<std::size_t>(recipe_.seed % static_cast<unsigned>(recipe_.dimension))] =
                centred(patches_ * usual_range);
            return p;
        }
        case Layout::diagonal: {
            const Steps along = centred(patches_ * usual_range / 2);
            return {along, -along, along};
        }
        case Layout::lattice: {
            Point p = cube(cube_side_);
            for (Steps& steps : p)
                steps &= -(usual_range / 4);
            return p;
        }
        case Layout::one_point: return {7 * usual_range, -usual_range, 3};
        case Layout::dense_core:
            return sheet(Layout::y_up, random.one_in(8) ? 32 * square_side_ : square_side_ / 4);
        case Layout::mixed:
            return point(static_cast<Layout>(random.below(static_cast<unsigned>(Layout::mixed))));
        case Layout::roads: {
            Point p = sheet(Layout::y_up, usual_range / 4);
            p[random.one_in(2) ? 0 : 3 - up_axis(Layout::y_up)] = centred(patches_ * usual_range / 2);
            return p;
        }
        case Layout::towers: {
            if (random.one_in(2))
                return sheet(Layout::y_up, square_side_);
            Point p = cube(usual_range / 2);
            p[0] += Steps{random.below(4)} * square_side_ / 8;
            p[1] = below(patches_ * usual_range / 8);
            return p;
        }
        case Layout::armies: {
            Point p = sheet(Layout::y_up, square_side_ / 8);
            p[0] += (random.one_in(2) ? 1 : -1) * (square_side_ / 16 + usual_range / 4);
            return p;
        }
        case Layout::blob: return sheet(Layout::y_up, random.one_in(2) ? square_side_ : usual_range / 2);
        default: return sheet(layout, square_side_);
        }
    }

    sl::Vec3 direction(int exponent) {
        return flat({random.symmetric(exponent), random.symmetric(exponent), random.symmetric(exponent)});
    }

    sl::Vec3 whole_direction() {
        return flat({to_float(centred(3), 0), to_float(centred(3), 0), to_float(centred(3), 0)});
    }

    sl::Vec3 wild_direction() {
        const int exponent = random.between(-160, 116);
        const Point p = cube(usual_range);
        switch (random.below(5)) {
        case 0: return {};
        case 1: return flat({awkward(), awkward(), awkward()});
        case 2: return whole_direction();
        default: return flat({to_float(p[0], exponent), to_float(p[1], exponent), to_float(p[2], exponent)});
        }
    }

    float wild_length() {
        switch (random.below(8)) {
        case 0: return 0.0F;
        case 1: return sl::unlimited;
        case 2: {
            const int exponent = random.between(-161, 116);
            return to_float(usual_range + below(usual_range), exponent);
        }
        default: return length(below(2 * usual_range));
        }
    }

    float range() {
        switch (recipe_.ranges) {
        case Ranges::mixed: {
            const Steps least = usual_range / 16 + below(usual_range / 16);
            return length(least << random.below(7));
        }
        case Ranges::few_long: return length(rarely(recipe_.observers) ? long_steps() : usual_range);
        case Ranges::few_unlimited: return rarely(recipe_.observers) ? sl::unlimited : length(usual_range);
        case Ranges::mostly_tiny: return length(random.one_in(32) ? 2 * usual_range : below(8));
        case Ranges::zero: return 0.0F;
        case Ranges::unlimited: return sl::unlimited;
        case Ranges::wild: return wild_length();
        default: return length(usual_range);
        }
    }

    float fov_degrees() {
        // The first seven are the kinds of `Angles`.
        constexpr float degrees[] = {120,   0,    2,       90,      180,    270,     360,
                                     0.01F, 0.2F, 179.99F, 180.01F, 359.9F, 359.999F};
        if (recipe_.angles != Angles::mixed)
            return degrees[static_cast<int>(recipe_.angles)];
        return random.one_in(2) ? degrees[random.below(std::size(degrees))] : to_float(below(360 * 64), -6);
    }

    const Recipe& recipe_;
    Steps patches_; ///< The world's area, in squares of the usual range.
    Steps square_side_;
    Steps cube_side_;
};

void scatter(Vectors& places, std::uint32_t count, const Recipe& recipe, Draw& draw) {
    count = std::max(count, 1U);
    places.resize(count);
    const sl::Vec3Span span = places.span();
    const auto stray = [&](std::size_t i, float value) {
        places.axes[draw.below(recipe.dimension)][i] = value;
    };
    for (std::size_t i = 0; i < count; ++i) {
        span.set(i, draw.place());
        if ((recipe.strays == Strays::few_awkward && draw.random.one_in(32)) ||
            (recipe.strays == Strays::mostly_awkward && !draw.random.one_in(8)))
            stray(i, draw.awkward());
    }
    if (recipe.strays == Strays::one_far)
        stray(draw.random.below(count), 1e30F);
}

} // namespace

void World::draw_places() {
    Draw draw(recipe, 0);
    const bool apart = recipe.eyes == Eyes::apart;
    scatter(position, apart ? recipe.targets : std::max(recipe.observers, recipe.targets), recipe, draw);
    if (recipe.eyes == Eyes::copied)
        eye = position;
    else if (recipe.eyes != Eyes::shared)
        scatter(eye, recipe.observers, recipe, draw);
}

void World::draw_observers() {
    Draw draw(recipe, 1);
    const std::uint32_t count = std::max(recipe.observers, 1U);
    for (Vectors* vectors : {&forward, &cone, &up})
        vectors->resize(count);
    vertical_fov_degrees.resize(count);
    self.resize(count);
    sees_layers.resize(count);
    const sl::Vec3Span forwards = forward.span(), ups = up.span();
    const sl::ConeSpan cones(cone.span());
    for (std::uint32_t i = 0; i < count; ++i) {
        forwards.set(i, draw.forward());
        if (cones.set(i, draw.cone()) != sl::Status::ok)
            std::abort();
        ups.set(i, draw.up());
        vertical_fov_degrees[i] = draw.vertical_fov_degrees();
        const std::uint32_t selves[] = {i, i, draw.random.below(recipe.targets), recipe.targets,
                                        sl::no_index};
        self[i] = selves[draw.random.below(5)];
        const float x = (eye.axes[0].empty() ? position : eye).axes[0][i];
        sees_layers[i] = draw.layer_bits(x, true);
        sees_layers[i] |= draw.layer_bits(x, true);
    }
    where.resize(sl::mask_words(count));
    for (std::size_t i = 0; i < count; ++i)
        sl::MaskSpan(where.data(), count)
            .set(i,
                 recipe.absent == Absent::none || draw.random.one_in(recipe.absent == Absent::some ? 2 : 40));
}

void World::draw_targets() {
    Draw draw(recipe, 2);
    const std::uint32_t count = std::max(recipe.targets, 1U);
    radius.resize(count);
    layers.resize(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        radius[i] = draw.radius();
        layers[i] = draw.layer_bits(position.axes[0][i], false);
    }
}

} // namespace support
