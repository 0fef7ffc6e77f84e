// Embree's occlusion rays and closest hits, on one thread: single, in packets and, in version 3, in streams.
#include "peers/embree.hpp"

#include "harness/rows.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

namespace bench {
namespace {

enum class Rays { incoherent, coherent };

/// Makes the calls whose arguments differ between the versions.
class Caller {
#if RTC_VERSION_MAJOR == 3
public:
    explicit Caller(Rays kind) {
        rtcInitIntersectContext(&context_);
        context_.flags = kind == Rays::coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT
                                                : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    }

    template <auto Query>
    void call(auto* rays, auto... leading) {
        Query(leading..., &context_, rays);
    }

    void stream(RTCScene scene, RTCRay* rays, unsigned count) {
        rtcOccluded1M(scene, &context_, rays, count, sizeof *rays);
    }

    void stream(RTCScene scene, RTCRayHit* rays, unsigned count) {
        rtcIntersect1M(scene, &context_, rays, count, sizeof *rays);
    }

private:
    RTCIntersectContext context_;
#else
public:
    explicit Caller(Rays kind) {
        rtcInitOccludedArguments(&test_);
        rtcInitIntersectArguments(&cast_);
        test_.flags = cast_.flags =
            kind == Rays::coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
    }

    template <auto Query>
    void call(auto* rays, auto... leading) {
        if constexpr (requires { rays->hit; })
            Query(leading..., rays, &cast_);
        else
            Query(leading..., rays, &test_);
    }

    /// Version 4 has no streams.
    void stream(RTCScene scene, auto* rays, unsigned count) = delete;

private:
    RTCOccludedArguments test_;
    RTCIntersectArguments cast_;
#endif
};

template <class T>
T* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t stride,
              std::size_t count) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, count);
    if (buffer == nullptr)
        fail("Embree could not make a buffer");
    return static_cast<T*>(buffer);
}

RTCRay embree_ray(const WallRays& rays, std::size_t i) {
    const sl::Vec3 from = rays.from[i], to = rays.to[i];
    const std::uint32_t id = rays.owners != nullptr ? rays.owners[i] : ~0U;
    return {from.x, from.y, from.z, 0, to.x - from.x, to.y - from.y, to.z - from.z, 0, 1, ~0U, id, 0};
}

template <class Packet>
void fill_packet(const WallRays& rays, Packet& packet, int* valid) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const RTCRay ray = embree_ray(rays, i);
        packet.org_x[i] = ray.org_x;
        packet.org_y[i] = ray.org_y;
        packet.org_z[i] = ray.org_z;
        packet.dir_x[i] = ray.dir_x;
        packet.dir_y[i] = ray.dir_y;
        packet.dir_z[i] = ray.dir_z;
        packet.tfar[i] = ray.tfar;
        packet.mask[i] = ray.mask;
        packet.id[i] = ray.id;
        valid[i] = -1;
    }
}

template <std::size_t Size>
void test_stream(RTCScene scene, Caller& caller, const WallRays& rays, std::uint8_t* clear) {
    RTCRay stream[Size];
    for (std::size_t i = 0; i < rays.size(); ++i)
        stream[i] = embree_ray(rays, i);
    if constexpr (Size == 1)
        caller.call<rtcOccluded1>(stream, scene);
    else
        caller.stream(scene, stream, static_cast<unsigned>(rays.size()));
    for (std::size_t i = 0; i < rays.size(); ++i)
        clear[i] = stream[i].tfar >= 0;
}

template <class Packet, auto Occluded>
void test_packet(RTCScene scene, Caller& caller, const WallRays& rays, std::uint8_t* clear) {
    Packet packet{};
    alignas(Packet) int valid[std::extent_v<decltype(packet.tfar)>] = {};
    fill_packet(rays, packet, valid);
    caller.call<Occluded>(&packet, valid, scene);
    for (std::size_t i = 0; i < rays.size(); ++i)
        clear[i] = packet.tfar[i] >= 0;
}

template <std::size_t Size>
void cast_stream(RTCScene scene, Caller& caller, const WallRays& rays, float* fraction) {
    RTCRayHit stream[Size];
    for (std::size_t i = 0; i < rays.size(); ++i) {
        stream[i].ray = embree_ray(rays, i);
        stream[i].hit.geomID = RTC_INVALID_GEOMETRY_ID;
    }
    if constexpr (Size == 1)
        caller.call<rtcIntersect1>(stream, scene);
    else
        caller.stream(scene, stream, static_cast<unsigned>(rays.size()));
    for (std::size_t i = 0; i < rays.size(); ++i)
        fraction[i] = stream[i].ray.tfar;
}

template <class Packet, auto Intersect>
void cast_packet(RTCScene scene, Caller& caller, const WallRays& rays, float* fraction) {
    Packet packet{};
    alignas(Packet) int valid[std::extent_v<decltype(packet.ray.tfar)>] = {};
    fill_packet(rays, packet.ray, valid);
    caller.call<Intersect>(&packet, valid, scene);
    std::copy_n(packet.ray.tfar, rays.size(), fraction);
}

template <class Answer>
using Way = std::function<void(const WallRays& rays, Answer* answers)>;

