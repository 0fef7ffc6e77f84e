// Every kernel in the table reads and writes its own arrays, all of them, and nothing else.
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"
#include "support/judge.hpp"

#include <algorithm>
#include <cstring>

namespace table {
namespace {

using support::Edge;
using Words = std::vector<std::uint64_t>;

/// What a call with `where` must give: `full` where the bit is set, else what `before` held and no arrival.
Results held_back(Results full, const Results& before, const Words& where) {
    for (std::size_t axis = 0; axis < full.columns.size(); ++axis)
        for (std::size_t i = 0; i < full.columns[axis].size(); ++i)
            if ((where[i / 64] >> i % 64 & 1) == 0)
                full.columns[axis][i] = before.columns[axis][i];
    for (std::size_t word = 0; word < full.words.size(); ++word)
        full.words[word] &= where[word];
    return full;
}

/// Gives each array of a call its own guarded page.
class Pages {
public:
    /// With `scatter`, each array lies a different few elements from its guard, so that no two are aligned
    /// alike.
    void start(Edge edge, bool scatter) {
        edge_ = edge;
        scatter_ = scatter;
        used_ = 0;
        margins_.clear();
    }

    template <class T>
    T* copy(const std::vector<T>& values) {
        const std::size_t gap = scatter_ ? 1 + used_ * 5 % 15 : 0;
        const support::GuardedPages& page = pages_[used_++];
        const std::span<T> array = page.place<T>(values.size(), edge_, gap);
        std::copy(values.begin(), values.end(), array.begin());
        const auto first = static_cast<std::size_t>(std::as_bytes(array).data() - page.bytes().data());
        const std::span<std::byte> before = page.bytes().first(first);
        const std::span<std::byte> after = page.bytes().subspan(first + array.size_bytes());
        for (const auto margin : {before.last(std::min(before.size(), margin_bytes)),
                                  after.first(std::min(after.size(), margin_bytes))}) {
            std::memcpy(margin.data(), junk_.data(), margin.size());
            margins_.push_back(margin);
        }
        return array.data();
    }

    [[nodiscard]] bool margins_intact() const {
        return std::all_of(margins_.begin(), margins_.end(), [this](std::span<std::byte> margin) {
            return std::memcmp(margin.data(), junk_.data(), margin.size()) == 0;
        });
    }

private:
    static constexpr std::size_t margin_bytes = 64;

    support::GuardedPages pages_[4 * max_operands + 6];
    std::vector<std::span<std::byte>> margins_;
    std::vector<std::byte> junk_ = std::vector<std::byte>(margin_bytes, std::byte{0x5a});
    std::size_t used_ = 0;
    Edge edge_ = Edge::front;
    bool scatter_ = false;
};

std::string difference_in_pages(Pages& pages, const Batch& batch, const Words* where,
                                const Results& expected) {
    const Kernel& kernel = *batch.kernel;
    Results got(kernel, batch.size);
    Arguments arguments = batch.arguments(got);
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand)
        for (std::size_t axis = 0; axis < kernel.width(operand); ++axis)
            arguments.in[operand].arrays[axis] = pages.copy(batch.column(operand, axis));
    for (std::size_t axis = 0; axis < got.columns.size(); ++axis)
        arguments.out[axis] = pages.copy(got.columns[axis]);
    if (kernel.writes_mask())
        arguments.mask = sl::MaskSpan(pages.copy(got.words), batch.size);
    if (where != nullptr)
        arguments.where = sl::MaskView(pages.copy(*where), batch.size);

    call(kernel, arguments);

    for (std::size_t axis = 0; axis < got.columns.size(); ++axis)
        std::copy_n(arguments.out[axis], batch.size, got.columns[axis].begin());
    if (kernel.writes_mask())
        std::copy_n(arguments.mask->words(), got.words.size(), got.words.begin());
    if (!pages.margins_intact())
        return kernel.name + " wrote outside an array of " + std::to_string(batch.size);
    return difference(batch, got, expected);
}

std::string first_difference_at_any_count(Pages& pages, const Kernel& kernel, support::Random& random) {
    // Below full scale each kernel takes a different share of the counts.
    const auto stride = static_cast<std::uint32_t>(std::max<std::size_t>(1, 131 / support::scaled(131, 8)));
    for (std::size_t count = random.below(stride); count <= 130; count += stride) {
        for (const unsigned singles : {0U, random.below(1U << kernel.roles.size())}) {
            const Batch batch = draw(kernel, count, Diet::mixed, random, singles);
            const Words where = draw_mask(count, random);
            const bool masked = kernel.has(takes_where) && random.one_in(2);
            EXPECT_OK(sl::set_backend(sl::Backend::scalar));
            const Results expected =
                masked ? held_back(run(batch), Results(kernel, count), where) : run(batch);
            for (const sl::Backend backend : sl::available_backends()) {
                EXPECT_OK(sl::set_backend(backend));
                for (const int placing : {0, 1, 2}) {
                    pages.start(placing == 0 ? Edge::back : Edge::front, placing == 2);
                    const std::string found =
                        difference_in_pages(pages, batch, masked ? &where : nullptr, expected);
                    if (!found.empty())
                        return found + " on " + to_string(backend);
                }
            }
        }
    }
    return {};
}

TEST(KernelMemory, EveryCountTo130MisalignedAndAgainstAGuardPage) {
    Pages pages;
    support::Random random(8);
    for (const Kernel& kernel : kernels())
        EXPECT_EQ(first_difference_at_any_count(pages, kernel, random), "");
}

/// Runs with the outputs on consecutive input arrays, from array `first` on.
std::string difference_in_place(const Batch& batch, std::size_t first, const Words* where) {
    const Kernel& kernel = *batch.kernel;
    Results got(kernel, batch.size);
    Arguments arguments = batch.arguments(got);
    std::size_t array = 0;
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
        for (std::size_t axis = 0; axis < kernel.width(operand); ++axis, ++array) {
            if (array < first || array - first >= got.columns.size())
                continue;
            Column& shared = got.columns[array - first];
            std::copy_n(batch.column(operand, axis).begin(), batch.size, shared.begin());
            arguments.in[operand].arrays[axis] = shared.data();
        }
    }
    const Results expected = where != nullptr ? held_back(run(batch), got, *where) : run(batch);
    if (where != nullptr)
        arguments.where = sl::MaskView(where->data(), batch.size);
    call(kernel, arguments);
    return difference(batch, got, expected);
}

