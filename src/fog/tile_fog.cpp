// An update of the fog: each task lights viewers onto a canvas of its own, and the canvases are joined by OR,
// so the result does not depend on who lit whom.
#include "src/batch/call.hpp"
#include "src/core/input.hpp"
#include "src/core/refuse.hpp"
#include "src/core/tasks.hpp"
#include "src/fog/covered_tiles.hpp"
#include "src/fog/patch_cache.hpp"
#include "src/fog/shadow_table.hpp"
#include "src/fog/wall_copy.hpp"
#include "src/walls/ground_grid.hpp"
#include "src/walls/tiles/tiles.hpp"

#include <algorithm>
#include <sightlane/fog.hpp>

namespace sightlane {
namespace fog {
namespace {

std::size_t tile_count(const GroundGrid& grid) noexcept { return std::size_t{grid.width} * grid.height; }

/// A rough measure of the time that lighting the viewers takes: the sum of their ranges in tiles, each of
/// which stands for some ten nanoseconds. It counts those that `where` leaves out, and stops at `enough`.
std::size_t work_of(const GroundGrid& grid, const kernels::Call& viewers, std::size_t enough) noexcept {
    const auto longest = static_cast<float>(grid.width + grid.height);
    std::size_t work = 0;
    for (std::size_t i = 0; i < viewers.count && work < enough; ++i) {
        const float range = cone_range(viewers, i) / grid.cell_size;
        work += 1 + static_cast<std::size_t>(range > longest ? longest : range > 0 ? range : 0);
    }
    return work;
}

std::uint32_t words_in(const kernels::LitArea& area) noexcept { return area.strips * area.rows; }

std::size_t beam_words(const kernels::GroundFrame& frame) noexcept {
    return kernels::beam_fields * (kernels::beam_slack + frame.size[0] + frame.size[1]);
}

/// The scene is the first task's. The others' canvases and working memory follow its own.
void light_canvases(const kernels::FogScene& first_scene, const kernels::Call& viewers,
                    const Executor& executor, std::uint32_t tasks) noexcept {
    // Viewers differ in cost, and `where` may leave out long stretches, so a task takes several shares. Small
    // shares would leave lanes idle.
    const std::size_t even_share = viewers.count / tasks + 1;
    const std::size_t share =
        tasks == 1 ? even_share : std::max(even_share / 4 + 1, std::min<std::size_t>(even_share, 256));
    std::atomic<std::size_t> next{0};
    run_tasks(executor, tasks, [&](std::uint32_t task) {
        kernels::FogScene scene = first_scene;
        scene.canvas.first = task * words_in(scene.canvas);
        scene.scratch += task;
        scene.beams += task * beam_words(scene.map.frame);
        std::fill_n(scene.canvases + scene.canvas.first, words_in(scene.canvas), 0U);
        for (std::size_t first = next.fetch_add(share); first < viewers.count; first = next.fetch_add(share))
            active(kernels::fog_tables).light(scene, viewers, first, std::min(first + share, viewers.count));
    });
}

class Fog {
public:
    explicit Fog(const Allocator& allocator) noexcept
        : shadows_(allocator), cache_(allocator), canvases_(allocator), scratch_(allocator),
          beams_(allocator), visible_(allocator), walls_(allocator) {}

    [[nodiscard]] const GroundGrid& grid() const noexcept { return grid_; }
    [[nodiscard]] MaskView visible() const noexcept { return MaskView(visible_.data(), tile_count(grid_)); }
    [[nodiscard]] kernels::FogResult result() const noexcept { return {visible_.data(), walls_.data()}; }

    /// False, with the result as it was, if there is no memory. `level` is null before its first `set`.
    [[nodiscard]] bool update(const walls::TileLevel* level, const kernels::Call& viewers,
                              const Executor& executor) noexcept {
        const GroundGrid grid = level != nullptr ? level->grid() : GroundGrid{};
        if (tile_count(grid) != 0 && !light(*level, viewers, executor))
            return false;
        grid_ = grid;
        return true;
    }

private:
    [[nodiscard]] bool light(const walls::TileLevel& level, const kernels::Call& viewers,
                             const Executor& executor) noexcept {
        const GroundGrid& grid = level.grid();

        // The cache and each task take a pass over the grid, which the viewers must repay.
        const std::size_t pass = tile_count(grid) / 1024, grain = 2048 + 2 * pass;
        const std::size_t work = work_of(grid, viewers, grain * task_count(executor, ~std::size_t{0}, 1));
        const std::uint32_t tasks = task_count(executor, work, grain);

        const kernels::LitArea canvas{0, -kernels::canvas_left_columns, -kernels::canvas_top_rows,
                                      (grid.width + 31) / 32 + kernels::canvas_spare_strips,
                                      walls::staggered_stride(grid.height + kernels::canvas_spare_rows)};
        if (!shadows_.draw_once() || !canvases_.grow(std::size_t{tasks} * words_in(canvas)) ||
            !scratch_.grow(tasks) || !beams_.grow(tasks * beam_words(level.map().frame)))
            return false;
        const kernels::FogCache cache =
            work > pass ? cache_.prepare(level.map(), viewers) : kernels::FogCache{};

        light_canvases({.map = level.map(),
                        .shadows = shadows_.data(),
                        .cache = cache,
                        .canvases = canvases_.data(),
                        .canvas = canvas,
                        .scratch = scratch_.data(),
                        .beams = beams_.data()},
                       viewers, executor, tasks);

        // Growing the mask loses the last result, so it is the last thing that can fail.
        if (!walls_.make_room(grid) || !visible_.grow(mask_words(tile_count(grid))))
            return false;
        walls_.catch_up(level);
        join_canvases(level.map(), canvas, executor, tasks);
        return true;
    }

