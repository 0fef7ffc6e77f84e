#include "arguments.hpp"

#include <array>
#include <utility>

namespace addon {
namespace {

constexpr auto first_packed = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;

/// What Godot offers for one type of packed array.
struct PackedCalls {
    GDExtensionPtrBuiltInMethod size, resize;
    GDExtensionInterfacePackedVector2ArrayOperatorIndexConst read;
    GDExtensionInterfacePackedVector2ArrayOperatorIndex write;
};

const PackedCalls& calls_of(GDExtensionVariantType type) {
    static const auto all = [] {
        constexpr const char* elements[] = {"byte",    "int32",  "int64",   "float32",
                                            "float64", "string", "vector2", "vector3"};
        std::array<PackedCalls, std::size(elements)> calls{};
        for (std::size_t i = 0; i < calls.size(); ++i) {
            const auto method = [&](const char* name, GDExtensionInt hash) {
                return GODOT(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)(
                    static_cast<GDExtensionVariantType>(first_packed + i), Name(name).get(), hash);
            };
            const std::string index = std::string("packed_") + elements[i] + "_array_operator_index";
            calls[i] = {
                method("size", 3173160232), method("resize", 848867239),
                reinterpret_cast<decltype(PackedCalls::read)>(engine::function((index + "_const").c_str())),
                reinterpret_cast<decltype(PackedCalls::write)>(engine::function(index.c_str()))};
        }
        return calls;
    }();
    return all[type - first_packed];
}

std::string name_of(GDExtensionVariantType type) {
    void* text = nullptr;
    GODOT(VariantGetTypeName, variant_get_type_name)(type, static_cast<void*>(&text));
    char letters[32];
    const auto size =
        GODOT(StringToUtf8Chars, string_to_utf8_chars)(static_cast<void*>(&text), letters, sizeof letters);
    GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)
    (GDEXTENSION_VARIANT_TYPE_STRING)(static_cast<void*>(&text));
    return {letters, std::min(static_cast<std::size_t>(size), sizeof letters)};
}

} // namespace

void check(sl::Status status) {
    if (status == sl::Status::ok)
        return;
    const sl::Failure why = sl::last_failure();
    throw Refusal(why.index == sl::no_index ? why.cause
                                            : why.cause + (" (at index " + std::to_string(why.index) + ")"));
}

GDExtensionVariantType Arguments::next_type() const {
    return left_.empty() ? GDEXTENSION_VARIANT_TYPE_NIL : GODOT(VariantGetType, variant_get_type)(left_[0]);
}

void* Arguments::take(const char* name, GDExtensionVariantType type) {
    const GDExtensionVariantType alternative = std::exchange(alternative_, GDEXTENSION_VARIANT_TYPE_NIL);
    if (next_type() != type)
        throw Refusal(std::string(name) + " is " + name_of(next_type()) + "; give " + name_of(type) +
                      (alternative != GDEXTENSION_VARIANT_TYPE_NIL ? " or " + name_of(alternative) : ""));
    void* const variant = const_cast<void*>(left_[0]);
    left_ = left_.subspan(1);
    return type == GDEXTENSION_VARIANT_TYPE_OBJECT
               ? variant
               : GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(type)(variant);
}

double Arguments::number(const char* name) {
    return next_type() == GDEXTENSION_VARIANT_TYPE_INT
               ? static_cast<double>(integer(name))
               : *static_cast<const double*>(take(name, GDEXTENSION_VARIANT_TYPE_FLOAT));
}

std::uint32_t Arguments::index(const char* name, std::size_t end) {
    const std::int64_t value = integer(name);
    if (static_cast<std::uint64_t>(value) >= end)
        throw Refusal(std::string(name) + " is " + std::to_string(value) +
                      "; give 0 or more, and less than " + std::to_string(end));
    return static_cast<std::uint32_t>(value);
}

ObjectId Arguments::object(const char* name) {
    if (!left_.empty() && next_type() == GDEXTENSION_VARIANT_TYPE_NIL) {
        left_ = left_.subspan(1);
        return 0;
    }
    return GODOT(VariantGetObjectInstanceId,
                 variant_get_object_instance_id)(take(name, GDEXTENSION_VARIANT_TYPE_OBJECT));
}

sl::FloatIn Arguments::reals(const char* name) {
    if (next_type() == packed_type<float>)
        return array<float>(name);
    alternative_ = packed_type<float>;
    return real(name);
}

sl::Uint32In Arguments::layers(const char* name) {
    if (next_type() == packed_type<std::uint32_t>)
        return array<std::uint32_t>(name);
    alternative_ = packed_type<std::uint32_t>;
    return bits(name);
}

Cones Arguments::cones() {
    const sl::FloatIn fov = reals("fov_degrees"), range = reals("sight_range"),
                      near_radius = reals("near_radius");
    const auto cone = [&](std::size_t i) {
        return sl::Cone::from_fov_degrees(fov[i], range[i]).with_near_radius(near_radius[i]);
    };
    if (fov.is_single() && range.is_single() && near_radius.is_single())
        return sl::ConeIn(cone(0));
    sl::ConeBuffer each(count_of(fov, range, near_radius));
    for (const sl::FloatIn* part : {&range, &near_radius})
        if (!part->is_single() && part->view().size() != each.size())
            throw Refusal("the arrays among fov_degrees, sight_range and near_radius differ in size; give "
                          "them one size");
    for (std::size_t i = 0; i < each.size(); ++i)
        check(each.set(i, cone(i)));
    return Cones(std::move(each));
}

void Arguments::write_mask(sl::MaskView mask, std::uint8_t set) {
    const std::span<std::uint8_t> bytes = result<std::uint8_t>(mask.size());
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = mask[i] ? set : 0;
}

std::pair<const void*, std::size_t> Arguments::elements(void* array, GDExtensionVariantType type) {
    std::int64_t size = 0;
    calls_of(type).size(array, nullptr, &size, 0);
    return {size != 0 ? calls_of(type).read(array, 0) : nullptr, static_cast<std::size_t>(size)};
}

void* Arguments::resize(void* array, GDExtensionVariantType type, std::size_t size) {
    const auto wanted = static_cast<std::int64_t>(size);
    const void* const argument = &wanted;
    std::int64_t error = 0;
    calls_of(type).resize(array, &argument, &error, 1);
    if (error != 0)
        throw Refusal("Godot has no memory for the result; ask about fewer at once");
    return size != 0 ? calls_of(type).write(array, 0) : nullptr;
}

} // namespace addon
