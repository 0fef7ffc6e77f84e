#include "random.hpp"
#include "world.hpp"

#include <array>

namespace support {
namespace {

class Chooser {
public:
    explicit Chooser(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    unsigned byte() { return bytes_[used_++]; }

    template <class T, std::size_t N>
    T among(const T (&values)[N]) {
        return values[byte() % N];
    }

    template <class Kind>
    Kind any() {
        return static_cast<Kind>(byte() % static_cast<unsigned>(Kind::count));
    }

    /// The first, plain kind half the time, so that oddities also come alone.
    template <class Kind>
    Kind often_plain() {
        const unsigned value = byte();
        return static_cast<Kind>(value < 128 ? 0 : value % static_cast<unsigned>(Kind::count));
    }

    /// Mostly enough for an index; else a count near a register's or a mask word's.
    std::uint32_t count(std::uint32_t least, std::uint32_t step) {
        constexpr std::uint32_t few[] = {0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 97};
        const unsigned value = byte();
        return value < 32 ? few[value % 16] : least + (value - 32) * step;
    }

    /// Half the time none, else about a quarter of them.
    unsigned members() {
        const unsigned value = byte();
        const std::uint64_t bits = Random(value).next();
        return value < 128 ? 0 : static_cast<unsigned>(bits & bits >> 32) & member::all;
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t used_ = 0;
};

} // namespace

Recipe recipe_from(std::span<const std::uint8_t, recipe_bytes> bytes) {
    // Subnormal lengths, squares that underflow, both limits of the kernels' rescaling, squares that
    // overflow, and differences that do.
    constexpr int exponents[] = {4,    4,   4,   4,   4,   4,  4,  4,  0,  -3,  9,   -146,
                                 -130, -75, -63, -21, -19, 29, 31, 63, 65, 100, 124, 127};
    Chooser choose(bytes);
    Recipe recipe{.dimension = choose.among({2, 3}),
                  .observers = choose.count(40, 1),
                  .targets = choose.count(120, 9),
                  .layout = choose.any<Layout>(),
                  .neighbours = choose.among({1U, 4U, 16U, 16U, 32U, 100U}),
                  .range_exponent = choose.among(exponents),
                  .origin = choose.often_plain<Origin>(),
                  .strays = choose.often_plain<Strays>(),
                  .eyes = choose.any<Eyes>(),
                  .ranges = choose.often_plain<Ranges>(),
                  .angles = choose.any<Angles>(),
                  .near_radii = choose.often_plain<NearRadii>(),
                  .forwards = choose.any<Forwards>(),
                  .radii = choose.often_plain<Radii>(),
                  .vertical = choose.often_plain<Vertical>(),
                  .selves = choose.any<Selves>(),
                  .layers = choose.often_plain<Layers>(),
                  .as_one = choose.members(),
                  .as_many = choose.members(),
                  .nearest = choose.among({0U, 0U, 0U, 0U, 0U, 0U, 0U, 0U, 1U, 3U, 40U, 0xffffffffU}),
                  .on_edges = choose.among({false, true}),
                  .seed = 0};
    if (choose.among({false, false, true}))
        recipe.observers = recipe.targets = (recipe.observers + recipe.targets) / 3;
    for (int i = 0; i < 4; ++i)
        recipe.seed = recipe.seed << 8 | choose.byte();
    recipe.walls = choose.often_plain<Walls>();
    recipe.absent = choose.often_plain<Absent>();
    return recipe;
}

Recipe random_recipe(std::uint64_t seed) {
    Random random(seed);
    std::array<std::uint8_t, recipe_bytes> bytes{};
    for (std::uint8_t& byte : bytes)
        byte = static_cast<std::uint8_t>(random.next());
    return recipe_from(bytes);
}

std::string describe(const Recipe& recipe) {
    std::string text;
    const auto add = [&](const char* name, const char* type, auto value) {
        const std::string number = std::to_string(static_cast<long long>(value));
        text.append(text.empty() ? "{." : ", .").append(name).append(" = ").append(type);
        text.append(*type == '\0' ? "" : "{").append(number).append(*type == '\0' ? "" : "}");
    };
    add("dimension", "", recipe.dimension);
    add("observers", "", recipe.observers);
    add("targets", "", recipe.targets);
    add("layout", "Layout", recipe.layout);
    add("neighbours", "", recipe.neighbours);
    add("range_exponent", "", recipe.range_exponent);
    add("origin", "Origin", recipe.origin);
    add("strays", "Strays", recipe.strays);
    add("eyes", "Eyes", recipe.eyes);
    add("ranges", "Ranges", recipe.ranges);
    add("angles", "Angles", recipe.angles);
    add("near_radii", "NearRadii", recipe.near_radii);
    add("forwards", "Forwards", recipe.forwards);
    add("radii", "Radii", recipe.radii);
    add("vertical", "Vertical", recipe.vertical);
    add("selves", "Selves", recipe.selves);
    add("layers", "Layers", recipe.layers);
    add("as_one", "", recipe.as_one);
    add("as_many", "", recipe.as_many);
    add("nearest", "", recipe.nearest);
    add("on_edges", "", recipe.on_edges);
    add("seed", "", recipe.seed);
    add("walls", "Walls", recipe.walls);
    add("absent", "Absent", recipe.absent);
    return text + "}";
}

} // namespace support