    void join_canvases(const kernels::TileMap& map, const kernels::LitArea& canvas, const Executor& executor,
                       std::uint32_t tasks) noexcept {
        const std::size_t width = map.frame.size[0];
        run_tasks(executor, tasks, [&](std::uint32_t task) {
            // Each range starts at a multiple of 64 rows, and so at a word of the mask.
            const auto [first, count] = split(map.frame.size[1], tasks, task);
            if (count == 0)
                return;
            std::fill_n(&visible_[first * width / 64], mask_words(count * width), std::uint64_t{0});
            active(kernels::fog_tables)
                .copy_canvases(map.frame.size[0], canvases_.data(), canvas, tasks,
                               static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first + count),
                               visible_.data());
        });
    }

    GroundGrid grid_;
    ShadowTable shadows_;
    PatchCache cache_;
    Storage<std::uint32_t> canvases_; ///< This and the next two have a part for each task.
    Storage<kernels::FogScratch> scratch_;
    Storage<std::uint32_t> beams_;
    Storage<std::uint64_t> visible_;
    WallCopy walls_;
};

/// `radius` is one argument or none.
template <Wording... radius_name, int D>
Status find_visible(const Fog* fog, MaskSpan mask, const VecIn<D>& position, const auto&... radius) noexcept {
    const auto look_up = [&](kernels::Call& call) {
        if (fog == nullptr || fog->visible().empty()) {
            std::fill_n(call.mask, mask_words(call.count), std::uint64_t{0});
            return;
        }
        if (D == 3 && fog->grid().up == UpAxis::y)
            call.inputs[0][1] = call.inputs[0][2];
        const kernels::GroundFrame frame = walls::frame_of(fog->grid());
        active(kernels::fog_tables).visible_at(frame, fog->result(), call);
        if ((!is_point(radius) || ...))
            apply_radii(frame, fog->result(), call);
    };
    CheckedCall<0> checked(nullptr, mask.size());
    checked.write(mask);
    return checked.run<"mask", "position", radius_name...>(look_up, position, radius...);
}

} // namespace
} // namespace fog

using fog::Fog;

Status TileFog::update(const TileOccluder& tiles, const Vec2In& eye, const Vec2In& forward,
                       const ConeIn& cone, const FogOptions& options) noexcept {
    kernels::Call viewers{};
    viewers.count = options.where ? options.where->size() : count_of(eye, forward, cone);
    viewers.where = options.where ? options.where->words() : nullptr;
    Status status = check_inputs<"eye", "forward", "cone">(viewers.count, eye, forward, cone);
    if (status == Status::ok && options.where && viewers.count != 0 && viewers.where == nullptr)
        return refuse(Status::invalid_argument,
                      "the fog's options.where has no words; give a bit for each viewer, or leave it out");
    if (status == Status::ok)
        status = detail::open<Fog>(owner_);
    if (status != Status::ok)
        return status;
    bind(viewers, 0, components_of(eye), 0);
    bind(viewers, 1, components_of(forward), 0);
    bind(viewers, 2, components_of(cone), 0);
    if (!detail::state_of<Fog>(owner_)->update(TileAccess::level(tiles), viewers, options.executor))
        return refuse(
            Status::out_of_memory,
            "the fog's allocator has no memory for this grid; allow it more, or use fewer tiles or tasks");
    return Status::ok;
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
    return fog::find_visible(detail::state_of<Fog>(owner_), mask, position);
}

Status TileFog::visible_at(const Vec3In& position, MaskSpan mask) const noexcept {
    return fog::find_visible(detail::state_of<Fog>(owner_), mask, position);
}

Status TileFog::visible_at(const Vec2In& position, const FloatIn& radius, MaskSpan mask) const noexcept {
    return fog::find_visible<"radius">(detail::state_of<Fog>(owner_), mask, position, radius);
}

Status TileFog::visible_at(const Vec3In& position, const FloatIn& radius, MaskSpan mask) const noexcept {
    return fog::find_visible<"radius">(detail::state_of<Fog>(owner_), mask, position, radius);
}

} // namespace sightlane
