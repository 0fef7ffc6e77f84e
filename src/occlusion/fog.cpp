#include "kernels/occlusion/fog_table.hpp"
#include "src/batch/call.hpp"
#include "src/core/input.hpp"
#include "src/occlusion/ground_grid.hpp"
#include "src/occlusion/tiles.hpp"

#include <algorithm>
#include <sightlane/fog.hpp>

namespace sightlane {
namespace occlusion {
namespace {

using kernels::fog_window;

/// The first and last tile of row `y >= b` that wall (a, b) hides; fog_table.hpp has the rule.
std::pair<int, int> hidden_by(int a, int b, int y) noexcept {
    const int first = y == b ? a + 1 : std::max(a, ((2 * a - 1) * y + 2 * b) / (2 * b + 1));
    const int last = b == 0 ? fog_window : (2 * a + 1) * y / (2 * b - 1);
    return {first, std::min(last, fog_window - 1)};
}

/// Fills one wall's windows in a table that starts clear.
void draw_shadow(std::uint32_t* shadows, int a, int b) noexcept {
    for (int y = b; y < fog_window; ++y) {
        const auto [first, last] = hidden_by(a, b, y);
        for (int quadrant = 0; quadrant < kernels::quadrant_count && first <= last; ++quadrant) {
            const auto bit = [&](int x) { return (quadrant & 1) != 0 ? fog_window - 1 - x : x; };
            const auto row = [&](int from_viewer) {
                return (quadrant & 2) != 0 ? fog_window - 1 - from_viewer : from_viewer;
            };
            shadows[quadrant * kernels::shadow_quadrant_words + row(b) * kernels::shadow_row_words +
                    bit(a) * fog_window + row(y)] = ((2U << (last - first)) - 1)
                                                    << std::min(bit(first), bit(last));
        }
    }
}

class Fog {
public:
    explicit Fog(const Allocator& allocator) noexcept
        : shadows_(allocator), canvas_(allocator), beams_(allocator), visible_(allocator) {}

    [[nodiscard]] const GroundGrid& grid() const noexcept { return grid_; }
    [[nodiscard]] MaskView visible() const noexcept { return MaskView(visible_.data(), tile_count(grid_)); }

    /// False, with the result as it was, if there is no memory. `level` is null before its first `set`.
    [[nodiscard]] bool update(const TileLevel* level, const kernels::Call& viewers) noexcept {
        const GroundGrid grid = level != nullptr ? level->grid() : GroundGrid{};
        if (tile_count(grid) != 0 && !light(*level, viewers))
            return false;
        grid_ = grid;
        return true;
    }

private:
    static std::size_t tile_count(const GroundGrid& grid) noexcept {
        return std::size_t{grid.width} * grid.height;
    }

    [[nodiscard]] bool draw_shadows_once() noexcept {
        constexpr std::size_t words =
            kernels::quadrant_count * kernels::shadow_quadrant_words + kernels::max_lanes;
        if (shadows_.capacity() != 0)
            return true;
        if (!shadows_.grow(words))
            return false;
        std::fill_n(shadows_.data(), words, 0U);
        for (int b = 0; b < fog_window; ++b)
            for (int a = 0; a < fog_window; ++a)
                draw_shadow(shadows_.data(), a, b);
        return true;
    }

    [[nodiscard]] bool light(const TileLevel& level, const kernels::Call& viewers) noexcept {
        const GroundGrid& grid = level.grid();
        const std::uint32_t stride = spread_stride(grid.height + kernels::canvas_spare_rows);
        const std::size_t canvas_words =
            std::size_t{(grid.width + 31) / 32 + kernels::canvas_spare_strips} * stride;
        const std::size_t most_beams = std::size_t{grid.width} + grid.height;
        if (!draw_shadows_once() || !canvas_.grow(canvas_words) || !beams_.grow(2 * most_beams))
            return false;
        const kernels::FogScene scene{level.map(),
                                      {canvas_.data(), stride},
                                      shadows_.data(),
                                      {beams_.data(), beams_.data() + most_beams}};
        const kernels::FogKernels& table = active(kernels::fog_tables);
        std::fill_n(canvas_.data(), canvas_words, 0U);
        table.light(scene, viewers);

        // Growing loses the last result, so it is the last thing that can fail.
        const std::size_t words = mask_words(tile_count(grid));
        if (!visible_.grow(words))
            return false;
        std::fill_n(visible_.data(), words, std::uint64_t{0});
        table.copy_canvas(scene.map.frame, scene.canvas, visible_.data());
        return true;
    }

    GroundGrid grid_;
    Storage<std::uint32_t> shadows_;
    Storage<std::uint32_t> canvas_;
    Storage<kernels::FogBeam> beams_;
    Storage<std::uint64_t> visible_;
};

} // namespace
} // namespace occlusion

using occlusion::Fog;

Status TileFog::update(const TileOccluder& tiles, const Vec2In& eye, const Vec2In& forward,
                       const ConeIn& cone, const FogOptions& options) noexcept {
    kernels::Call viewers{};
    viewers.count = options.where ? options.where->size() : count_of(eye, forward, cone);
    viewers.where = options.where ? options.where->words() : nullptr;
    Status status = check_inputs(viewers.count, eye, forward, cone);
    if (status == Status::ok && options.where && viewers.count != 0 && viewers.where == nullptr)
        status = Status::invalid_argument;
    if (status == Status::ok)
        status = detail::open<Fog>(owner_);
    if (status != Status::ok)
        return status;
    bind(viewers, 0, components_of(eye), 0);
    bind(viewers, 1, components_of(forward), 0);
    bind(viewers, 2, components_of(cone), 0);
    return detail::state_of<Fog>(owner_)->update(TileAccess::level(tiles), viewers) ? Status::ok
                                                                                    : Status::out_of_memory;
}

MaskView TileFog::visible() const noexcept {
    const Fog* fog = detail::state_of<Fog>(owner_);
    return fog != nullptr ? fog->visible() : MaskView();
}

GroundGrid TileFog::grid() const noexcept {
    const Fog* fog = detail::state_of<Fog>(owner_);
    return fog != nullptr ? fog->grid() : GroundGrid{};
}

Status TileFog::visible_at(const Vec2In& position, MaskSpan mask) const noexcept {
    const auto look_up = [this](const kernels::Call& call) {
        if (visible().empty())
            std::fill_n(call.mask, mask_words(call.count), std::uint64_t{0});
        else
            active(kernels::fog_tables).visible_at(occlusion::frame_of(grid()), visible().words(), call);
    };
    CheckedCall<0> checked(nullptr, mask.size());
    checked.write(mask);
    return checked.run(look_up, position);
}

} // namespace sightlane
