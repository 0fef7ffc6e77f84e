// An update of the outlines. Each observer's cone is cut to a section, traced and simplified in turn.
#include "src/core/checks.hpp"
#include "src/core/owner.hpp"
#include "src/outline/simplify.hpp"
#include "src/outline/tracer.hpp"
#include "src/walls/cast/ray_blocks.hpp"

#include <sightlane/outline.hpp>

namespace sightlane {
namespace outline {
namespace {

// outline.hpp states these.
constexpr double default_steps = 256, most_steps = 65536, fewest_steps = 8;

Vec3 in_space(Vec2 v) noexcept { return {v.x, v.y, 0}; }
Vec3 in_space(Vec3 v) noexcept { return v; }

/// The fans of all observers, one after another.
template <int D>
class FanList {
public:
    explicit FanList(const Allocator& allocator) noexcept : points_(allocator), ends_(allocator) {}

    [[nodiscard]] std::size_t size() const noexcept { return ends_.size(); }

    [[nodiscard]] std::span<const Vec<D>> operator[](std::size_t i) const noexcept {
        const std::size_t first = i == 0 ? 0 : ends_[i - 1];
        return points_.view().subspan(first, ends_[i] - first);
    }

    /// Empties it, with room for so many fans.
    [[nodiscard]] bool start(std::size_t count) noexcept {
        points_.set_size(0);
        ends_.set_size(0);
        return count < ~std::size_t{0} / 2 && ends_.reserve(count);
    }

    /// Adds the eye and the chain of samples to the fan in hand.
    [[nodiscard]] bool add_points(const Section& section, std::span<const Sample> samples) noexcept {
        bool added = add_point(section, {});
        for (std::size_t i = 0; added && i + 1 != samples.size(); i = samples[i].next)
            added = add_point(section, samples[i]);
        return added && add_point(section, samples.back());
    }

    void end_fan() noexcept { ends_.push_back(points_.size()); }

    void swap(FanList& other) noexcept {
        points_.swap(other.points_);
        ends_.swap(other.ends_);
    }

private:
    [[nodiscard]] bool add_point(const Section& section, const Sample& sample) noexcept {
        const auto at = [&](int c) {
            return static_cast<float>(section.eye[c] +
                                      (sample.x * section.ahead[c] + sample.y * section.aside[c]));
        };
        if (!points_.reserve_more(1))
            return false;
        if constexpr (D == 2)
            points_.push_back({at(0), at(1)});
        else
            points_.push_back({at(0), at(1), at(2)});
        return true;
    }

    List<Vec<D>> points_;
    List<std::size_t> ends_;
};

/// The checked inputs of an update.
template <int D>
struct Views {
    std::size_t count;
    const VecIn<D>&eye, &forward;
    const ConeIn& cone;
    Vec3In up;
    const Occluders<D>& occluders;
    const OutlineOptions<D>& options;
};

template <int D>
class Outlines {
public:
    explicit Outlines(const Allocator& allocator) noexcept
        : result_(allocator), draft_(allocator), tracer_(allocator) {}

    [[nodiscard]] const FanList<D>& result() const noexcept { return result_; }

    /// False, with the result as it was, if there is no memory.
    [[nodiscard]] bool update(const Views<D>& views) noexcept {
        if (!draft_.start(views.count))
            return false;
        for (std::size_t i = 0; i < views.count; ++i) {
            if (!draw(views, i))
                return false;
            draft_.end_fan();
        }
        result_.swap(draft_);
        return true;
    }

private:
    [[nodiscard]] bool draw(const Views<D>& views, std::size_t i) noexcept {
        const Cone cone = views.cone[i];
        const std::optional<Section> section =
            section_of(in_space(views.eye[i]), in_space(views.forward[i]), views.up[i], cone);
        if (!section)
            return true;
        const double asked =
            views.options.tolerance > 0 ? double{views.options.tolerance} : cone.range() / default_steps;
        const double tolerance = kernels::lesser(asked, section->range / fewest_steps);
        walls::OccluderList occluders(views.occluders);
        occluders.see_through(views.options.sees_through[i]);
        if (!tracer_.trace(*section, occluders, tolerance))
            return false;
        const std::span<Sample> samples = tracer_.samples();
        if (std::all_of(samples.begin(), samples.end(),
                        [](const Sample& end) { return end.x == 0 && end.y == 0; }))
            return true;
        simplify(samples, kernels::greater(tolerance / 4, section->rounding));
        return draft_.add_points(*section, samples);
    }

