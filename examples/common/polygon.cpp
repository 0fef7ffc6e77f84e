// Cuts a face into triangles by ear clipping. Assimp 5.2's own cutting overlooks a corner that
// lies exactly on a cut, and so fills in the notch of a plain L.
#include "mesh_levels.hpp"

#include <algorithm>
#include <cmath>

namespace levels {

void Mesh::add_polygon(std::vector<std::uint32_t> corners) {
    using Triple = std::array<double, 3>;
    const auto at = [&](std::uint32_t i) { return Triple{vertices[i].x, vertices[i].y, vertices[i].z}; };
    // Twice the signed area of a triangle, seen along an axis.
    const auto area = [](const Triple& a, const Triple& b, const Triple& c, std::size_t axis) {
        const std::size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    };
    Triple normal{};
    for (std::size_t i = 2; i < corners.size(); ++i)
        for (std::size_t axis = 0; axis < 3; ++axis)
            normal[axis] += area(at(corners[0]), at(corners[i - 1]), at(corners[i]), axis);
    const auto axis = static_cast<std::size_t>(
        std::ranges::max_element(normal, {}, [](double n) { return std::abs(n); }) - normal.begin());
    const auto left = [&](auto& a, auto& b, auto& c) { return area(a, b, c, axis) * normal[axis]; };

    // An ear is a convex corner whose triangle touches no other corner. A face that crosses itself may have
    // none, so after a whole round of misses the next corner is cut anyway.
    for (std::size_t i = 1, misses = 0; corners.size() >= 3; i %= corners.size()) {
        const std::size_t n = corners.size();
        const std::array ear{corners[(i + n - 1) % n], corners[i], corners[(i + 1) % n]};
        const Triple a = at(ear[0]), b = at(ear[1]), c = at(ear[2]);
        const auto touches = [&](std::uint32_t corner) {
            const Triple p = at(corner);
            return p != a && p != b && p != c && left(a, b, p) >= 0 && left(b, c, p) >= 0 &&
                   left(c, a, p) >= 0;
        };
        if (a == b || a == c || (left(a, b, c) > 0 && std::ranges::none_of(corners, touches)) ||
            misses == n) {
            indices.insert(indices.end(), ear.begin(), ear.end());
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
            misses = 0;
        } else {
            ++i, ++misses;
        }
    }
}

} // namespace levels
