// The nodes that memories are kept in. They are handed out a page at a time, so that a log grows without
// copying them.
#pragma once

#include "src/core/list.hpp"

#include <sightlane/vectors.hpp>

#include <bit>

namespace sightlane::tracking {

/// A memory's number in its log.
using Link = std::uint32_t;
inline constexpr Link no_link = 0;

struct MemoryNode {
    std::uint64_t target;
    double empty_at;
    Vec3 position;
    std::uint32_t owner;
    Link same_owner, same_bucket;
};

struct NodePage {
    static constexpr std::uint32_t size = 64;

    MemoryNode nodes[size];
    Link same_target[size]; ///< Apart, since it is seldom read and would pad a node.
};
static_assert(sizeof(NodePage) == std::size_t{44} * NodePage::size, "the manual counts on it");

class NodePool {
public:
    explicit NodePool(const Allocator& allocator) noexcept : allocator_(allocator) {}
    NodePool(const NodePool&) = delete;
    NodePool& operator=(const NodePool&) = delete;
    ~NodePool() {
        for (NodePage* slab : slabs_)
            deallocate(allocator_, slab, slab_pages * sizeof(NodePage));
    }

    /// Makes sure that this many pages are free.
    [[nodiscard]] bool reserve(std::size_t pages) noexcept {
        while (free_.size() < pages) {
            // The list must be able to take every page back.
            if (!slabs_.reserve_more(1) || !free_.reserve(std::bit_ceil((slabs_.size() + 1) * slab_pages)))
                return false;
            auto* const slab = static_cast<NodePage*>(allocate(allocator_, slab_pages * sizeof(NodePage)));
            if (slab == nullptr)
                return false;
            slabs_.push_back(slab);
            for (std::size_t page = slab_pages; page-- > 0;)
                free_.push_back(slab + page);
        }
        return true;
    }

    [[nodiscard]] NodePage* take() noexcept {
        free_.set_size(free_.size() - 1);
        return *free_.end();
    }
    void give_back(NodePage* page) noexcept { free_.push_back(page); }

private:
    static constexpr std::size_t slab_pages = 8;

    Allocator allocator_;
    List<NodePage*> slabs_{allocator_}, free_{allocator_};
};

} // namespace sightlane::tracking
