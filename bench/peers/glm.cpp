// What engines do today: a loop over an array of vec3.
#include "peers/kernel_peers.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtx/norm.hpp>
#include <glm/gtx/projection.hpp>

#include <type_traits>

namespace bench {
namespace {

using glm::vec3;

/// One element's inputs. The compiler drops the loads of those a formula does not use.
struct Element {
    vec3 a, b, forward;
    float fraction;
    vec3 point, facing;
    float min_cosine, range, step;
};

template <class Result>
auto* output(const PeerData& data) {
    if constexpr (std::is_same_v<Result, vec3>)
        return reinterpret_cast<vec3*>(data.out.packed);
    else if constexpr (std::is_same_v<Result, float>)
        return data.floats;
    else
        return data.flags;
}

template <class Formula>
PeerKernel loop(Formula /*formula*/) {
    return [](const PeerData& shared) {
        const PeerData data = shared;
        const auto* a = reinterpret_cast<const vec3*>(data.a.packed);
        const auto* b = reinterpret_cast<const vec3*>(data.b.packed);
        const auto* forward = reinterpret_cast<const vec3*>(data.forward.packed);
        const vec3 point(data.point[0], data.point[1], data.point[2]);
        const vec3 facing(data.facing[0], data.facing[1], data.facing[2]);
        auto* out = output<std::invoke_result_t<Formula, Element>>(data);
        for (std::size_t i = 0; i < data.n; ++i)
            out[i] = Formula{}(Element{a[i], b[i], forward[i], data.fraction[i], point, facing,
                                       data.min_cosine, data.range, data.step});
    };
}

inline vec3 unit(vec3 v) { return glm::length2(v) > 0 ? glm::normalize(v) : vec3(0); }

inline float cosine(vec3 a, vec3 b) {
    const float lengths = glm::sqrt(glm::length2(a) * glm::length2(b));
    return lengths > 0 ? glm::clamp(glm::dot(a, b) / lengths, -1.0F, 1.0F) : 0;
}

// Both sides are squared, so there is no square root, and & leaves no branch to mispredict.
inline bool sees(vec3 forward, vec3 offset, const Element& e) {
    const float square = glm::length2(offset);
    const float ahead = glm::dot(forward, offset);
    const bool in_range = square <= e.range * e.range;
    const bool in_angle = ahead * glm::abs(ahead) >= e.min_cosine * e.min_cosine * square;
    return in_range & in_angle;
}

inline vec3 move_towards(const Element& e) {
    const vec3 offset = e.b - e.a;
    const float distance = glm::length(offset);
    return distance <= e.step ? e.b : e.a + offset * (e.step / distance);
}

inline vec3 clamp_length(const Element& e) {
    const float length = glm::length(e.a);
    return length <= e.range ? e.a : e.a * (e.range / length);
}

using E = const Element&;

const bool
    added =
        add_kernel_peer(
            {.name = "GLM",
             .kernels =
                 {
                     {"dot", loop([](E e) { return glm::dot(e.a, e.b); })},
                     {"normalize", loop([](E e) { return unit(e.a); })},
                     {"in_cone:one_eye", loop([](E e) { return sees(e.facing, e.a - e.point, e); })},
                     {"in_cone:many_eyes", loop([](E e) { return sees(e.forward, e.point - e.a, e); })},
                     {"angle_between", loop([](E e) { return glm::acos(cosine(e.a, e.b)); })},
                     {"move_towards", loop([](E e) { return move_towards(e); })},
                     {"add", loop([](E e) { return e.a + e.b; })},
                     {"subtract", loop([](E e) { return e.a - e.b; })},
                     {"scale", loop([](E e) { return e.a * e.fraction; })},
                     {"add_scaled", loop([](E e) { return e.a + e.b * e.step; })},
                     {"lerp", loop([](E e) { return glm::mix(e.a, e.b, e.fraction); })},
                     {"cross", loop([](E e) { return glm::cross(e.a, e.b); })},
                     {"length", loop([](E e) { return glm::length(e.a); })},
                     {"length_squared", loop([](E e) { return glm::length2(e.a); })},
                     {"distance", loop([](E e) { return glm::distance(e.a, e.b); })},
                     {"distance_squared", loop([](E e) { return glm::distance2(e.a, e.b); })},
                     {"direction", loop([](E e) { return unit(e.b - e.a); })},
                     {"project", loop([](E e) { return glm::proj(e.a, e.b); })},
                     {"scalar_project", loop([](E e) { return glm::dot(e.a, e.b) / glm::length(e.b); })},
                     {"reject", loop([](E e) { return e.a - glm::proj(e.a, e.b); })},
                     {"reflect", loop([](E e) { return glm::reflect(e.a, e.forward); })},
                     {"clamp_length", loop([](E e) { return clamp_length(e); })},
                     {"cos_between", loop([](E e) { return cosine(e.a, e.b); })},
                     {"velocity_towards", loop([](E e) { return unit(e.b - e.a) * e.step; })},
                     {"in_range",
                      loop([](E e) { return glm::distance2(e.point, e.a) <= e.range * e.range; })},
                     {"in_front", loop([](E e) { return glm::dot(e.facing, e.a - e.point) > 0; })},
                 },
             .packs_vectors = true});

} // namespace
} // namespace bench
