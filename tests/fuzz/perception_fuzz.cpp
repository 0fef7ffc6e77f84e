// Perception against brute force. An input is a recipe, three bytes of settings, and then edits that each put
// any 32 bits into one place in the world's arrays.
#include "support/executors.hpp"
#include "support/sight.hpp"

#include <sightlane/backend.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace sl = sightlane;

namespace support {
namespace {

/// Under the sanitisers a pair is dear, and many small runs find more than a few big ones.
constexpr std::size_t most_pairs = 50'000;

struct Header {
    std::array<std::uint8_t, recipe_bytes> recipe;
    std::uint8_t backend;
    std::uint8_t threads;
    std::uint8_t growth;
};

struct Edit {
    std::uint16_t array;
    std::uint16_t index;
    float value;
};

void edit_cone(World& world, const Edit& edit) {
    const sl::ConeSpan cones(world.cone.span());
    const std::size_t i = edit.index % cones.size();
    const sl::Cone old = cones[i];
    const float length = std::abs(edit.value);
    const sl::Cone edited[] = {sl::Cone::from_cosine(edit.value, old.range()),
                               sl::Cone::from_cosine(old.min_cosine(), length), old.with_near_radius(length)};
    // An invalid cone is refused, and the old one stays.
    static_cast<void>(cones.set(i, edited[edit.array / 16 % 3]));
}

void apply(World& world, const Edit& edit) {
    std::vector<float>* const arrays[] = {
        world.position.axes, world.position.axes + 1, world.position.axes + 2,
        world.eye.axes,      world.eye.axes + 1,      world.eye.axes + 2,
        world.forward.axes,  world.forward.axes + 1,  world.forward.axes + 2,
        world.up.axes + 1,   &world.radius,           &world.vertical_fov_degrees};
    const std::size_t which = edit.array % 16;
    if (which >= std::size(arrays))
        edit_cone(world, edit);
    else if (std::vector<float>& values = *arrays[which]; !values.empty())
        values[edit.index % values.size()] = edit.value;
}

void require_none(const std::string& fault, const World& world) {
    if (fault.empty())
        return;
    std::fprintf(stderr, "%s: %s\nBefore its edits, the world was %s\n", sl::to_string(sl::active_backend()),
                 fault.c_str(), describe(world.recipe).c_str());
    std::abort();
}

void compare(const World& world, const Header& header) {
    const auto expect = [&](sl::Status status, sl::Status expected) {
        require_none(status == expected ? "" : sl::to_string(status), world);
    };
    const std::span<const sl::Backend> backends = sl::available_backends();
    Sight sight(world.recipe.dimension);
    expect(sl::set_backend(backends.back()), sl::Status::ok);
    const sl::Status status = sight.update(world, {.max_pairs = most_pairs});
    if (status == sl::Status::too_many_pairs && world.observer_count() * world.target_count() > most_pairs)
        return;
    expect(status, sl::Status::ok);
    require_none(fault_in(sight, world, 2 * most_pairs / (world.target_count() + 1)), world);
    require_none(fault_in_inverse(sight), world);

    const std::uint64_t hash = sight.hash();
    const std::size_t pairs = sight.pair_count();
    Scheduler scheduler(Order::shuffled, header.threads % 8);
    expect(sl::set_backend(backends[header.backend % backends.size()]), sl::Status::ok);
    if (header.threads >= 192 && pairs != 0)
        expect(sight.update(world, {.max_pairs = pairs - 1, .executor = scheduler.executor()}),
               sl::Status::too_many_pairs);
    expect(sight.update(world, {.max_pairs = pairs, .executor = scheduler.executor()}), sl::Status::ok);
    require_none(sight.hash() == hash ? "" : "another back end or executor gives other lists", world);
}

} // namespace
} // namespace support

// By default libFuzzer stays for thousands of runs with inputs too short to hold a recipe. Later flags win.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static char any_length[] = "-len_control=0", longest[] = "-max_len=256";
    static std::vector<char*> arguments(*argv, *argv + *argc + 1);
    arguments.insert(arguments.begin() + 1, {any_length, longest});
    *argc += 2;
    *argv = arguments.data();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A short input repeats, so that the first ones already make varied worlds.
    std::array<std::uint8_t, sizeof(support::Header)> bytes{};
    for (std::size_t i = 0; i < bytes.size() && size != 0; ++i)
        bytes[i] = data[i % size];
    support::Header header{};
    std::memcpy(&header, bytes.data(), sizeof header);

    support::Recipe recipe = support::recipe_from(header.recipe);
    // Mostly just enough agents for a grid; at times for a tree; seldom for tasks, or for very long lists of
    // candidates.
    if (header.growth == 0x5a) {
        recipe.observers *= 8;
    } else if (header.growth == 0xa5) {
        recipe.observers /= 4;
        recipe.targets *= 6;
    } else if (header.growth % 4 == 3) {
        recipe.observers += recipe.nearest == 0 ? 150 : 0;
    } else {
        recipe.observers = std::min(recipe.observers, 120 + recipe.observers / 16);
        recipe.targets = std::min(recipe.targets, 200 + recipe.targets / 16);
    }
    support::World world(recipe);
    for (std::size_t at = sizeof header; at + sizeof(support::Edit) <= size; at += sizeof(support::Edit)) {
        support::Edit edit{};
        std::memcpy(&edit, data + at, sizeof edit);
        support::apply(world, edit);
    }
    support::compare(world, header);
    return 0;
}
