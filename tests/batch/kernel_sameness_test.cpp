// An element's bits depend on its own inputs alone.
#include "support/harness.hpp"
#include "support/judge.hpp"

#include <sightlane/vectors.hpp>

#include <cmath>
#include <limits>

namespace table {
namespace {

Results run_on_scalar_with_arrays(Batch batch) {
    batch.singles = 0;
    EXPECT_OK(sl::set_backend(sl::Backend::scalar));
    return run(batch);
}

std::string first_difference_in_any_mix(const Kernel& kernel) {
    support::Random random(4);
    const std::size_t mixes = std::size_t{1} << kernel.roles.size();
    // Tests get more rounds: a single cone or eye may choose a loop of its own by its value.
    const std::size_t rounds =
        support::scaled(std::max<std::size_t>(kernel.is_test() ? 384 : 64, 2 * mixes), 8);
    for (std::size_t round = 0; round < rounds; ++round) {
        // Every mix in turn (37 is odd), and between them the commonest kind: one array, the rest single.
        const std::size_t lone_array = std::size_t{1} << round / 2 % kernel.roles.size();
        const auto singles =
            static_cast<unsigned>(round % 2 == 0 ? round / 2 * 37 % mixes : mixes - 1 - lone_array);
        Batch batch = draw(kernel, 301, any_diet(random), random, singles);
        if (random.one_in(2))
            move_to_edges(batch, random);
        const Results expected = run_on_scalar_with_arrays(batch);
        for (const sl::Backend backend : sl::available_backends()) {
            EXPECT_OK(sl::set_backend(backend));
            if (const std::string found = difference(batch, run(batch), expected); !found.empty())
                return found + " on " + to_string(backend);
        }
    }
    return {};
}

TEST(KernelSameness, EveryBackEndAndMixOfOneAndManyGivesTheSameBits) {
    for (const Kernel& kernel : kernels())
        EXPECT_EQ(first_difference_in_any_mix(kernel), "");
}

void copy_element(const Batch& from, std::size_t i, Batch& to, std::size_t j) {
    for (std::size_t operand = 0; operand < max_operands; ++operand)
        for (std::size_t axis = 0; axis < 4 && !from.in[operand][axis].empty(); ++axis)
            to.in[operand][axis][j] = from.in[operand][axis][i];
}

void copy_element(const Results& from, std::size_t i, Results& to, std::size_t j) {
    for (std::size_t axis = 0; axis < from.columns.size(); ++axis)
        to.columns[axis][j] = from.columns[axis][i];
    if (!from.words.empty())
        sl::MaskSpan(to.words.data(), j + 1).set(j, from.bit(i));
}

TEST_ON_EVERY_BACKEND(KernelSameness, PositionAndNeighboursChangeNothing) {
    for (const Kernel& kernel : kernels()) {
        support::Random random(5);
        const std::size_t count = support::scaled(600, 100);
        Batch calm = draw(kernel, count, Diet::ordinary, random);
        move_to_edges(calm, random);
        const Batch rough = draw(kernel, count, Diet::awkward, random);
        const Results calm_results = run(calm), rough_results = run(rough);

        Batch shuffled(kernel, count);
        Results expected(kernel, count);
        for (std::size_t j = 0; j < count; ++j) {
            const std::size_t i = random.below(static_cast<std::uint32_t>(count));
            const bool is_rough = random.one_in(4);
            copy_element(is_rough ? rough : calm, i, shuffled, j);
            copy_element(is_rough ? rough_results : calm_results, i, expected, j);
        }
        shuffled.build_cones();
        EXPECT_EQ(difference(shuffled, run(shuffled), expected), "");
    }
}

TEST_ON_EVERY_BACKEND(KernelSameness, NanAndInfinityDoNotReachANeighbour) {
    for (const Kernel& kernel : kernels()) {
        support::Random random(6);
        Batch batch = draw(kernel, 300, Diet::ordinary, random);
        Results expected = run(batch);
        const float poisons[] = {std::numeric_limits<float>::quiet_NaN(), sl::unlimited, -sl::unlimited};
        for (std::size_t i = 0; i < batch.size; i += 7) {
            const std::size_t operand = random.below(static_cast<std::uint32_t>(kernel.roles.size()));
            batch.in[operand][i % kernel.width(operand)][i] = poisons[random.below(3)];
        }
        const Results got = run(batch);
        for (std::size_t i = 0; i < batch.size; i += 7)
            copy_element(got, i, expected, i);
        EXPECT_EQ(difference(batch, got, expected), "");
    }
}

/// Runs `kernel` on some of the batch's operands, in the order given.
Results run_as(const std::string& name, const Batch& batch, std::initializer_list<std::size_t> operands) {
    Batch other(kernel_named(name + batch.kernel->name.substr(batch.kernel->name.size() - 3)), batch.size);
    std::size_t next = 0;
    for (const std::size_t operand : operands) {
        if (operand < batch.kernel->roles.size())
            other.in[next++] = batch.in[operand];
    }
    other.cones = batch.cones;
    return run(other);
}

/// Holds that the kernel of this name gives, in 2D and 3D, the bits that `restate` works out another way.
void expect_identity(const std::string& name, Results (*restate)(Batch&)) {
    support::Random random(7);
    for (const char* dimensions : {" 2D", " 3D"}) {
        for (const Diet diet : diets) {
            Batch batch = draw(kernel_named(name + dimensions), support::scaled(1000, 100), diet, random);
            move_to_edges(batch, random);
            const Results expected = restate(batch);
            EXPECT_EQ(difference(batch, run(batch), expected), "");
        }
    }
}

/// A copy of the batch with `to - from` in place of operand `to`. Where a float cannot hold that, `from`
/// becomes zero first.
Batch with_difference(Batch& batch, std::size_t from, std::size_t to) {
    for (std::size_t axis = 0; axis < batch.kernel->dimensions; ++axis)
        for (std::size_t i = 0; i < batch.size; ++i)
            if (std::isinf(batch.in[to][axis][i] - batch.in[from][axis][i]))
                batch.in[from][axis][i] = 0.0F;
    const Results d = run_as("subtract", batch, {to, from});
    Batch copy = batch;
    std::copy(d.columns.begin(), d.columns.end(), copy.in[to].begin());
    return copy;
}

TEST_ON_EVERY_BACKEND(KernelIdentity, DotIsCommutative) {
    expect_identity("dot", [](Batch& batch) { return run_as("dot", batch, {1, 0}); });
}

TEST_ON_EVERY_BACKEND(KernelIdentity, LengthSquaredIsDotWithItself) {
    expect_identity("length_squared", [](Batch& batch) { return run_as("dot", batch, {0, 0}); });
}

TEST_ON_EVERY_BACKEND(KernelIdentity, DistanceAndDirectionStartFromTheDifference) {
    expect_identity("distance",
                    [](Batch& batch) { return run_as("length", with_difference(batch, 0, 1), {1}); });
    expect_identity("direction",
                    [](Batch& batch) { return run_as("normalize", with_difference(batch, 0, 1), {1}); });
}

TEST_ON_EVERY_BACKEND(KernelIdentity, DirectionAndDistanceHasTheBitsOfEach) {
    expect_identity("direction_and_distance", [](Batch& batch) {
        Results both = run_as("direction", batch, {0, 1});
        both.columns.push_back(run_as("distance", batch, {0, 1}).columns[0]);
        return both;
    });
}

TEST_ON_EVERY_BACKEND(KernelIdentity, TurnToFaceIsRotateTowardsTheDifference) {
    expect_identity("turn_to_face", [](Batch& batch) {
        return run_as("rotate_towards", with_difference(batch, 1, 2), {0, 2, 3, 4});
    });
}

TEST_ON_EVERY_BACKEND(KernelIdentity, InReachIsInRangeAndInFront) {
    expect_identity("in_reach", [](Batch& batch) {
        Results both = run_as("in_range", batch, {0, 3, 2});
        const Results in_front = run_as("in_front", batch, {0, 1, 3});
        for (std::size_t word = 0; word < both.words.size(); ++word)
            both.words[word] &= in_front.words[word];
        return both;
    });
}

TEST_ON_EVERY_BACKEND(KernelIdentity, ATargetRadiusOfZeroIsThePlainTest) {
    expect_identity("in_cone", [](Batch& batch) {
        Batch sized(kernel_named(batch.kernel->dimensions == 2 ? "in_cone with options 2D"
                                                               : "in_cone with options 3D"),
                    batch.size);
        std::copy_n(batch.in.begin(), 4, sized.in.begin());
        sized.cones = batch.cones;
        for (std::size_t i = 0; i < sized.in[5][0].size(); ++i) { // Both ways to set no vertical limit.
            sized.in[5][0][i] = i % 2 == 0 ? 180.0F : 40.0F;
            sized.in[6][1][i] = i % 2 == 0 ? 1.0F : 0.0F;
        }
        return run(sized);
    });
}

} // namespace
} // namespace table
