#include "batch.hpp"

#include <sightlane/cone.hpp>

#include <cstring>
#include <stdexcept>

namespace table {
namespace {

/// Floats as integers of the same order.
std::int64_t rank_of(const float& value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    const std::int64_t magnitude = bits & 0x7fffffffU;
    return bits >> 31 != 0 ? -magnitude : magnitude;
}

void set_rank(float& value, std::int64_t rank) {
    const auto magnitude =
        static_cast<std::uint32_t>(std::min<std::int64_t>(rank < 0 ? -rank : rank, 0x7fc00000));
    const std::uint32_t bits = magnitude | (rank < 0 ? 0x80000000U : 0);
    std::memcpy(&value, &bits, sizeof bits);
}

/// A float with the element's first answer at `home`, and the other answer at `away`.
struct Slide {
    float* value = nullptr;
    std::int64_t home = 0;
    std::int64_t away = 0;
    bool found = false;
};

std::vector<Slide> find_slides(Batch& batch, const Results& first, support::Random& random) {
    std::vector<Column*> free_columns;
    for (std::size_t operand = 0; operand < batch.kernel->roles.size(); ++operand)
        for (std::size_t axis = 0; axis < batch.kernel->width(operand); ++axis)
            if (!batch.is_single(operand) && batch.kernel->roles[operand] != Role::cone)
                free_columns.push_back(&batch.in[operand][axis]);

    std::vector<Slide> slides(free_columns.empty() ? 0 : batch.size);
    for (int attempt = 0; attempt < 6; ++attempt) {
        for (std::size_t i = 0; i < slides.size(); ++i) {
            if (slides[i].found)
                continue;
            float& value = (*free_columns[random.below(static_cast<std::uint32_t>(free_columns.size()))])[i];
            const std::int64_t home = rank_of(value);
            const std::int64_t eightfold = home + (home < 0 ? -3 : 3) * (std::int64_t{1} << 23);
            const std::int64_t choices[] = {0, eightfold, -eightfold};
            slides[i] = {&value, home, choices[random.below(3)]};
            set_rank(value, slides[i].away);
        }
        const Results moved = run(batch);
        for (std::size_t i = 0; i < slides.size(); ++i) {
            slides[i].found = moved.bit(i) != first.bit(i);
            if (!slides[i].found)
                set_rank(*slides[i].value, slides[i].home);
        }
    }
    return slides;
}

} // namespace

Results::Results(const Kernel& kernel, std::size_t count)
    : columns(kernel.output_width(), Column(count, -12345.0F)),
      words(kernel.writes_mask() ? sl::mask_words(count) : 0, 0xdeadbeefa5a5c3c3U) {}

Batch::Batch(const Kernel& row, std::size_t count) : kernel(&row), size(count) {
    for (std::size_t operand = 0; operand < row.roles.size(); ++operand)
        for (std::size_t axis = 0; axis < row.width(operand); ++axis)
            in[operand][axis].resize(count);
}

void Batch::build_cones() {
    for (std::size_t operand = 0; operand < kernel->roles.size(); ++operand) {
        if (kernel->roles[operand] != Role::cone)
            continue;
        cones.fill(Column(size));
        const sl::ConeSpan span(sl::Vec3Span(cones[0].data(), cones[1].data(), cones[2].data(), size));
        for (std::size_t i = 0; i < size; ++i) {
            const sl::Cone cone = sl::Cone::from_fov_degrees(in[operand][0][i], in[operand][1][i]);
            if (span.set(i, cone.with_near_radius(in[operand][2][i])) != sl::Status::ok)
                throw std::runtime_error("a valid cone was refused");
        }
    }
}

const Column& Batch::column(std::size_t operand, std::size_t axis) const {
    return kernel->roles[operand] == Role::cone ? cones[axis] : in[operand][axis];
}

Arguments Batch::arguments(Results& results) const {
    Arguments arguments;
    for (std::size_t operand = 0; operand < kernel->roles.size(); ++operand) {
        for (std::size_t axis = 0; axis < kernel->width(operand); ++axis)
            arguments.in[operand].arrays[axis] = column(operand, axis).data();
        arguments.in[operand].size = size;
        arguments.in[operand].single = is_single(operand) && size != 0;
    }
    for (std::size_t axis = 0; axis < results.columns.size(); ++axis)
        arguments.out[axis] = results.columns[axis].data();
    arguments.vectors_size = arguments.floats_size = size;
    if (kernel->writes_mask())
        arguments.mask = sl::MaskSpan(results.words.data(), size);
    return arguments;
}

void call(const Kernel& kernel, const Arguments& arguments) {
    if (const sl::Status status = kernel.call(arguments); status != sl::Status::ok)
        throw std::runtime_error(kernel.name + " returned " + sl::to_string(status));
}

Results run(const Batch& batch) {
    Results results(*batch.kernel, batch.size);
    call(*batch.kernel, batch.arguments(results));
    return results;
}

void move_to_edges(Batch& batch, support::Random& random) {
    if (!batch.kernel->writes_mask())
        return;
    const Results first = run(batch);
    std::vector<Slide> slides = find_slides(batch, first, random);
    for (int halving = 0; halving < 32; ++halving) {
        for (const Slide& slide : slides)
            if (slide.found)
                set_rank(*slide.value, (slide.home + slide.away) / 2);
        const Results middle = run(batch);
        for (std::size_t i = 0; i < slides.size(); ++i)
            if (slides[i].found)
                (middle.bit(i) == first.bit(i) ? slides[i].home : slides[i].away) = rank_of(*slides[i].value);
    }
    for (const Slide& slide : slides) {
        if (!slide.found)
            continue;
        const int reach = random.one_in(2) ? 0 : 1 << random.below(11);
        const std::int64_t edge = random.one_in(2) ? slide.home : slide.away;
        set_rank(*slide.value, edge + random.between(-reach, reach));
    }
}

std::vector<std::uint64_t> draw_mask(std::size_t count, support::Random& random) {
    std::vector<std::uint64_t> words(sl::mask_words(count));
    for (std::uint64_t& word : words) {
        const std::uint64_t noise = random.next(), one = std::uint64_t{1} << noise % 64;
        const std::uint64_t choices[] = {0, ~std::uint64_t{0}, one, ~one, one - 1, noise, noise, noise};
        word = choices[random.below(8)];
    }
    return words;
}

} // namespace table
