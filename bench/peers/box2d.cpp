// Box2D 2.4, with each wall as an edge of one static body. A ray ends at the first wall that it meets.
#include "peers/wall_peers.hpp"

#include <box2d/box2d.h>

#include <memory>

namespace bench {
namespace {

struct AnyWall : b2RayCastCallback {
    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float /*fraction*/) override {
        hit = true;
        return 0;
    }

    bool hit = false;
};

} // namespace

CastRays box2d_rays(const levels::Segments& walls) {
    const auto world = std::make_shared<b2World>(b2Vec2(0, 0));
    const b2BodyDef fixed;
    b2Body* const body = world->CreateBody(&fixed);
    for (std::size_t i = 0; i < walls.a.size(); ++i) {
        b2EdgeShape edge;
        edge.SetTwoSided({walls.a[i].x, walls.a[i].y}, {walls.b[i].x, walls.b[i].y});
        body->CreateFixture(&edge, 0);
    }
    return [world](const WallRays& rays, std::uint8_t* clear) {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const sightlane::Vec3 from = rays.from[i], to = rays.to[i];
            AnyWall wall;
            // Box2D asserts that a ray has a length.
            if (from.x != to.x || from.z != to.z)
                world->RayCast(&wall, {from.x, from.z}, {to.x, to.z});
            clear[i] = !wall.hit;
        }
    };
}

} // namespace bench
