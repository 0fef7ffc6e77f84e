#include "judge.hpp"

#include "hash.hpp"
#include "oracle_maths.hpp"

#include <cstdio>

namespace table {
namespace {

constexpr double Value::*axes[] = {&Value::x, &Value::y, &Value::z, &Value::w};

double total(Value v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) + std::abs(v.w); }

std::string text(Value value, std::size_t width) {
    std::string joined = "(";
    for (std::size_t axis = 0; axis < width; ++axis) {
        char digits[32];
        std::snprintf(digits, sizeof digits, axis == 0 ? "%.9g" : ", %.9g", value.*axes[axis]);
        joined += digits;
    }
    return joined + ") ";
}

} // namespace

Trial trial_of(const Batch& batch, const Results& results, std::size_t i) {
    const Kernel& kernel = *batch.kernel;
    Trial trial;
    trial.dimensions = kernel.dimensions;
    trial.bound = kernel.bound;
    trial.tiny = 0x1p-149;
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand)
        for (std::size_t axis = 0; axis < 4 && !batch.in[operand][axis].empty(); ++axis)
            trial.in[operand].*axes[axis] = batch.in[operand][axis][i];
    for (std::size_t axis = 0; axis < results.columns.size(); ++axis)
        (axis < kernel.dimensions ? trial.out.*axes[axis] : trial.second) = results.columns[axis][i];
    trial.bit = kernel.writes_mask() && results.bit(i);
    return trial;
}

Verdict judge(const Kernel& kernel, const Trial& trial) {
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
        const Role role = kernel.roles[operand];
        const bool is_ignored_up =
            operand != 0 && kernel.roles[operand - 1] == Role::vertical_fov && trial.in[operand - 1].x >= 180;
        if (is_ignored_up || std::isfinite(total(trial.in[operand])))
            continue;
        const bool is_limit = role == Role::radius || role == Role::step || role == Role::turn;
        if (!kernel.is_test() && !(is_limit && trial.in[operand].x > 0))
            return {};
        if (role == Role::position || role == Role::vector)
            return require(!trial.bit, "true for a NaN or infinite input");
    }
    const Verdict verdict = kernel.oracle(trial);
    const bool nan_is_allowed = kernel.has(plain_ieee) || (kernel.has(approximate) && !verdict.decided);
    if (!nan_is_allowed && std::isnan(total(trial.out) + trial.second))
        return require(false, verdict.decided ? "NaN" : "NaN where a result or a difference overflows");
    return verdict;
}

std::string describe(const Kernel& kernel, const Trial& trial) {
    std::string line = kernel.name + ": ";
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand)
        line += text(trial.in[operand], kernel.width(operand));
    line += "gave ";
    if (!kernel.is_test())
        line += text(trial.out, std::min(kernel.output_width(), kernel.dimensions));
    if (kernel.output == Output::vectors_and_floats)
        line += text({trial.second}, 1);
    return line + (!kernel.writes_mask() ? "" : trial.bit ? "true" : "false");
}

bool same_bits(const Results& a, std::size_t i, const Results& b, std::size_t j) {
    for (std::size_t axis = 0; axis < a.columns.size(); ++axis)
        if (support::canonical_bits(a.columns[axis][i]) != support::canonical_bits(b.columns[axis][j]))
            return false;
    return a.words.empty() || a.bit(i) == b.bit(j);
}

std::string difference(const Batch& batch, const Results& got, const Results& expected) {
    const Kernel& kernel = *batch.kernel;
    for (std::size_t i = 0; i < batch.size; ++i) {
        if (same_bits(got, i, expected, i))
            continue;
        const Trial trial = trial_of(batch, got, i);
        if (!kernel.has(approximate) || judge(kernel, trial).error > 1)
            return "element " + std::to_string(i) + " of " + std::to_string(batch.size) + ", singles " +
                   std::to_string(batch.singles) + "\n     got " + describe(kernel, trial) + "\nexpected " +
                   describe(kernel, trial_of(batch, expected, i));
    }
    if (!got.words.empty() && batch.size % 64 != 0 && got.words.back() >> batch.size % 64 != 0)
        return kernel.name + " left bits set past a size of " + std::to_string(batch.size);
    return {};
}

} // namespace table
