// Levels with height, in metres with y up. The same arguments give the same bits on every platform.
#pragma once

#include "tile_levels.hpp"

#include <array>

namespace levels {

/// Three indices a triangle, as `MeshOccluder::set` takes them. Floors run anticlockwise, seen from above.
struct Mesh {
    [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
    [[nodiscard]] std::array<sl::Vec3, 3> triangle(std::size_t i) const {
        return {vertices[indices[3 * i]], vertices[indices[3 * i + 1]], vertices[indices[3 * i + 2]]};
    }
    void add_quad(sl::Vec3 a, sl::Vec3 b, sl::Vec3 c, sl::Vec3 d);
    /// A face of any outline, by its corners in `vertices`. It is in the target sightlane_example_mesh_file.
    void add_polygon(std::vector<std::uint32_t> corners);

    sl::Vec3Buffer vertices;
    std::vector<std::uint32_t> indices;
};

/// A height at each grid point, row by row, as `TerrainOccluder::set` takes them.
struct HeightMap {
    std::uint32_t width = 0, height = 0;
    float cell_size = 2;
    std::vector<float> heights;
};

/// Each segment as an upright quad, with its y as z.
[[nodiscard]] Mesh extruded(const Segments& walls, float bottom, float top);

/// Rooms 8 m wide and 4 m high, with doors, windows, columns, crates and ramps, and no roof.
[[nodiscard]] Mesh building(std::uint32_t rooms_a_side, std::uint32_t storeys, std::uint32_t seed = 1);

/// Rolling ground, up to 24 m high.
[[nodiscard]] HeightMap hills(std::uint32_t width, std::uint32_t height, std::uint32_t seed = 1);

/// Two triangles a cell.
[[nodiscard]] Mesh triangulated(const HeightMap& ground);

/// The triangles of a mesh that face up and slope by 45 degrees or less. It points at the mesh.
class Floors {
public:
    /// Throws `std::runtime_error` if there are none.
    explicit Floors(const Mesh& mesh);

    [[nodiscard]] double area() const { return area_up_to_.back(); }

    /// A point `lift` above a floor, each square metre being as likely as any other.
    [[nodiscard]] sl::Vec3 random_point(Dice& dice, float lift) const;

private:
    const Mesh* mesh_;
    std::vector<double> area_up_to_; ///< For each triangle, the area of the floors up to and including it.
};

} // namespace levels
