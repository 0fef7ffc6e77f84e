#include <sightlane/mesh.hpp>

#include "src/core/refuse.hpp"
#include "src/walls/tree/tree.hpp"

namespace sightlane {
namespace {

using Triangles = walls::WallTree<3>;

/// What the forms of `set` share, once their counts and indices are checked.
Status set_mesh(detail::Owner& owner, Vec3View vertices, walls::CornerIndices indices, std::size_t corners,
                UpAxis up) noexcept {
    if (up != UpAxis::y && up != UpAxis::z)
        return refuse(Status::invalid_argument, "up is not an axis; give the mesh UpAxis::y or UpAxis::z");
    if (Triangles::has_null_array(vertices))
        return refuse(Status::invalid_argument,
                      "vertices has a null array; give all three, and keep a subspan in range");
    if (const std::size_t bad = Triangles::first_not_finite(vertices); bad != vertices.size())
        return refuse(Status::invalid_argument,
                      "vertices holds a NaN or an infinity; mend that vertex, even if no triangle uses it",
                      bad);
    const float* const* arrays = vertices.arrays();
    return Triangles::set(owner,
                          {static_cast<std::uint32_t>(corners / 3), {arrays, arrays, arrays}, indices, up});
}

template <class Index>
Status check_indices(std::span<const Index> indices, std::size_t vertex_count) noexcept {
    if (indices.empty() && vertex_count != 0)
        return refuse(Status::invalid_argument,
                      "indices is empty but vertices is not; call set_triangles if each three vertices are "
                      "a triangle");
    if (indices.size() % 3 != 0)
        return refuse(Status::size_mismatch,
                      "the length of indices is not a multiple of three; give three for each triangle");
    if (indices.size() / 3 > MeshOccluder::max_size)
        return refuse(Status::invalid_argument,
                      "indices holds more than max_size triangles; share them among several meshes");
    if (std::uint64_t{vertex_count} >> 32 != 0)
        return refuse(Status::invalid_argument,
                      "vertices has 2^32 or more elements; leave out those that no triangle uses");
    if (!indices.empty() && indices.data() == nullptr)
        return refuse(Status::invalid_argument, "indices is null but has a length; point it at the array");
    for (std::size_t i = 0; i < indices.size(); ++i)
        if (indices[i] >= vertex_count)
            return refuse(Status::invalid_argument,
                          "indices names a vertex past the end of vertices; count them from 0", i);
    return Status::ok;
}

} // namespace

Status MeshOccluder::set(Vec3View vertices, std::span<const std::uint32_t> indices, UpAxis up) noexcept {
    if (const Status status = check_indices(indices, vertices.size()); status != Status::ok)
        return status;
    return set_mesh(owner_, vertices, {.of_32_bits = indices.data()}, indices.size(), up);
}

Status MeshOccluder::set_16_bit(Vec3View vertices, std::span<const std::uint16_t> indices,
                                UpAxis up) noexcept {
    if (const Status status = check_indices(indices, vertices.size()); status != Status::ok)
        return status;
    return set_mesh(owner_, vertices, {.of_16_bits = indices.data()}, indices.size(), up);
}

Status MeshOccluder::set_triangles(Vec3View vertices, UpAxis up) noexcept {
    if (vertices.size() % 3 != 0)
        return refuse(Status::size_mismatch,
                      "the length of vertices is not a multiple of three; call set if the mesh has indices");
    if (vertices.size() / 3 > max_size)
        return refuse(Status::invalid_argument,
                      "vertices holds more than max_size triangles; share them among several meshes");
    return set_mesh(owner_, vertices, {}, vertices.size(), up);
}

Status MeshOccluder::set_enabled(std::size_t first, std::size_t count, bool enabled) noexcept {
    return Triangles::set_enabled(owner_, first, count, enabled);
}

bool MeshOccluder::enabled(std::size_t triangle) const noexcept {
    return Triangles::enabled(owner_, triangle);
}
std::size_t MeshOccluder::size() const noexcept { return Triangles::size(owner_); }
MeshOccluder::operator Occluder3() const& noexcept { return Triangles::occluder(owner_); }

} // namespace sightlane
