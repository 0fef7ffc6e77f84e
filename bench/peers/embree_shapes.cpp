// Capsules, boxes and smoke as Embree's user geometry, with callbacks that the compiler vectorises for each
// width of packet.
#include "harness/rows.hpp"
#include "peers/embree.hpp"
#include "peers/shape_peers.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>

namespace bench {
namespace {

using glm::vec3;

struct Pose {
    vec3 centre;
    glm::mat3 axes; ///< Scaled.

    Pose(const ShapeWorld& world, std::size_t i) {
        const sl::Vec3 at = world.position[i];
        const sl::Quat turn = world.rotation[i];
        centre = {at.x, at.y, at.z};
        axes = glm::mat3_cast(glm::quat(turn.w, turn.x, turn.y, turn.z)) * world.scale[i];
    }
};

float unit(float a) { return a < 0 ? 0 : a > 1 ? 1 : a; }

struct Capsule {
    vec3 foot, axis;
    float radius, per_axis_squared;

    Capsule(const sl::Shape3& kind, const Pose& pose, float scale)
        : axis(pose.axes[1] * (kind.height - 2 * kind.radius)), radius(kind.radius * scale) {
        foot = pose.centre - axis / 2.0F;
        per_axis_squared = 1 / glm::dot(axis, axis);
    }

    [[nodiscard]] std::pair<vec3, vec3> bounds() const {
        return {glm::min(foot, foot + axis) - radius, glm::max(foot, foot + axis) + radius};
    }

    [[nodiscard]] bool holds(vec3 offset) const {
        const vec3 out = offset - axis * unit(glm::dot(offset, axis) * per_axis_squared);
        return glm::dot(out, out) <= radius * radius;
    }

    /// By the closest points of two segments.
    [[nodiscard]] bool blocks(vec3 from, vec3 along, float& /*depth*/) const {
        const vec3 offset = from - foot;
        const float aa = glm::dot(along, along), ab = glm::dot(along, axis), ao = glm::dot(along, offset);
        const float bo = glm::dot(axis, offset), area = aa - ab * ab * per_axis_squared;
        const float guess = unit((ab * bo * per_axis_squared - ao) / (area + 1e-30F));
        const float on_axis = unit((ab * guess + bo) * per_axis_squared);
        const vec3 gap = offset + along * unit((ab * on_axis - ao) / aa) - axis * on_axis;
        const bool eye_outside = !holds(offset), target_outside = !holds(offset + along);
        return (glm::dot(gap, gap) <= radius * radius) & eye_outside & target_outside;
    }
};

struct Box {
    vec3 centre, reach;
    glm::mat3 to_local;

    Box(const sl::Shape3& kind, const Pose& pose, float /*scale*/) : centre(pose.centre), reach(0) {
        const vec3 half = vec3(kind.size.x, kind.size.y, kind.size.z) / 2.0F;
        for (int k = 0; k < 3; ++k) {
            const vec3 side = pose.axes[k] * half[k];
            reach += glm::abs(side);
            to_local[k] = side / glm::dot(side, side);
        }
    }

    [[nodiscard]] std::pair<vec3, vec3> bounds() const { return {centre - reach, centre + reach}; }

    [[nodiscard]] bool blocks(vec3 from, vec3 along, float& /*depth*/) const {
        const vec3 rate = 1.0F / (along * to_local), middle = (centre - from) * to_local * rate;
        const vec3 in = middle - glm::abs(rate), out = middle + glm::abs(rate);
        const float enter = glm::max(glm::max(in.x, in.y), in.z),
                    leave = glm::min(glm::min(out.x, out.y), out.z);
        return (enter <= leave) & (enter >= 0) & (leave <= 1);
    }
};

struct Smoke {
    vec3 centre;
    float radius, density;

    Smoke(const sl::Shape3& kind, const Pose& pose, float scale)
        : centre(pose.centre), radius(kind.radius * scale), density(1 / kind.sight_depth) {}

    [[nodiscard]] std::pair<vec3, vec3> bounds() const { return {centre - radius, centre + radius}; }

