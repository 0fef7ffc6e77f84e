// The tiles that a wall hides, for each place that it can have in a window.
#pragma once

#include "kernels/fog/fog_table.hpp"
#include "src/core/memory.hpp"

namespace sightlane::fog {

class ShadowTable {
public:
    explicit ShadowTable(const Allocator& allocator) noexcept : words_(allocator) {}

    /// False if there is no memory.
    [[nodiscard]] bool draw_once() noexcept;

    /// As `FogScene::shadows` describes.
    [[nodiscard]] const std::uint32_t* data() const noexcept { return words_.data(); }

private:
    Storage<std::uint32_t> words_;
};

} // namespace sightlane::fog
