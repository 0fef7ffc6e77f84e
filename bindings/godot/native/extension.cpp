// Registers the add-on's one native class, which the scripts wrap. Each method takes the dimension first, and
// returns whether it succeeded.
#include "agents.hpp"
#include "crowds.hpp"

#include <export.h>

#include <tuple>

namespace addon {
namespace {

/// None of these allocates until it is used.
using Core = std::tuple<Walls<2>, Walls<3>, Agents<2>, Agents<3>, Crowds<2>, Crowds<3>>;

constexpr const char* class_name = "SightlaneCore";
GDExtensionClassLibraryPtr library = nullptr;

struct Method {
    const char* name;
    void (*run[2])(Core& core, Arguments& in);
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define IN_DIMENSION(Part, name, D) [](Core& core, Arguments& in) { std::get<Part<D>>(core).name(in); }
#define METHOD(Part, name)                                                                                   \
    Method {                                                                                                 \
        "_" #name, { IN_DIMENSION(Part, name, 2), IN_DIMENSION(Part, name, 3) }                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

constinit Method methods[] = {
    METHOD(Walls, set_tiles),     METHOD(Walls, set_tile),      METHOD(Walls, set_terrain),
    METHOD(Walls, set_fixed),     METHOD(Walls, add_part),      METHOD(Walls, remove_source),
    METHOD(Walls, move_parts),    METHOD(Walls, line_of_sight), METHOD(Walls, clarity),
    METHOD(Walls, cast_rays),     METHOD(Walls, outline),       METHOD(Agents, resize),
    METHOD(Agents, set_observer), METHOD(Agents, set_target),   METHOD(Agents, track),
    METHOD(Agents, announce),     METHOD(Agents, name),         METHOD(Agents, stimulate),
    METHOD(Agents, forget),       METHOD(Agents, contact),      METHOD(Agents, contacts),
    METHOD(Agents, explain),      METHOD(Agents, save),         METHOD(Agents, load),
    METHOD(Crowds, dot),          METHOD(Crowds, normalize),    METHOD(Crowds, in_cone),
    METHOD(Crowds, move_towards), METHOD(Crowds, perceive),     METHOD(Crowds, light_fog),
    METHOD(Crowds, visible_at)};

void call(void* method_data, GDExtensionClassInstancePtr core, const GDExtensionConstVariantPtr* variants,
          GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* /*error*/) {
    const Method& method = *static_cast<const Method*>(method_data);
    bool succeeded = false;
    try {
        Arguments in({variants, static_cast<std::size_t>(count)});
        method.run[in.index("dimension", 4) == 3 ? 1 : 0](*static_cast<Core*>(core), in);
        succeeded = true;
    } catch (const std::exception& failure) {
        engine::print_error(failure.what(), method.name + 1);
    }
    GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)
    (GDEXTENSION_VARIANT_TYPE_BOOL)(result, &succeeded);
}

GDExtensionObjectPtr create(void* /*class_data*/, GDExtensionBool /*notify*/) {
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    GDExtensionObjectPtr object =
        GODOT(ClassdbConstructObject2, classdb_construct_object2)(Name("RefCounted").get());
    auto* const core = new Core;
    GODOT(ObjectSetInstance, object_set_instance)(object, Name(class_name).get(), core);
    GODOT(ObjectSetInstanceBinding, object_set_instance_binding)(object, library, core, &no_callbacks);
    return object;
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.create_instance_func = create;
    info.free_instance_func = [](void* /*class_data*/, GDExtensionClassInstancePtr core) {
        delete static_cast<Core*>(core);
    };
    Name core(class_name), none("");
    GODOT(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)
    (library, core.get(), Name("RefCounted").get(), &info);

    void* no_hint = nullptr; // An empty String.
    GDExtensionPropertyInfo returns{GDEXTENSION_VARIANT_TYPE_BOOL, none.get(), none.get(), 0,
                                    static_cast<void*>(&no_hint),  0};
    for (Method& method : methods) {
        Name name(method.name);
        GDExtensionClassMethodInfo about{};
        about.name = name.get();
        about.method_userdata = &method;
        about.call_func = call;
        about.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
        about.has_return_value = 1;
        about.return_value_info = &returns;
        GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)
        (library, core.get(), &about);
    }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)
    (library, Name(class_name).get());
}

} // namespace

template <int D>
const Walls<D>& walls_from(Arguments& in) {
    static const Walls<D> none;
    const ObjectId id = in.object("walls");
    if (id == 0)
        return none;
    GDExtensionObjectPtr object = GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(id);
    void* const core = object != nullptr ? GODOT(ObjectGetInstanceBinding,
                                                 object_get_instance_binding)(object, library, nullptr)
                                         : nullptr;
    if (core == nullptr)
        throw Refusal("walls is not the core of a SightWalls; give one, or null");
    return std::get<Walls<D>>(*static_cast<const Core*>(core));
}

template const Walls<2>& walls_from(Arguments&);
template const Walls<3>& walls_from(Arguments&);

} // namespace addon

extern "C" SIGHTLANE_GODOT_EXPORT GDExtensionBool
sightlane_init(GDExtensionInterfaceGetProcAddress get_proc_address, GDExtensionClassLibraryPtr library,
               GDExtensionInitialization* initialization) {
    addon::engine::open(get_proc_address);
    addon::library = library;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, addon::initialize, addon::deinitialize};
    return 1;
}