TEST_ON_EVERY_BACKEND(KernelMemory, AnOutputMayBeAnyInputArray) {
    support::Random random(9);
    for (const Kernel& kernel : kernels()) {
        std::size_t arrays = 0;
        for (std::size_t operand = 0; operand < kernel.roles.size() && !kernel.is_test(); ++operand)
            arrays += kernel.width(operand);
        for (std::size_t first = 0; first < arrays; ++first) {
            for (std::size_t round = 0; round < support::scaled(6); ++round) {
                const unsigned singles = round % 2 == 0 ? 0 : random.below(1U << kernel.roles.size());
                const std::size_t count = random.below(300);
                const Batch batch = draw(kernel, count, Diet::mixed, random, singles);
                const Words where = draw_mask(count, random);
                const bool masked = kernel.has(takes_where) && random.one_in(2);
                ASSERT_EQ(difference_in_place(batch, first, masked ? &where : nullptr), "")
                    << "from array " << first;
            }
        }
    }
}

TEST_ON_EVERY_BACKEND(KernelMemory, WhereHoldsBackOutputsAndArrival) {
    support::Random random(10);
    for (const Kernel& kernel : kernels()) {
        for (unsigned singles = 0; kernel.has(takes_where) && singles < 1U << kernel.roles.size();
             ++singles) {
            const Batch batch = draw(kernel, support::scaled(700, 70), Diet::mixed, random, singles);
            const Words where = draw_mask(batch.size, random);
            Results got(kernel, batch.size);
            const Results expected = held_back(run(batch), got, where);
            Arguments arguments = batch.arguments(got);
            arguments.where = sl::MaskView(where.data(), batch.size);
            call(kernel, arguments);
            ASSERT_EQ(difference(batch, got, expected), "");

            if (!kernel.has(reports_arrival))
                continue;
            std::copy(where.begin(), where.end(), got.words.begin());
            arguments.where = *arguments.mask;
            call(kernel, arguments);
            ASSERT_EQ(difference(batch, got, expected), "") << "with `arrived` the same mask as `where`";
        }
    }
}

TEST_ON_EVERY_BACKEND(KernelMemory, AskingForArrivalDoesNotChangeTheMove) {
    support::Random random(11);
    for (const Kernel& kernel : kernels()) {
        for (unsigned singles = 0; kernel.has(reports_arrival) && singles < 1U << kernel.roles.size();
             ++singles) {
            Batch batch = draw(kernel, 300, Diet::mixed, random, singles);
            move_to_edges(batch, random);
            const Results expected = run(batch);
            Results got(kernel, batch.size);
            Arguments arguments = batch.arguments(got);
            arguments.mask.reset();
            call(kernel, arguments);
            got.words = expected.words;
            ASSERT_EQ(difference(batch, got, expected), "");
        }
    }
}

TEST_ON_EVERY_BACKEND(KernelMemory, NoKernelAllocatesOrChangesTheFloatMode) {
    support::Random random(12);
    for (const Kernel& kernel : kernels()) {
        const std::size_t at_start = support::heap_allocations();
        const Batch batch = draw(kernel, support::scaled(3000, 100), Diet::mixed, random);
        Results results(kernel, batch.size);
        const Arguments arguments = batch.arguments(results);
        const std::size_t before = support::heap_allocations();
        ASSERT_GT(before, at_start) << "allocations are not being counted";
        call(kernel, arguments);
        EXPECT_EQ(support::heap_allocations(), before) << kernel.name;
        EXPECT_TRUE(sl::float_mode_is_default()) << kernel.name;
    }
}

} // namespace
} // namespace table
