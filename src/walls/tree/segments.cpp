#include <sightlane/segments.hpp>

#include "src/core/refuse.hpp"
#include "src/walls/tree/tree.hpp"

namespace sightlane {

using Segments = walls::WallTree<2>;

Status SegmentOccluder::set(Vec2View a, Vec2View b) noexcept {
    if (a.size() != b.size())
        return refuse(Status::size_mismatch, "a and b differ in length; give both ends of every segment");
    if (a.size() > max_size)
        return refuse(Status::invalid_argument,
                      "a and b hold more than max_size segments; share them among several occluders");
    if (Segments::has_null_array(a))
        return refuse(
            Status::invalid_argument,
            "a, the segments' first ends, has a null array; give both, and keep a subspan in range");
    if (Segments::has_null_array(b))
        return refuse(
            Status::invalid_argument,
            "b, the segments' second ends, has a null array; give both, and keep a subspan in range");
    if (const std::size_t bad = Segments::first_not_finite(a); bad != a.size())
        return refuse(Status::invalid_argument,
                      "a holds a NaN or an infinity; give that segment a finite first end", bad);
    if (const std::size_t bad = Segments::first_not_finite(b); bad != b.size())
        return refuse(Status::invalid_argument,
                      "b holds a NaN or an infinity; give that segment a finite second end", bad);
    return Segments::set(owner_, {static_cast<std::uint32_t>(a.size()), {a.arrays(), b.arrays()}});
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
