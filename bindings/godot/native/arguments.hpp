// The arguments of a call from a script, read in order. Results go into packed arrays that the script passes
// last, which Godot shares by reference.
#pragma once

#include "engine.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace addon {

/// Throws the library's cause.
void check(sl::Status status);

/// A packed array's type, by its element's.
template <class T>
constexpr GDExtensionVariantType packed_type =
    std::is_same_v<T, std::uint8_t>    ? GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY
    : std::is_same_v<T, std::uint32_t> ? GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY
    : std::is_same_v<T, std::uint64_t> ? GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY
    : std::is_same_v<T, float>         ? GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY
    : std::is_same_v<T, double>        ? GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY
    : std::is_same_v<T, sl::Vec2>      ? GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY
                                       : GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;

/// An input that is one value or many, with the arrays that it points at.
template <class In, class Buffer>
struct Owning : In {
    Owning(const In& one) : In(one) {}
    explicit Owning(Buffer many) : buffer(std::move(many)) { static_cast<In&>(*this) = buffer; }
    Owning(const Owning&) = delete;
    Owning& operator=(const Owning&) = delete;
    ~Owning() = default;

    [[nodiscard]] const In& in() const { return *this; }

    Buffer buffer;
};

template <int D>
using Vectors = Owning<sl::VecIn<D>, sl::VecBuffer<D>>;
using Cones = Owning<sl::ConeIn, sl::ConeBuffer>;

/// The length of the first array, or 1 if there is none.
std::size_t count_of(const auto&... inputs) {
    std::size_t count = 1;
    static_cast<void>(((!inputs.is_single() && (count = inputs.view().size(), true)) || ...));
    return count;
}

class Arguments {
public:
    explicit Arguments(std::span<const GDExtensionConstVariantPtr> variants) : left_(variants) {}

    /// Each throws if the argument has another type. The name is the script's.
    double number(const char* name);
    float real(const char* name) { return static_cast<float>(number(name)); }
    std::uint64_t id(const char* name) { return static_cast<std::uint64_t>(integer(name)); }
    std::uint32_t bits(const char* name) { return static_cast<std::uint32_t>(integer(name)); }
    std::uint32_t index(const char* name, std::size_t end = sl::no_index);
    bool flag(const char* name) {
        return *static_cast<const bool*>(take(name, GDEXTENSION_VARIANT_TYPE_BOOL));
    }
    ObjectId object(const char* name);

    template <int D>
    sl::Vec<D> vector(const char* name) {
        return *static_cast<const sl::Vec<D>*>(
            take(name, D == 2 ? GDEXTENSION_VARIANT_TYPE_VECTOR2 : GDEXTENSION_VARIANT_TYPE_VECTOR3));
    }

    template <class T>
    std::span<const T> array(const char* name) {
        const auto [first, size] = elements(take(name, packed_type<T>), packed_type<T>);
        return {static_cast<const T*>(first), size};
    }

    /// These take one value, or a packed array.
    sl::FloatIn reals(const char* name);
    sl::Uint32In layers(const char* name);
    Cones cones(); ///< From three arguments: the field of view in degrees, the range and the near radius.

    template <int D>
    Vectors<D> vectors(const char* name) {
        if (next_type() != packed_type<sl::Vec<D>>) {
            alternative_ = packed_type<sl::Vec<D>>;
            return sl::VecIn<D>(vector<D>(name));
        }
        return Vectors<D>(split<D>(array<sl::Vec<D>>(name)));
    }

    template <int D>
    static sl::VecBuffer<D> split(std::span<const sl::Vec<D>> points) {
        sl::VecBuffer<D> buffer(points.size());
        check(sl::load_strided(sl::strided(points), buffer));
        return buffer;
    }

    /// Resizes the next argument, for the caller to fill.
    template <class T>
    std::span<T> result(std::size_t size) {
        return {static_cast<T*>(resize(take("result", packed_type<T>), packed_type<T>, size)), size};
    }

    template <std::ranges::contiguous_range Values>
    void write(const Values& values) {
        std::ranges::copy(values, result<std::ranges::range_value_t<Values>>(std::size(values)).begin());
    }
    template <int D>
    void write(const sl::VecBuffer<D>& values) {
        check(sl::store_strided(values, sl::strided(result<sl::Vec<D>>(values.size()))));
    }
    void write_mask(sl::MaskView mask, std::uint8_t set = 1); ///< As a byte for each bit.

private:
    [[nodiscard]] GDExtensionVariantType next_type() const;
    std::int64_t integer(const char* name) {
        return *static_cast<const std::int64_t*>(take(name, GDEXTENSION_VARIANT_TYPE_INT));
    }
    void* take(const char* name, GDExtensionVariantType type);
    static std::pair<const void*, std::size_t> elements(void* array, GDExtensionVariantType type);
    static void* resize(void* array, GDExtensionVariantType type, std::size_t size);

    std::span<const GDExtensionConstVariantPtr> left_;
    /// Another type that the next argument could have had, for the error.
    GDExtensionVariantType alternative_ = GDEXTENSION_VARIANT_TYPE_NIL;
};

} // namespace addon