template <std::size_t Size, auto Cast>
auto in_blocks(const SharedScene& scene, Rays kind = Rays::incoherent) {
    return [scene, kind](const WallRays& rays, auto* answers) {
        Caller caller(kind);
        for (std::size_t first = 0; first < rays.size(); first += Size)
            Cast(scene.get(), caller, rays.block(first, Size), answers + first);
    };
}

template <class Answer>
Way<Answer> fastest(const std::vector<Way<Answer>>& ways, const WallRays& rays) {
    using Clock = std::chrono::steady_clock;
    const WallRays sample = rays.block(0, 16'384);
    std::vector<Answer> answers(sample.size());
    std::vector<Clock::duration> best(ways.size(), Clock::duration::max());
    for (int round = 0; round < 3; ++round)
        for (std::size_t way = 0; way < ways.size(); ++way) {
            const Clock::time_point start = Clock::now();
            ways[way](sample, answers.data());
            best[way] = std::min(best[way], Clock::now() - start);
        }
    return ways[static_cast<std::size_t>(std::ranges::min_element(best) - best.begin())];
}

std::vector<SharedScene> good_scenes(const levels::Mesh& mesh, Faces faces) {
    return {embree_scene(mesh, faces, RTC_BUILD_QUALITY_MEDIUM),
            embree_scene(mesh, faces, RTC_BUILD_QUALITY_HIGH)};
}

} // namespace

RTCDevice embree_device() {
    static const std::shared_ptr<RTCDeviceTy> one(rtcNewDevice("threads=1"), rtcReleaseDevice);
    return one.get();
}

SharedScene embree_scene(const levels::Mesh& mesh, Faces faces, RTCBuildQuality quality) {
    const bool quads = faces == Faces::quads;
    RTCGeometry geometry =
        rtcNewGeometry(embree_device(), quads ? RTC_GEOMETRY_TYPE_QUAD : RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::size_t corners = mesh.vertices.size();
    auto* vertices = new_buffer<sl::Vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, 12, corners);
    for (std::size_t i = 0; i < corners; ++i)
        vertices[i] = mesh.vertices[i];
    if (quads) {
        auto* indices =
            new_buffer<unsigned>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, 16, corners / 4);
        std::iota(indices, indices + corners, 0U);
    } else {
        std::ranges::copy(mesh.indices, new_buffer<unsigned>(geometry, RTC_BUFFER_TYPE_INDEX,
                                                             RTC_FORMAT_UINT3, 12, mesh.triangle_count()));
    }
    rtcCommitGeometry(geometry);

    SharedScene scene(rtcNewScene(embree_device()), rtcReleaseScene);
    rtcSetSceneBuildQuality(scene.get(), quality);
    rtcAttachGeometry(scene.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene.get());
    if (rtcGetDeviceError(embree_device()) != RTC_ERROR_NONE)
        fail("Embree could not build its tree");
    return scene;
}

CastRays fastest_occlusion(const std::vector<SharedScene>& scenes, const WallRays& sample) {
    std::vector<CastRays> ways;
    for (const SharedScene& scene : scenes) {
        ways.insert(ways.end(), {in_blocks<1, test_stream<1>>(scene),
                                 in_blocks<8, test_packet<RTCRay8, rtcOccluded8>>(scene),
                                 in_blocks<16, test_packet<RTCRay16, rtcOccluded16>>(scene)});
#if RTC_VERSION_MAJOR == 3
        ways.insert(ways.end(), {in_blocks<256, test_stream<256>>(scene),
                                 in_blocks<256, test_stream<256>>(scene, Rays::coherent)});
#else
        ways.insert(ways.end(), {in_blocks<8, test_packet<RTCRay8, rtcOccluded8>>(scene, Rays::coherent),
                                 in_blocks<16, test_packet<RTCRay16, rtcOccluded16>>(scene, Rays::coherent)});
#endif
    }
    return fastest(ways, sample);
}

CastRays embree_rays(const levels::Mesh& mesh, Faces faces, const WallRays& sample) {
    return fastest_occlusion(good_scenes(mesh, faces), sample);
}

FindHits embree_hits(const levels::Mesh& mesh, Faces faces, const WallRays& sample) {
    std::vector<FindHits> ways;
    for (const SharedScene& scene : good_scenes(mesh, faces)) {
        ways.insert(ways.end(), {in_blocks<1, cast_stream<1>>(scene),
                                 in_blocks<8, cast_packet<RTCRayHit8, rtcIntersect8>>(scene),
                                 in_blocks<16, cast_packet<RTCRayHit16, rtcIntersect16>>(scene)});
#if RTC_VERSION_MAJOR == 3
        ways.insert(ways.end(), {in_blocks<256, cast_stream<256>>(scene),
                                 in_blocks<256, cast_stream<256>>(scene, Rays::coherent)});
#else
        ways.insert(ways.end(),
                    {in_blocks<8, cast_packet<RTCRayHit8, rtcIntersect8>>(scene, Rays::coherent),
                     in_blocks<16, cast_packet<RTCRayHit16, rtcIntersect16>>(scene, Rays::coherent)});
#endif
    }
    return fastest(ways, sample);
}

std::function<void()> embree_build(const levels::Mesh& mesh, Faces faces) {
    return [&mesh, faces] { embree_scene(mesh, faces, RTC_BUILD_QUALITY_MEDIUM); };
}

} // namespace bench
