// The bits of every exact kernel. A hash shows sameness, not correctness: record a new one only while the
// accuracy tests pass. This is also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/batch.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"

#include <sightlane/sightlane.hpp>

#include <iomanip>

namespace {

using support::Hash;
using support::Random;

struct Golden {
    const char* name;
    std::uint64_t hash;
};

constexpr Golden recorded[] = {
#include "kernel_hashes.inc"
};

void expect_recorded(const std::string& name, const Hash& hash) {
    for (const Golden& golden : recorded)
        if (golden.name == name && golden.hash == hash.value())
            return;
    ADD_FAILURE() << "If the change is meant, this is the line for kernel_hashes.inc:\n{\"" << name
                  << "\", 0x" << std::hex << std::setw(16) << std::setfill('0') << hash.value() << "},";
}

void add_results(Hash& hash, const table::Batch& batch) {
    const table::Results results = run(batch);
    for (const table::Column& column : results.columns)
        hash.add_floats(column);
    hash.add_words(results.words);
}

TEST(Golden, Kernels) {
    for (const table::Kernel& kernel : table::kernels()) {
        if (kernel.has(table::approximate))
            continue;
        Random random(1);
        std::vector<table::Batch> batches;
        for (const table::Diet diet : table::diets)
            batches.push_back(draw(kernel, diet == table::Diet::awkward ? 603 : 139, diet, random));
        // A mix of one and many may have a loop of its own, which takes a whole mask word at a time.
        const unsigned mixes = 1U << kernel.roles.size();
        for (unsigned mix = 1; mix < std::min(mixes, 16U); ++mix)
            batches.push_back(
                draw(kernel, 67, table::Diet::ordinary, random, mixes <= 16 ? mix : random.below(mixes)));
        // So may one array against single values, by what those values are.
        for (std::size_t round = 0; kernel.is_test() && round < 8 * kernel.roles.size(); ++round)
            if (const std::size_t array = round / 8; kernel.roles[array] == table::Role::position)
                batches.push_back(draw(kernel, 64, table::Diet::ordinary, random, mixes - 1 - (1U << array)));
        // A mask shows a changed rounding only at an edge. The scalar back end finds them for all.
        ASSERT_OK(sl::set_backend(sl::Backend::scalar));
        for (std::size_t i = batches.size(); kernel.writes_mask() && i-- > 0;) {
            batches.push_back(batches[i]);
            move_to_edges(batches.back(), random);
        }
        // The search follows an edge wherever it lies, so a moved edge shows in the inputs, not the mask.
        Hash inputs;
        for (const table::Batch& batch : batches)
            for (const auto& operand : batch.in)
                for (const table::Column& column : operand)
                    inputs.add_floats(column);
        support::on_every_backend([&] {
            Hash hash = inputs;
            for (const table::Batch& batch : batches)
                add_results(hash, batch);
            expect_recorded(kernel.name, hash);
        });
    }
}

TEST(Golden, Cones) {
    Random random(2);
    Hash hash;
    for (int round = 0; round < 1000; ++round) {
        const float degrees = support::fixed_point(random.between(0, 360 << 15), -15);
        const float radians = support::fixed_point(random.between(0, 6 << 21), -21);
        const float cosines[] = {sl::Cone::from_fov_degrees(degrees).min_cosine(),
                                 sl::Cone::from_fov_radians(radians).min_cosine(),
                                 sl::Cone::from_cosine(random.symmetric(0)).min_cosine()};
        hash.add_floats(cosines);
    }
    expect_recorded("cones", hash);
}

sl::Vec3Buffer scatter(std::size_t count, int exponent, Random& random) {
    sl::Vec3Buffer points;
    for (std::size_t i = 0; i < count; ++i)
        points.push_back(
            {random.symmetric(exponent), random.symmetric(exponent - 3), random.symmetric(exponent)});
    return points;
}

// Each frame feeds the next, so one changed bit anywhere grows into another ending.
TEST_ON_EVERY_BACKEND(Golden, ChaseOf1000Frames) {
    constexpr std::size_t guards = 75;
    Random random(3);
    sl::Vec3Buffer position = scatter(guards, 5, random), forward = scatter(guards, 0, random);
    sl::Vec3Buffer post = scatter(guards, 5, random), player(1), hideout = scatter(1, 5, random);
    ASSERT_OK(sl::normalize(forward, forward));
    sl::ConeBuffer cones;
    for (std::size_t i = 0; i < guards; ++i) {
        const float range = random.positive(6);
        ASSERT_OK(cones.push_back(sl::Cone::from_fov_degrees(random.positive(8), range).with_near_radius(1)));
    }
    sl::MaskBuffer sees(guards), caught(guards), at_post(guards), hidden(1);

    Hash hash;
    std::size_t sightings = 0, catches = 0;
    std::uint32_t prompt = sl::no_index, prompt_changes = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        const sl::Vec3 was = player[0];
        ASSERT_OK(sl::move_towards(player, hideout, 0.3F, player, {.arrived = hidden}));
        ASSERT_OK(sl::in_cone(position, forward, cones, player[0], sees));
        ASSERT_OK(sl::turn_to_face(forward, position, post, 0.03F, forward));
        ASSERT_OK(sl::turn_to_face(forward, position, player[0], 0.1F, forward, {.where = sees}));
        ASSERT_OK(sl::add_scaled(position, forward, 0.08F, position));
        ASSERT_OK(sl::move_towards(position, player[0], 0.25F, position, {.where = sees, .arrived = caught}));
        ASSERT_OK(sl::in_range(position, post, 3.0F, at_post));
        for (const std::size_t i : at_post)
            post.set(i, scatter(1, 5, random)[0]);
        for (const std::size_t i : caught)
            position.set(i, post[i]);

        const std::uint32_t before = prompt;
        ASSERT_OK(sl::pick_prompt(was, forward[0], 12.0F, position, prompt,
                                  {.prefer = frame < 500 ? sl::Prefer::central : sl::Prefer::nearest,
                                   .current = before,
                                   .margin = 0.1F}));
        if (hidden[0])
            hideout = scatter(1, 5, random);

        sightings += sees.count();
        catches += caught.count();
        prompt_changes += prompt != before ? 1 : 0;
        hash.add_words({sees.words(), sl::mask_words(guards)});
        hash.add(prompt);
    }
    for (const sl::Vec3View vectors : {sl::Vec3View(position), sl::Vec3View(forward)})
        for (const std::span<const float> array : {vectors.x(), vectors.y(), vectors.z()})
            hash.add_floats(array);
    EXPECT_GT(sightings, 1000U);
    EXPECT_GT(catches, 10U);
    EXPECT_GT(prompt_changes, 10U);
    expect_recorded("chase", hash);
}

} // namespace
