#include <sightlane/mesh.hpp>

#include "src/occlusion/tree.hpp"

namespace sightlane {

using Triangles = occlusion::WallTree<3>;

Status MeshOccluder::set(Vec3View vertices, std::span<const std::uint32_t> indices) noexcept {
    if (indices.size() % 3 != 0)
        return Status::size_mismatch;
    const std::size_t count = indices.size() / 3;
    if (count > max_size || std::uint64_t{vertices.size()} >> 32 != 0 ||
        (count != 0 && indices.data() == nullptr))
        return Status::invalid_argument;
    for (const std::uint32_t index : indices)
        if (index >= vertices.size())
            return Status::invalid_argument;
    if (!Triangles::are_finite(vertices))
        return Status::invalid_argument;
    const float* const* arrays = vertices.arrays();
    return Triangles::set(owner_,
                          {static_cast<std::uint32_t>(count), {arrays, arrays, arrays}, indices.data()});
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
