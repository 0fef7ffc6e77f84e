#include "src/fog/patch_cache.hpp"

#include "kernels/fog/patch_shape.hpp"

#include <algorithm>

namespace sightlane::fog {
namespace {

// fog.hpp states both.
constexpr std::size_t max_cached_viewers = std::size_t{1} << 17;
constexpr std::size_t max_patch_words = (std::size_t{64} << 20) / sizeof(std::uint32_t);

/// 0 for a viewer that gets no patch.
std::uint32_t room_for(const kernels::GroundFrame& frame, float range) noexcept {
    if (!(range >= 0))
        return 0;
    const int radius = kernels::patch_radius(frame, range);
    return radius <= kernels::max_patch_radius ? kernels::patch_words(kernels::patch_around(0, 0, radius))
                                               : 0;
}

} // namespace

kernels::FogCache PatchCache::prepare(const kernels::TileMap& map, const kernels::Call& viewers) noexcept {
    ++now_;
    if (map.frame.cell_size != cell_size_) // The same cones then cover other tiles.
        forget_viewers();
    cell_size_ = map.frame.cell_size;
    const std::size_t count = std::min(viewers.count, max_cached_viewers);
    if (!note_changed_walls(map) || !make_rooms(map.frame, viewers, count)) {
        forget_viewers();
        return {};
    }
    return {count, viewers_.data(),   rooms_.data(),           patches_.data(),
            now_,  walls_changed_at_, block_changed_at_.data()};
}

/// Compares the walls with a copy. That needs nothing of the occluder, which many fogs may be reading, and is
/// right whichever occluder it is and however it was changed.
bool PatchCache::note_changed_walls(const kernels::TileMap& map) noexcept {
    constexpr std::size_t block = kernels::wall_block;
    const std::size_t width = map.frame.size[0], height = map.frame.size[1];
    const std::size_t strips = (width + block - 1) / block, blocks = strips * ((height + block - 1) / block);
    if (width != width_ || height != height_) {
        forget_viewers();
        width_ = height_ = 0;
        if (!walls_.grow(strips * height) || !block_changed_at_.grow(blocks))
            return false;
        std::fill_n(walls_.data(), strips * height, 0U);
        std::fill_n(block_changed_at_.data(), blocks, std::uint64_t{0});
        width_ = map.frame.size[0], height_ = map.frame.size[1];
    }
    for (std::size_t strip = 0; strip < strips; ++strip) {
        // The map's strips overlap by half, so every other one covers it.
        static_assert(block == std::size_t{2} * kernels::strip_columns);
        const std::uint32_t* const walls = map.words + map.layers[0].first + 2 * strip * map.layers[0].stride;
        std::uint32_t* const kept = &walls_[strip * height];
        for (std::size_t row = 0; !std::equal(walls + row, walls + height, kept + row);) {
            std::size_t end = std::min(row + block, height);
            for (; std::equal(walls + row, walls + end, kept + row); end = std::min(end + block, height))
                row = end;
            std::copy(walls + row, walls + end, kept + row);
            block_changed_at_[row / block * strips + strip] = walls_changed_at_ = now_;
            row = end;
        }
    }
    return true;
}

/// A bump allocator: a viewer keeps its room until its range outgrows it, and then takes a new one at the
/// end. A patch in a room that was left stays right, since nobody gets those words until all start again.
/// They do when over half of what was handed out is idle.
bool PatchCache::make_rooms(const kernels::GroundFrame& frame, const kernels::Call& viewers,
                            std::size_t count) noexcept {
    if (used_words_ / 2 > needed_words_)
        forget_viewers();
    if (!viewers_.reserve(count, known_) || !rooms_.reserve(count, known_))
        return false;
    for (; known_ < count; ++known_) {
        // A newcomer counts as restless, so a fog that is updated once pays for no patch.
        viewers_[known_] = {
            {.column = -1, .row = -1, .forward = {}, .k = 0, .range = 0, .near_radius = 0, .area = {}},
            kernels::restless_changes,
            0};
        rooms_[known_] = {};
    }
    const std::size_t kept_words = used_words_;
    std::size_t needed_words = 0;
    float range = -1;
    std::uint32_t size = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (cone_range(viewers, i) != range)
            size = room_for(frame, range = cone_range(viewers, i));
        needed_words += size;
        if (size <= rooms_[i].size && size != 0)
            continue;
        const bool fits = size != 0 && used_words_ + size <= max_patch_words;
        rooms_[i] = {static_cast<std::uint32_t>(used_words_), fits ? size : 0};
        used_words_ += rooms_[i].size;
    }
    needed_words_ = needed_words;
    return used_words_ <= patches_.capacity() ||
           patches_.grow(std::min(used_words_ + used_words_ / 8, max_patch_words), kept_words);
}

} // namespace sightlane::fog
