// The few calls into Godot that the add-on makes, over the interface header that Godot writes.
#pragma once

#include <gdextension_interface.h>

#include <sightlane/vectors.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace addon {

namespace sl = sightlane;

/// It ends a call from a script, and becomes an error in Godot.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using ObjectId = std::uint64_t;

/// A node's axes and origin in the world.
template <int D>
struct Transform {
    float axes[std::size_t{D}][std::size_t{D}];
    sl::Vec<D> origin;
};

/// What switches a collision shape off, beside its body's layers.
enum class Switch { none, shape, polygon };

/// A `StringName` that lasts as long as the program. The text must too.
class Name {
public:
    explicit Name(const char* text);
    [[nodiscard]] void* get() { return static_cast<void*>(&opaque_); }

private:
    void* opaque_ = nullptr;
};

namespace engine {

void open(GDExtensionInterfaceGetProcAddress get_proc_address);
GDExtensionInterfaceFunctionPtr function(const char* name);

/// Calls a function of the interface, which it looks up once.
#define GODOT(Type, name)                                                                                    \
    [] {                                                                                                     \
        static const auto found = reinterpret_cast<GDExtensionInterface##Type>(engine::function(#name));     \
        return found;                                                                                        \
    }()

void print_error(const std::string& message, const char* call);

/// Does nothing if `from` has been freed. An `about` that has been freed is null.
void emit_signal(ObjectId from, Name& signal, ObjectId about);

/// These take a node that is in the tree. A node that has been freed has NaN for its origin, and is off.
template <int D>
Transform<D> global_transform(ObjectId node);
template <int D>
bool collides(ObjectId shape, Switch kind, ObjectId body, std::uint32_t mask);

} // namespace engine
} // namespace addon
