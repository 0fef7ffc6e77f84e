// Every kernel in the table names bad input and writes nothing.
#include "support/batch.hpp"
#include "support/harness.hpp"

#include <algorithm>
#include <set>
#include <string>

namespace table {
namespace {

using sl::Status;

constexpr std::size_t scene_size = 100;

/// A good call with all its arrays in one block, well apart, which a test then spoils.
class Scene {
public:
    explicit Scene(const Kernel& kernel)
        : kernel_(kernel), memory_(slot_words * (4 * max_operands + 8), 0x3f8000003f000000) {
        for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
            for (std::size_t axis = 0; axis < kernel.width(operand); ++axis)
                good.in[operand].arrays[axis] = floats(next_slot());
            good.in[operand].size = scene_size;
        }
        for (std::size_t axis = 0; axis < kernel.output_width(); ++axis)
            good.out[axis] = floats(next_slot());
        good.vectors_size = good.floats_size = scene_size;
        if (kernel.writes_mask())
            good.mask = sl::MaskSpan(next_slot(), scene_size);
        if (kernel.has(takes_where))
            good.where = sl::MaskView(next_slot(), scene_size);
    }

    static float* floats(std::uint64_t* words) { return reinterpret_cast<float*>(words); }
    static std::uint64_t* words(const float* array) {
        return reinterpret_cast<std::uint64_t*>(const_cast<float*>(array));
    }

    /// Calls the kernel with the good arguments as `spoil` leaves them.
    void expect(Status status, const char* what, const std::function<void(Arguments&)>& spoil) {
        Arguments arguments = good;
        spoil(arguments);
        const std::vector<std::uint64_t> before = memory_;
        EXPECT_EQ(kernel_.call(arguments), status) << kernel_.name << ": " << what;
        EXPECT_TRUE(status == Status::ok || memory_ == before)
            << kernel_.name << " wrote, and failed: " << what;
        std::copy(before.begin(), before.end(), memory_.begin());
    }

    void for_each_input_array(const std::function<void(std::size_t operand, std::size_t axis)>& visit) const {
        for (std::size_t operand = 0; operand < kernel_.roles.size(); ++operand)
            for (std::size_t axis = 0; axis < kernel_.width(operand); ++axis)
                visit(operand, axis);
    }

    Arguments good;

private:
    static constexpr std::size_t slot_words = scene_size + 8; // Room for an array, and as much again.

    std::uint64_t* next_slot() { return &memory_[slot_words * ++slots_]; }

    const Kernel& kernel_;
    std::vector<std::uint64_t> memory_;
    std::size_t slots_ = 0;
};

TEST_ON_EVERY_BACKEND(KernelArguments, DifferentSizesAreRefused) {
    for (const Kernel& kernel : kernels()) {
        Scene scene(kernel);
        scene.expect(Status::ok, "a good call", [](Arguments&) {});
        for (const std::size_t size : {std::size_t{0}, std::size_t{1}, scene_size - 1, scene_size + 1}) {
            const auto refuse = [&](const char* what, const std::function<void(Arguments&)>& spoil) {
                scene.expect(Status::size_mismatch, what, spoil);
            };
            for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand)
                refuse("an input", [&](Arguments& a) { a.in[operand].size = size; });
            if (kernel.output == Output::vectors || kernel.output == Output::vectors_and_floats)
                refuse("the vector output", [&](Arguments& a) { a.vectors_size = size; });
            if (kernel.output == Output::floats || kernel.output == Output::vectors_and_floats)
                refuse("the float output", [&](Arguments& a) { a.floats_size = size; });
            if (kernel.writes_mask())
                refuse("the mask", [&](Arguments& a) { a.mask = sl::MaskSpan(a.mask->words(), size); });
            if (kernel.has(takes_where))
                refuse("where", [&](Arguments& a) { a.where = sl::MaskView(a.where->words(), size); });
        }
    }
}

