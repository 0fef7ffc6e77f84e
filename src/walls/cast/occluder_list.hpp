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

/// A list of either dimension, and which of its entries each observer sees through.
///
/// Its queries ask each entry in turn, so that one can pass over the rays that are already blocked. A ray
/// whose bit is set is finite, and no bit is set after the last ray.
class OccluderList {
public:
    OccluderList() = default;
    OccluderList(const Occluders2& list) noexcept : flat_(&list), size_(list.size()) {}
    OccluderList(const Occluders3& list) noexcept : solid_(&list), size_(list.size()) {}

    /// An array of them must outlast the list.
    void see_through(const Uint32In& bits) noexcept {
        ignored_by_all_ = bits.is_single() ? bits.value() : 0;
        ignored_by_each_ = bits.is_single() ? nullptr : bits.view().data();
    }

    /// The same list, with less in it.
    [[nodiscard]] OccluderList only_entry(std::size_t entry) const noexcept {
        OccluderList less = *this;
        less.ignored_by_all_ |= ~(1U << entry);
        return less;
    }
    [[nodiscard]] OccluderList only_solids() const noexcept {
        OccluderList less = *this;
        less.with_smoke_ = false;
        return less;
    }
    [[nodiscard]] OccluderList only_smoke() const noexcept {
        OccluderList less = *this;
        less.with_solids_ = false;
        return less;
    }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] int dimension() const noexcept { return flat_ != nullptr ? 2 : 3; }

    /// These two give `no_index` if there is none.
    [[nodiscard]] std::size_t first_without_test() const noexcept {
        return first([](const auto& entry, std::size_t /*i*/) { return entry.test == nullptr; });
    }
    [[nodiscard]] std::size_t first_callback() const noexcept {
        return first([]<int D>(const Occluder<D>& entry, std::size_t /*i*/) {
            return entry.test != test_built_in<D>;
        });
    }

    [[nodiscard]] bool has_callback() const noexcept { return first_callback() != no_index; }

    [[nodiscard]] bool has_smoke() const noexcept {
        return any_built_in([](const BuiltIn& kind, std::size_t /*i*/) { return kind.has_smoke(); });
    }

    [[nodiscard]] bool takes_hints() const noexcept {
        return any_built_in([](const BuiltIn& kind, std::size_t /*i*/) { return kind.takes_hints(); });
    }

    [[nodiscard]] bool has_z_up() const noexcept {
        return any_built_in(
            [](const BuiltIn& kind, std::size_t /*i*/) { return kind.up_axis() == UpAxis::z; });
    }

    /// Whether some built-in entry is sure that it hides the whole box from this observer.
    [[nodiscard]] bool hides(const EyeAndBox& view, std::uint32_t observer) const noexcept {
        const std::uint32_t ignored =
            ignored_by_all_ | (ignored_by_each_ != nullptr ? ignored_by_each_[observer] : 0);
        return any_built_in([&](const BuiltIn& kind, std::size_t i) {
            return (ignored >> i & 1) == 0 && kind.hides(view, dimension());
        });
    }

    /// Clears the bits of the rays that are blocked. `bodies` is null unless the rays belong to targets that
    /// may have a radius. `clarity`, unless it is null, gets each ray's.
    void block(const NamedFans& fans, const Bodies* bodies = nullptr,
               float* clarity = nullptr) const noexcept;

    /// These two are as in `BuiltIn`. A game's callback is not asked.
    void drop_buried(const NamedFans& fans, const Bodies& bodies) const noexcept;
    void cast(const NamedFans& rays, kernels::Hits& hits) const noexcept;

private:
    template <class Test>
    [[nodiscard]] std::size_t first(Test test) const noexcept {
        for (std::size_t i = 0; i < size_; ++i)
            if (flat_ != nullptr ? test((*flat_)[i], i) : test((*solid_)[i], i))
                return i;
        return no_index;
    }

    template <class Test>
    [[nodiscard]] bool any_built_in(Test test) const noexcept {
        return no_index != first([&](const auto& entry, std::size_t i) {
                   const BuiltIn* kind = built_in_of(entry);
                   return kind != nullptr && test(*kind, i);
               });
    }

    template <class Ask>
    void ask_each(const NamedFans& fans, Ask ask) const noexcept;

    const Occluders2* flat_ = nullptr;
    const Occluders3* solid_ = nullptr;
    std::size_t size_ = 0;
    const std::uint32_t* ignored_by_each_ = nullptr;
    std::uint32_t ignored_by_all_ = 0;
    bool with_solids_ = true, with_smoke_ = true;
};

} // namespace sightlane::walls