    [[nodiscard]] bool blocks(vec3 from, vec3 along, float& depth) const {
        const vec3 offset = centre - from;
        const float length = std::sqrt(glm::dot(along, along)), middle = glm::dot(along, offset) / length;
        const float half =
            std::sqrt(glm::max(radius * radius - glm::dot(offset, offset) + middle * middle, 0.0F));
        depth += glm::max(glm::min(middle + half, length) - glm::max(middle - half, 0.0F), 0.0F) * density;
        return depth >= 1;
    }
};

/// A ray's time, which a still scene does not read, adds up its smoke.
template <class Shape, unsigned width>
void test_rays(const RTCOccludedFunctionNArguments* call, unsigned n) {
    const Shape shape = static_cast<const Shape*>(call->geometryUserPtr)[call->primID];
    const unsigned own = call->primID;
    RTCRayN* const rays = call->ray;
    n = width != 0 ? width : n;
#pragma omp simd
    for (unsigned i = 0; i < n; ++i) {
        const unsigned owners = RTCRayN_id(rays, n, i);
        const bool is_own =
            std::is_same_v<Shape, Capsule> && ((owners >> 16 == own) | ((owners & 0xffff) == own));
        const bool wanted = (call->valid[i] != 0) & !is_own;
        if (width == 1 && !wanted)
            continue;
        float &time = RTCRayN_time(rays, n, i), &end = RTCRayN_tfar(rays, n, i), depth = time;
        const bool blocked = shape.blocks(
            {RTCRayN_org_x(rays, n, i), RTCRayN_org_y(rays, n, i), RTCRayN_org_z(rays, n, i)},
            {RTCRayN_dir_x(rays, n, i), RTCRayN_dir_y(rays, n, i), RTCRayN_dir_z(rays, n, i)}, depth);
        time = wanted ? depth : time;
        end = (wanted & blocked) ? -std::numeric_limits<float>::infinity() : end;
    }
}

/// One geometry for all the shapes of a form.
template <class Shape>
class UserGeometry {
public:
    UserGeometry(const ShapeWorld& world, sl::ShapeForm form, RTCScene scene) : world_(world) {
        for (std::size_t i = 0; i < world.kind.size(); ++i)
            if (world.kinds[world.kind[i]].form == form)
                members_.push_back(i);
        if (members_.empty())
            return;
        geometry_ = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_USER);
        rtcSetGeometryBuildQuality(geometry_, RTC_BUILD_QUALITY_LOW);
        rtcSetGeometryUserPrimitiveCount(geometry_, static_cast<unsigned>(members_.size()));
        rtcSetGeometryBoundsFunction(geometry_, bound, nullptr);
        rtcSetGeometryOccludedFunction(geometry_, occlude);
        rtcAttachGeometry(scene, geometry_);
        rtcReleaseGeometry(geometry_);
    }

    void set() {
        if (members_.empty())
            return;
        shapes_.clear();
        for (const std::size_t i : members_)
            shapes_.emplace_back(world_.kinds[world_.kind[i]], Pose(world_, i), world_.scale[i]);
        rtcSetGeometryUserData(geometry_, shapes_.data());
        rtcCommitGeometry(geometry_);
    }

private:
    static void bound(const RTCBoundsFunctionArguments* call) {
        const auto [low, high] = static_cast<const Shape*>(call->geometryUserPtr)[call->primID].bounds();
        *call->bounds_o = {low.x, low.y, low.z, 0, high.x, high.y, high.z, 0};
    }

    static void occlude(const RTCOccludedFunctionNArguments* call) {
        switch (call->N) {
        case 1: return test_rays<Shape, 1>(call, 1);
        case 8: return test_rays<Shape, 8>(call, 8);
        case 16: return test_rays<Shape, 16>(call, 16);
        default: return test_rays<Shape, 0>(call, call->N);
        }
    }

    const ShapeWorld& world_;
    std::vector<std::size_t> members_;
    std::vector<Shape> shapes_;
    RTCGeometry geometry_ = nullptr;
};

class MovingScene {
public:
    explicit MovingScene(const ShapeWorld& world) : world_(world) {
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
        if (world.mesh.triangle_count() != 0)
            mesh_ = embree_scene(world.mesh, Faces::triangles, RTC_BUILD_QUALITY_HIGH);
        for (std::size_t i = 0; i < world.kind.size(); ++i)
            if (world.kinds[world.kind[i]].form == sl::ShapeForm::instance) {
                RTCGeometry instance = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_INSTANCE);
                rtcSetGeometryInstancedScene(instance, mesh_.get());
                rtcAttachGeometry(scene_.get(), instance);
                rtcReleaseGeometry(instance);
                instances_.emplace_back(i, instance);
            }
        set();
    }

    void set() {
        capsules_.set();
        boxes_.set();
        smoke_.set();
        for (const auto& [i, instance] : instances_) {
            const Pose pose(world_, i);
            const glm::mat4x3 transform(pose.axes[0], pose.axes[1], pose.axes[2], pose.centre);
            rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &transform);
            rtcCommitGeometry(instance);
        }
        rtcCommitScene(scene_.get());
        if (rtcGetDeviceError(embree_device()) != RTC_ERROR_NONE)
            fail("Embree could not build its tree of shapes");
    }

    [[nodiscard]] const SharedScene& scene() const { return scene_; }

private:
    const ShapeWorld& world_;
    SharedScene mesh_, scene_{rtcNewScene(embree_device()), rtcReleaseScene};
    UserGeometry<Capsule> capsules_{world_, sl::ShapeForm::capsule, scene_.get()};
    UserGeometry<Box> boxes_{world_, sl::ShapeForm::box, scene_.get()};
    UserGeometry<Smoke> smoke_{world_, sl::ShapeForm::sphere, scene_.get()};
    std::vector<std::pair<std::size_t, RTCGeometry>> instances_;
};

} // namespace

ShapePeer embree_shapes(const ShapeWorld& world, const WallRays& sample) {
    const auto moving = std::make_shared<MovingScene>(world);
    return {[moving] { moving->set(); }, fastest_occlusion({moving->scene()}, sample)};
}

} // namespace bench