TEST_ON_EVERY_BACKEND(KernelArguments, ANullArrayWithACountIsRefused) {
    for (const Kernel& kernel : kernels()) {
        Scene scene(kernel);
        scene.for_each_input_array([&](std::size_t operand, std::size_t axis) {
            scene.expect(Status::invalid_argument, "an input",
                         [&](Arguments& a) { a.in[operand].arrays[axis] = nullptr; });
        });
        for (std::size_t axis = 0; axis < kernel.output_width(); ++axis)
            scene.expect(Status::invalid_argument, "an output", [&](Arguments& a) { a.out[axis] = nullptr; });
        if (kernel.writes_mask())
            scene.expect(Status::invalid_argument, "the mask",
                         [](Arguments& a) { a.mask = sl::MaskSpan(nullptr, scene_size); });
        if (kernel.has(takes_where))
            scene.expect(Status::invalid_argument, "where",
                         [](Arguments& a) { a.where = sl::MaskView(nullptr, scene_size); });
    }
}

TEST(KernelArguments, EachFaultOfEachArgumentHasItsOwnCause) {
    for (const Kernel& kernel : kernels()) {
        Scene scene(kernel);
        std::set<std::string> causes;
        const auto refuse = [&](Status status, const std::function<void(Arguments&)>& spoil) {
            scene.expect(status, "a fault", spoil);
            const sl::Failure last = sl::last_failure();
            EXPECT_EQ(last.status, status) << kernel.name;
            EXPECT_TRUE(causes.insert(last.cause).second && last.cause[0] != ' ')
                << kernel.name << ": " << last.cause;
        };
        for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
            refuse(Status::size_mismatch, [&](Arguments& a) { a.in[operand].size = 1; });
            refuse(Status::invalid_argument, [&](Arguments& a) { a.in[operand].arrays[0] = nullptr; });
            refuse(Status::overlap, [&](Arguments& a) {
                a.in[operand].arrays[0] = kernel.is_test() ? Scene::floats(a.mask->words()) : a.out[0] + 1;
            });
        }
        if (!kernel.is_test())
            refuse(Status::invalid_argument, [](Arguments& a) { a.out[0] = nullptr; });
        if (kernel.writes_mask())
            refuse(Status::invalid_argument,
                   [](Arguments& a) { a.mask = sl::MaskSpan(nullptr, scene_size); });
        if (kernel.has(takes_where))
            refuse(Status::overlap,
                   [](Arguments& a) { a.where = sl::MaskView(Scene::words(a.out[0]), scene_size); });
        if (kernel.has(reports_arrival)) {
            refuse(Status::overlap,
                   [](Arguments& a) { a.mask = sl::MaskSpan(Scene::words(a.out[0]), scene_size); });
            refuse(Status::overlap,
                   [](Arguments& a) { a.where = sl::MaskView(a.mask->words() + 1, scene_size); });
        }
    }
}

TEST_ON_EVERY_BACKEND(KernelArguments, NullArraysWithNoCountAreFine) {
    Arguments nothing;
    nothing.mask = sl::MaskSpan();
    nothing.where = sl::MaskView();
    for (const Kernel& kernel : kernels())
        EXPECT_OK(kernel.call(nothing)) << kernel.name;
}

TEST_ON_EVERY_BACKEND(KernelArguments, FloatsMayTouchButNotPartlyOverlap) {
    constexpr auto length = static_cast<std::ptrdiff_t>(scene_size);
    for (const Kernel& kernel : kernels()) {
        Scene scene(kernel);
        for (std::size_t output = 0; output < kernel.output_width(); ++output) {
            for (const std::ptrdiff_t shift :
                 {-length, 1 - length, std::ptrdiff_t{-1}, std::ptrdiff_t{1}, length - 1, length}) {
                const Status status = shift == length || shift == -length ? Status::ok : Status::overlap;
                scene.for_each_input_array([&](std::size_t operand, std::size_t axis) {
                    scene.expect(status, "an input beside an output",
                                 [&](Arguments& a) { a.in[operand].arrays[axis] = a.out[output] + shift; });
                });
                for (std::size_t other = 0; other < output; ++other)
                    scene.expect(status, "two outputs",
                                 [&](Arguments& a) { a.out[other] = a.out[output] + shift; });
            }
            for (std::size_t other = 0; other < output; ++other)
                scene.expect(Status::overlap, "two outputs on one array",
                             [&](Arguments& a) { a.out[other] = a.out[output]; });
        }
    }
}

