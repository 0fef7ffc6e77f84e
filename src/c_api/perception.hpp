// Perception's objects and structs, as C has them.
#pragma once

#include "src/c_api/handle.hpp"
#include "src/c_api/sized.hpp"

#include <sightlane/c/perception.h>
#include <sightlane/perception.hpp>

struct SlPerception2 : sightlane::c_api::Handle<sightlane::Perception2> {};
struct SlPerception3 : sightlane::c_api::Handle<sightlane::Perception3> {};

namespace sightlane::c_api {

static_assert(SL_ALL_LAYERS == all_layers);

template <>
struct Twin<SlObservers2> {
    using Type = Observers2;
    static void pair(SlObservers2& c, Type& cpp, auto&& visit) {
        visit(c.eye, cpp.eye);
        visit(c.forward, cpp.forward);
        visit(c.cone, cpp.cone);
        visit(c.self, cpp.self);
        visit(c.sees_layers, cpp.sees_layers);
    }
};

template <>
struct Twin<SlObservers3> {
    using Type = Observers3;
    static void pair(SlObservers3& c, Type& cpp, auto&& visit) {
        visit(c.eye, cpp.eye);
        visit(c.forward, cpp.forward);
        visit(c.cone, cpp.cone);
        visit(c.self, cpp.self);
        visit(c.sees_layers, cpp.sees_layers);
        visit(c.vertical_fov_degrees, cpp.vertical_fov_degrees);
        visit(c.up, cpp.up);
    }
};

template <>
struct Twin<SlTargets2> {
    using Type = Targets2;
    static void pair(SlTargets2& c, Type& cpp, auto&& visit) {
        visit(c.position, cpp.position);
        visit(c.layers, cpp.layers);
        visit(c.radius, cpp.radius);
    }
};

template <>
struct Twin<SlTargets3> {
    using Type = Targets3;
    static void pair(SlTargets3& c, Type& cpp, auto&& visit) {
        visit(c.position, cpp.position);
        visit(c.layers, cpp.layers);
        visit(c.radius, cpp.radius);
    }
};

template <>
struct Twin<SlQuery> {
    using Type = Query;
    static void pair(SlQuery& c, Type& cpp, auto&& visit) {
        visit(c.nearest, cpp.nearest);
        visit(c.max_pairs, cpp.max_pairs);
        visit(c.executor, cpp.executor);
    }
};

} // namespace sightlane::c_api
