// The targets in a tree of boxes, for the observers to whom the grid would give far too many candidates. It
// follows any density, and each node knows its layers, so what an observer does not want is passed over
// whole.
#pragma once

#include "src/search/index.hpp"

namespace sightlane::search {

class TargetTree {
public:
    explicit TargetTree(const Allocator& allocator) noexcept : columns_(allocator), nodes_(allocator) {}

    /// Over the index's seeable targets, of which there is at least one. False if memory ran out.
    [[nodiscard]] bool build(const Request& request, const Index& index) noexcept;

    [[nodiscard]] const kernels::SortedTargets& targets() const noexcept { return targets_; }
    [[nodiscard]] const kernels::TargetNode* nodes() const noexcept {
        return nodes_.data();
    } ///< The root first.
    [[nodiscard]] std::uint32_t depth() const noexcept { return depth_; }

private:
    Storage<std::byte> columns_;
    Storage<kernels::TargetNode> nodes_;
    kernels::SortedTargets targets_{};
    std::uint32_t depth_ = 0;
};

} // namespace sightlane::search