// A call whose outputs rise through memory, with no input among them, takes a shorter way through the checks.
TEST(KernelArguments, OverlapIsFoundInAnyOrderOfArrays) {
    constexpr int length = 3;
    const Kernel& add = kernel_named("add 3D");
    support::Random random(1);
    std::vector<float> memory(48);
    std::size_t accepted = 0;
    for (int round = 0; round < 20'000; ++round) {
        Arguments arguments;
        arguments.vectors_size = arguments.in[0].size = arguments.in[1].size = length;
        int outputs[3] = {};
        bool overlap = false;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            outputs[axis] = random.between(16, 30);
            arguments.out[axis] = memory.data() + outputs[axis];
            for (std::size_t other = 0; other < axis; ++other)
                overlap |= std::abs(outputs[axis] - outputs[other]) < length;
        }
        for (std::size_t array = 0; array < 6; ++array) {
            const int input = random.one_in(4) ? outputs[random.below(3)] : random.between(0, 44);
            arguments.in[array / 3].arrays[array % 3] = memory.data() + input;
            for (const int output : outputs)
                overlap |= input != output && std::abs(input - output) < length;
        }
        ASSERT_EQ(add.call(arguments), overlap ? Status::overlap : Status::ok) << "round " << round;
        accepted += overlap ? 0 : 1;
    }
    EXPECT_GT(accepted, 500U);
}

TEST_ON_EVERY_BACKEND(KernelArguments, InputsMayOverlapEachOther) {
    for (const Kernel& kernel : kernels()) {
        Scene scene(kernel);
        scene.for_each_input_array([&](std::size_t operand, std::size_t axis) {
            scene.expect(Status::ok, "an input over an input",
                         [&](Arguments& a) { a.in[operand].arrays[axis] = scene.good.in[0].arrays[0] + 1; });
        });
    }
}

TEST_ON_EVERY_BACKEND(KernelArguments, AMaskMayTouchFloatsButNotLieOverThem) {
    constexpr auto floats_in_words = static_cast<std::ptrdiff_t>(scene_size / 2);
    constexpr auto mask_in_words = static_cast<std::ptrdiff_t>(sl::mask_words(scene_size));
    for (const Kernel& kernel : kernels()) {
        Scene scene(kernel);
        for (const std::ptrdiff_t shift :
             {-mask_in_words, 1 - mask_in_words, std::ptrdiff_t{0}, floats_in_words - 1, floats_in_words}) {
            const Status status =
                shift == -mask_in_words || shift == floats_in_words ? Status::ok : Status::overlap;
            const auto mask_at = [shift](const float* array) {
                return sl::MaskSpan(Scene::words(array) + shift, scene_size);
            };
            if (kernel.writes_mask())
                scene.for_each_input_array([&](std::size_t operand, std::size_t axis) {
                    scene.expect(status, "the mask by an input",
                                 [&](Arguments& a) { a.mask = mask_at(a.in[operand].arrays[axis]); });
                });
            for (std::size_t axis = 0; axis < kernel.output_width(); ++axis) {
                if (kernel.writes_mask())
                    scene.expect(status, "the mask by an output",
                                 [&](Arguments& a) { a.mask = mask_at(a.out[axis]); });
                if (kernel.has(takes_where))
                    scene.expect(status, "where by an output",
                                 [&](Arguments& a) { a.where = mask_at(a.out[axis]); });
            }
        }
        if (kernel.has(reports_arrival))
            scene.expect(Status::overlap, "where partly over arrived",
                         [](Arguments& a) { a.where = sl::MaskView(a.mask->words() + 1, scene_size); });
    }
}

} // namespace
} // namespace table
