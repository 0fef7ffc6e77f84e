// Passes fans through a list of occluders.
#pragma once

#include "kernels/walls/cast/fan_table.hpp"
#include "src/walls/cast/built_in.hpp"

namespace sightlane::walls {

/// With the indices that a game's callback is told.
struct NamedFans : kernels::Fans {
    const std::uint32_t* observer; ///< By fan.
    const std::uint32_t* target;   ///< By ray.
};

/// 0, 1, 2 and so on, for each ray.
const std::uint32_t* ray_places() noexcept;

/// The `ends` of lone rays: 1, 2, 3 and so on.
const std::uint32_t* lone_ends() noexcept;

/// Sets the first `count` bits, and clears the rest of their last word.
inline void set_first(std::uint64_t* bits, std::size_t count) noexcept {
    for (std::size_t i = 0; i < count; i += 64)
        bits[i / 64] = count - i >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << (count - i)) - 1;
}

/// Clears the bits of the rays that are blocked. A ray whose bit is set is finite, and no bit is set after
/// the last ray. `bodies` is null unless the rays belong to targets that may have a radius.
template <int D>
void block(const Occluder<D>& occluder, const NamedFans& fans, const Bodies* bodies) noexcept;

/// A list of either dimension.
class OccluderList {
public:
    OccluderList() = default;
    OccluderList(const Occluders2& list) noexcept : flat_(&list), size_(list.size()) {}
    OccluderList(const Occluders3& list) noexcept : solid_(&list), size_(list.size()) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] int dimension() const noexcept { return flat_ != nullptr ? 2 : 3; }

    /// `no_index` if every entry has a test.
    [[nodiscard]] std::size_t first_without_test() const noexcept {
        for (std::size_t i = 0; i < size_; ++i)
            if (flat_ != nullptr ? (*flat_)[i].test == nullptr : (*solid_)[i].test == nullptr)
                return i;
        return no_index;
    }

    [[nodiscard]] bool has_callback() const noexcept {
        return any([]<int D>(const Occluder<D>& entry) { return entry.test != test_built_in<D>; });
    }

    [[nodiscard]] bool takes_hints() const noexcept {
        return any_built_in([](const BuiltIn& kind) { return kind.takes_hints(); });
    }

    [[nodiscard]] bool has_z_up() const noexcept {
        return any_built_in([](const BuiltIn& kind) { return kind.up_axis() == UpAxis::z; });
    }

    /// Whether some built-in entry is sure that it hides the whole box.
    [[nodiscard]] bool hides(const EyeAndBox& view) const noexcept {
        return any_built_in([&](const BuiltIn& kind) { return kind.hides(view, dimension()); });
    }

    /// Each entry in turn, so that it can pass over the rays that are already blocked.
    void block(const NamedFans& fans, const Bodies* bodies = nullptr) const noexcept {
        for (std::size_t i = 0; i < size_; ++i)
            flat_ != nullptr ? walls::block((*flat_)[i], fans, bodies)
                             : walls::block((*solid_)[i], fans, bodies);
    }

    /// As in `BuiltIn`. A game's callback is not asked.
    void drop_buried(const kernels::Fans& fans, const Bodies& bodies) const noexcept {
        for (std::size_t i = 0; i < size_; ++i)
            if (const BuiltIn* kind = flat_ != nullptr ? built_in_of((*flat_)[i]) : built_in_of((*solid_)[i]))
                kind->drop_buried(fans, bodies, dimension());
    }

private:
    template <class Test>
    [[nodiscard]] bool any(Test test) const noexcept {
        for (std::size_t i = 0; i < size_; ++i)
            if (flat_ != nullptr ? test((*flat_)[i]) : test((*solid_)[i]))
                return true;
        return false;
    }

    template <class Test>
    [[nodiscard]] bool any_built_in(Test test) const noexcept {
        return any([&](const auto& entry) {
            const BuiltIn* kind = built_in_of(entry);
            return kind != nullptr && test(*kind);
        });
    }

    const Occluders2* flat_ = nullptr;
    const Occluders3* solid_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace sightlane::walls
