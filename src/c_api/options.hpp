// The members of the kernels' option structs.
#pragma once

#include "src/c_api/sized.hpp"

namespace sightlane::c_api {

template <>
struct Twin<SlSteerOptions> {
    using Type = SteerOptions;
    static void pair(SlSteerOptions& c, Type& cpp, auto&& visit) { visit(c.where, cpp.where); }
};

template <>
struct Twin<SlMoveOptions> {
    using Type = MoveOptions;
    static void pair(SlMoveOptions& c, Type& cpp, auto&& visit) {
        visit(c.where, cpp.where);
        visit(c.arrived, cpp.arrived);
    }
};

template <>
struct Twin<SlRotateOptions> {
    using Type = RotateOptions;
    static void pair(SlRotateOptions& c, Type& cpp, auto&& visit) {
        visit(c.where, cpp.where);
        visit(c.up, cpp.up);
    }
};

template <>
struct Twin<SlViewOptions2> {
    using Type = ViewOptions2;
    static void pair(SlViewOptions2& c, Type& cpp, auto&& visit) {
        visit(c.target_radius, cpp.target_radius);
    }
};

template <>
struct Twin<SlViewOptions3> {
    using Type = ViewOptions3;
    static void pair(SlViewOptions3& c, Type& cpp, auto&& visit) {
        visit(c.target_radius, cpp.target_radius);
        visit(c.vertical_fov_degrees, cpp.vertical_fov_degrees);
        visit(c.up, cpp.up);
    }
};

template <>
struct Twin<SlPromptOptions> {
    using Type = PromptOptions;
    static void pair(SlPromptOptions& c, Type& cpp, auto&& visit) {
        visit(c.prefer, cpp.prefer);
        visit(c.current, cpp.current);
        visit(c.margin, cpp.margin);
    }
};

template <>
struct Twin<SlSphereTrigger2> {
    using Type = SphereTrigger2;
    static void pair(SlSphereTrigger2& c, Type& cpp, auto&& visit) {
        visit(c.center, cpp.center);
        visit(c.forward, cpp.forward);
        visit(c.radius, cpp.radius);
    }
};

template <>
struct Twin<SlSphereTrigger3> {
    using Type = SphereTrigger3;
    static void pair(SlSphereTrigger3& c, Type& cpp, auto&& visit) {
        visit(c.center, cpp.center);
        visit(c.forward, cpp.forward);
        visit(c.radius, cpp.radius);
    }
};

template <>
struct Twin<SlBoxTrigger2> {
    using Type = BoxTrigger2;
    static void pair(SlBoxTrigger2& c, Type& cpp, auto&& visit) {
        visit(c.center, cpp.center);
        visit(c.forward, cpp.forward);
        visit(c.half_depth, cpp.half_depth);
        visit(c.half_width, cpp.half_width);
    }
};

template <>
struct Twin<SlBoxTrigger3> {
    using Type = BoxTrigger3;
    static void pair(SlBoxTrigger3& c, Type& cpp, auto&& visit) {
        visit(c.center, cpp.center);
        visit(c.forward, cpp.forward);
        visit(c.half_depth, cpp.half_depth);
        visit(c.half_width, cpp.half_width);
        visit(c.half_height, cpp.half_height);
        visit(c.up, cpp.up);
    }
};

template <>
struct Twin<SlGate2> {
    using Type = Gate2;
    static void pair(SlGate2& c, Type& cpp, auto&& visit) {
        visit(c.center, cpp.center);
        visit(c.forward, cpp.forward);
        visit(c.half_width, cpp.half_width);
    }
};

template <>
struct Twin<SlGate3> {
    using Type = Gate3;
    static void pair(SlGate3& c, Type& cpp, auto&& visit) {
        visit(c.center, cpp.center);
        visit(c.forward, cpp.forward);
        visit(c.half_width, cpp.half_width);
        visit(c.half_height, cpp.half_height);
        visit(c.up, cpp.up);
    }
};

} // namespace sightlane::c_api
