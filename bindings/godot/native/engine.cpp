#include "engine.hpp"

#include <cmath>
#include <utility>

namespace addon {

Name::Name(const char* text) {
    GODOT(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)(get(), text, 1);
}

namespace engine {
namespace {

GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// A method of one of Godot's classes that takes no argument. The hash is of its signature, as
/// `godot --dump-extension-api` lists it.
template <class Result>
class Getter {
public:
    Getter(const char* class_name, const char* method, GDExtensionInt hash)
        : bind_(GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(Name(class_name).get(),
                                                                     Name(method).get(), hash)) {}

    Result operator()(GDExtensionObjectPtr object) const {
        Result result{};
        GODOT(ObjectMethodBindPtrcall, object_method_bind_ptrcall)(bind_, object, nullptr, &result);
        return result;
    }

private:
    GDExtensionMethodBindPtr bind_;
};

GDExtensionObjectPtr object_of(ObjectId id) {
    return GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(id);
}

class Variant {
public:
    Variant() = default;
    Variant(GDExtensionVariantType type, void* value) {
        GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(words_, value);
    }
    Variant(const Variant&) = delete;
    Variant& operator=(const Variant&) = delete;
    ~Variant() { GODOT(VariantDestroy, variant_destroy)(words_); }

private:
    std::uint64_t words_[3] = {}; ///< All zeros is null.
};

} // namespace

void open(GDExtensionInterfaceGetProcAddress get_proc_address) { find_function = get_proc_address; }
GDExtensionInterfaceFunctionPtr function(const char* name) { return find_function(name); }

void print_error(const std::string& message, const char* call) {
    GODOT(PrintError, print_error)(("Sightlane: " + message).c_str(), call, "sightlane", 0, 0);
}

void emit_signal(ObjectId from, Name& signal, ObjectId about) {
    static const GDExtensionMethodBindPtr emit = GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(
        Name("Object").get(), Name("emit_signal").get(), 4047867050);
    GDExtensionObjectPtr sender = object_of(from), subject = object_of(about);
    if (sender == nullptr)
        return;
    const Variant name(GDEXTENSION_VARIANT_TYPE_STRING_NAME, signal.get());
    const Variant argument(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&subject));
    const void* const arguments[] = {&name, &argument};
    Variant result;
    GDExtensionCallError error{};
    GODOT(ObjectMethodBindCall, object_method_bind_call)(emit, sender, arguments, 2, &result, &error);
}

template <int D>
Transform<D> global_transform(ObjectId node) {
    static const Getter<Transform<D>> get(D == 2 ? "CanvasItem" : "Node3D", "get_global_transform",
                                          D == 2 ? 3814499831 : 3229777777);
    GDExtensionObjectPtr object = object_of(node);
    if (object == nullptr)
        return {{}, {NAN}};
    Transform<D> transform = get(object);
    // A Basis is stored by rows, and its axes are its columns.
    for (int i = 0; D == 3 && i < D; ++i)
        for (int j = 0; j < i; ++j)
            std::swap(transform.axes[i][j], transform.axes[j][i]);
    return transform;
}

template <int D>
bool collides(ObjectId shape, Switch kind, ObjectId body, std::uint32_t mask) {
    static const Getter<std::int64_t> layers(D == 2 ? "CollisionObject2D" : "CollisionObject3D",
                                             "get_collision_layer", 3905245786);
    static const Getter<bool> disabled[] = {
        {D == 2 ? "CollisionShape2D" : "CollisionShape3D", "is_disabled", 36873697},
        {D == 2 ? "CollisionPolygon2D" : "CollisionPolygon3D", "is_disabled", 36873697}};
    if (kind == Switch::none)
        return true;
    GDExtensionObjectPtr shape_node = object_of(shape), body_node = object_of(body);
    return shape_node != nullptr && body_node != nullptr && (layers(body_node) & mask) != 0 &&
           !disabled[kind == Switch::polygon ? 1 : 0](shape_node);
}

template Transform<2> global_transform(ObjectId);
template Transform<3> global_transform(ObjectId);
template bool collides<2>(ObjectId, Switch, ObjectId, std::uint32_t);
template bool collides<3>(ObjectId, Switch, ObjectId, std::uint32_t);

} // namespace engine
} // namespace addon
