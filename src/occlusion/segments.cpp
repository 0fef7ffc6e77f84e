#include <sightlane/segments.hpp>

#include "src/occlusion/tree.hpp"

namespace sightlane {

using Segments = occlusion::WallTree<2>;

Status SegmentOccluder::set(Vec2View a, Vec2View b) noexcept {
    if (a.size() != b.size())
        return Status::size_mismatch;
    if (a.size() > max_size || !Segments::are_finite(a) || !Segments::are_finite(b))
        return Status::invalid_argument;
    return Segments::set(owner_, {static_cast<std::uint32_t>(a.size()), {a.arrays(), b.arrays()}, nullptr});
}

Status SegmentOccluder::set_enabled(std::size_t first, std::size_t count, bool enabled) noexcept {
    return Segments::set_enabled(owner_, first, count, enabled);
}

bool SegmentOccluder::enabled(std::size_t segment) const noexcept {
    return Segments::enabled(owner_, segment);
}
std::size_t SegmentOccluder::size() const noexcept { return Segments::size(owner_); }
SegmentOccluder::operator Occluder2() const& noexcept { return Segments::occluder(owner_); }

} // namespace sightlane