    FanList<D> result_, draft_;
    Tracer tracer_;
};

Vec3In up_of(const OutlineOptions2& /*options*/, const walls::OccluderList& /*occluders*/) noexcept {
    return Vec3{0, 0, 1};
}

Vec3In up_of(const OutlineOptions3& options, const walls::OccluderList& occluders) noexcept {
    return !options.up.is_given() && occluders.has_z_up() ? Vec3In(Vec3{0, 0, 1}) : options.up;
}

Status check_ranges(const ConeIn& cone, std::size_t count, float tolerance) noexcept {
    if (!(tolerance >= 0))
        return refuse(Status::invalid_argument,
                      "options.tolerance is negative or NaN; give a distance, or 0 for 1/256 of each range");
    for (std::size_t i = 0; i < (cone.is_single() ? 1 : count); ++i) {
        const std::size_t index = cone.is_single() ? no_index : i;
        if (cone[i].range() >= std::numeric_limits<float>::max())
            return refuse(Status::invalid_argument,
                          "cone has an unlimited range, so its outline has no end; give the range to draw",
                          index);
        if (tolerance > 0 && cone[i].range() > tolerance * most_steps)
            return refuse(
                Status::invalid_argument,
                "options.tolerance is under 1/65,536 of a cone's range; raise it, or shorten the range",
                index);
    }
    return Status::ok;
}

template <int D>
Status check_views(const Views<D>& views) noexcept {
    Status status = check_inputs<"eye", "forward", "cone", "options.sees_through", "options.up">(
        views.count, views.eye, views.forward, views.cone, views.options.sees_through, views.up);
    if (status == Status::ok)
        status = walls::check_rays(views.occluders, 0);
    if (status != Status::ok)
        return status;
    if (const std::size_t entry = walls::OccluderList(views.occluders).first_callback(); entry != no_index)
        return refuse(Status::invalid_argument,
                      "occluders holds a callback, which cannot say where sight ends; draw from a built-in "
                      "copy of its walls",
                      entry);
    return check_ranges(views.cone, views.count, views.options.tolerance);
}

} // namespace
} // namespace outline

template <int D>
Status ViewOutline<D>::update(const VecIn<D>& eye, const VecIn<D>& forward, const ConeIn& cone,
                              const Occluders<D>& occluders, const OutlineOptions<D>& options) noexcept {
    const Vec3In up = outline::up_of(options, occluders);
    const outline::Views<D> views{
        count_of(eye, forward, cone, options.sees_through, up), eye, forward, cone, up, occluders, options};
    Status status = outline::check_views(views);
    if (status == Status::ok)
        status = detail::open<outline::Outlines<D>>(owner_);
    if (status != Status::ok)
        return status;
    if (!detail::state_of<outline::Outlines<D>>(owner_)->update(views))
        return refuse(
            Status::out_of_memory,
            "the allocator has no memory for the outlines; allow it more, or raise options.tolerance");
    return Status::ok;
}

template <int D>
std::span<const Vec<D>> ViewOutline<D>::points_of(std::size_t observer) const noexcept {
    return observer < observer_count() ? detail::state_of<outline::Outlines<D>>(owner_)->result()[observer]
                                       : std::span<const Vec<D>>();
}

template <int D>
std::size_t ViewOutline<D>::observer_count() const noexcept {
    const auto* const outlines = detail::state_of<outline::Outlines<D>>(owner_);
    return outlines != nullptr ? outlines->result().size() : 0;
}

template class ViewOutline<2>;
template class ViewOutline<3>;

} // namespace sightlane
