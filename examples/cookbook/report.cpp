#include "report.hpp"

#include <cmath>
#include <cstdio>
#include <string>

namespace {

bool any_wrong = false;

std::string text(double value) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.7g", value + 0.0); // + 0.0 turns -0 to 0.
    return digits;
}

std::string text(sl::Vec2 v) { return '(' + text(v.x) + ", " + text(v.y) + ')'; }

template <class Indices>
std::string listed(const Indices& indices) {
    std::string list;
    for (const std::size_t i : indices)
        list.append(list.empty() ? "" : ", ").append(std::to_string(i));
    return '{' + list + '}';
}

void report(const char* what, bool is_right, const std::string& found, const std::string& right) {
    std::printf("  %-40s %s%s\n", what, found.c_str(),
                is_right ? "" : ("  WRONG: should be " + right).c_str());
    any_wrong = any_wrong || !is_right;
}

} // namespace

void expect(const char* what, double found, double right, double tolerance) {
    report(what, std::abs(found - right) <= tolerance, text(found), text(right));
}

void expect(const char* what, sl::Vec2 found, sl::Vec2 right, double tolerance) {
    report(what, std::abs(found.x - right.x) <= tolerance && std::abs(found.y - right.y) <= tolerance,
           text(found), text(right));
}

void expect(const char* what, sl::MaskView found, std::initializer_list<std::size_t> right_indices) {
    report(what, listed(found) == listed(right_indices), listed(found), listed(right_indices));
}

bool all_were_right() { return !any_wrong; }
