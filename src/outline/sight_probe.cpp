#include "src/outline/sight_probe.hpp"

#include "src/walls/cast/ray_blocks.hpp"

#include <sightlane/angles.hpp>

namespace sightlane::outline {
namespace {

using kernels::max_casts;

/// Up to `max_casts` rays from one eye, and the share of each that is seen.
class RayBatch {
public:
    RayBatch(const Section& section, std::span<const Sample> samples) noexcept
        : section_(section), count_(samples.size()) {
        float radians[max_casts], cosine[max_casts], sine[max_casts];
        for (std::size_t i = 0; i < count_; ++i)
            radians[i] = static_cast<float>(samples[i].radians);
        static_cast<void>(
            direction_from_radians(std::span<const float>(radians, count_), Vec2Span(cosine, sine, count_)));
        for (int c = 0; c < 3; ++c)
            for (std::size_t i = 0; i < count_; ++i)
                end_[c][i] =
                    static_cast<float>(section.eye[c] + samples[i].limit * (cosine[i] * section.ahead[c] +
                                                                            sine[i] * section.aside[c]));
    }

    void stop_at_walls(const walls::OccluderList& occluders) noexcept {
        kernels::Hits hits;
        std::fill_n(hits.nearest, count_, kernels::Hit{1, no_index, {}});
        std::fill_n(hits.occluder, count_, std::uint8_t{0});
        const int dimension = occluders.dimension();
        walls::use_ray_block<max_casts>(
            rays_to(end_, count_), 0, dimension, /*as_fan=*/false,
            [&](const walls::NamedFans& rays, std::size_t /*first*/) {
                active(kernels::fan_tables).keep_with_length[dimension - 2](rays, rays.clear);
                occluders.cast(rays, hits);
            });
        for (std::size_t i = 0; i < count_; ++i)
            seen_[i] = hits.nearest[i].fraction;
    }

    /// Smoke only thickens along a ray, so bisection finds where it blocks. `precision` is a share of a ray.
    void stop_in_smoke(const walls::OccluderList& smoke, double precision) noexcept {
        std::size_t rays[max_casts], count = 0;
        std::iota(rays, rays + count_, std::size_t{0});
        std::uint64_t clear[mask_words(max_casts)];
        test_shares(smoke, {rays, count_}, seen_, clear);
        double blocked_at[max_casts], middle[max_casts];
        for (std::size_t i = 0; i < count_; ++i)
            if (!MaskView(clear, count_)[i]) {
                rays[count++] = i;
                blocked_at[i] = std::exchange(seen_[i], 0);
            }
        for (double gap = 1; count != 0 && gap > precision;) {
            for (std::size_t k = 0; k < count; ++k)
                middle[rays[k]] = (seen_[rays[k]] + blocked_at[rays[k]]) / 2;
            test_shares(smoke, {rays, count}, middle, clear);
            for (std::size_t k = 0; k < count; ++k)
                (MaskView(clear, count)[k] ? seen_ : blocked_at)[rays[k]] = middle[rays[k]];
            gap /= 2;
        }
    }

    /// From the ends as they were rounded, so that a hit stays on its wall far from the origin.
    void write(std::span<Sample> samples) const noexcept {
        for (std::size_t i = 0; i < count_; ++i) {
            const auto along = [&](const double(&axis)[3]) {
                return offset(0, i) * axis[0] + offset(1, i) * axis[1] + offset(2, i) * axis[2];
            };
            samples[i].x = seen_[i] * along(section_.ahead);
            samples[i].y = seen_[i] * along(section_.aside);
        }
    }

private:
    using Points = float[3][max_casts];

    [[nodiscard]] double offset(int c, std::size_t ray) const noexcept {
        return double{end_[c][ray]} - double{section_.eye[c]};
    }

    [[nodiscard]] kernels::Call rays_to(const Points& ends, std::size_t count) const noexcept {
        kernels::Call call{};
        call.count = count;
        call.singles = 1;
        for (int c = 0; c < 3; ++c) {
            call.inputs[0][c] = &section_.eye[c];
            call.inputs[1][c] = ends[c];
        }
        return call;
    }

    /// Sets bit k if the first `shares[rays[k]]` of that ray is clear.
    void test_shares(const walls::OccluderList& smoke, std::span<const std::size_t> rays,
                     const double* shares, std::uint64_t* clear) const noexcept {
        Points ends;
        for (int c = 0; c < 3; ++c)
            for (std::size_t k = 0; k < rays.size(); ++k)
                ends[c][k] = static_cast<float>(section_.eye[c] + shares[rays[k]] * offset(c, rays[k]));
        kernels::Call call = rays_to(ends, rays.size());
        call.mask = clear;
        walls::use_ray_block<max_casts>(
            call, 0, smoke.dimension(), /*as_fan=*/true,
            [&](const walls::NamedFans& fan, std::size_t /*first*/) { smoke.block(fan); });
    }

    const Section& section_;
    std::size_t count_;
    Points end_;
    double seen_[max_casts];
};

} // namespace

void find_ends(const Section& section, const walls::OccluderList& occluders, double precision,
               std::span<Sample> samples) noexcept {
    for (std::size_t first = 0; first < samples.size(); first += max_casts) {
        const std::span<Sample> some = samples.subspan(first, std::min(samples.size() - first, max_casts));
        RayBatch batch(section, some);
        batch.stop_at_walls(occluders);
        if (occluders.has_smoke())
            batch.stop_in_smoke(occluders.only_smoke(), precision / section.range);
        batch.write(some);
    }
}

} // namespace sightlane::outline
