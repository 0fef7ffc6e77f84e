// Inputs and results of one call of a kernel in the table. The golden hashes are built on this, so it has no
// float arithmetic.
#pragma once

#include "kernel_table.hpp"
#include "random.hpp"

#include <array>

namespace table {

using Column = std::vector<float>;

struct Results {
    /// For `count` elements, full of junk that a kernel must overwrite.
    Results(const Kernel& kernel, std::size_t count);

    [[nodiscard]] bool bit(std::size_t i) const { return (words[i / 64] >> i % 64 & 1) != 0; }

    std::vector<Column> columns;
    std::vector<std::uint64_t> words;
};

struct Batch {
    Batch(const Kernel& row, std::size_t count);

    /// Fills `cones` from the cone operand's (degrees, range, near radius).
    void build_cones();

    /// The array that the kernel reads.
    [[nodiscard]] const Column& column(std::size_t operand, std::size_t axis) const;
    [[nodiscard]] bool is_single(std::size_t operand) const { return (singles >> operand & 1) != 0; }
    [[nodiscard]] Arguments arguments(Results& results) const;

    const Kernel* kernel;
    std::size_t size;
    unsigned singles =
        0; ///< A bit for each operand that is passed as one value; its arrays repeat that value.
    std::array<std::array<Column, 4>, max_operands> in;
    std::array<Column, 3> cones;
};

/// Calls the kernel on the active back end, and throws unless it returns `ok`.
void call(const Kernel& kernel, const Arguments& arguments);
Results run(const Batch& batch);

enum class Diet {
    ordinary,   ///< A game's values, which keep a kernel on its usual path.
    mixed,      ///< Ordinary, with an awkward element every few vector registers.
    degenerate, ///< Zero, whole, parallel, opposite and nearly so, all of ordinary size.
    awkward,    ///< Those, and tiny, huge, infinite and NaN.
    rescaled    ///< Every element at one random scale.
};

inline constexpr Diet diets[] = {Diet::ordinary, Diet::mixed, Diet::degenerate, Diet::awkward,
                                 Diet::rescaled};

Diet any_diet(support::Random& random);

Batch draw(const Kernel& kernel, std::size_t count, Diet diet, support::Random& random, unsigned singles = 0);

/// For a kernel that writes a mask: slides one float of most elements to where the bit changes, and leaves it
/// there or up to a thousand floats away.
void move_to_edges(Batch& batch, support::Random& random);

/// A mask with runs of clear, set, sparse and random bits, and junk past its size.
std::vector<std::uint64_t> draw_mask(std::size_t count, support::Random& random);

} // namespace table
