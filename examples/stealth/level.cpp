#include "level.hpp"

namespace {

struct NearestWall : b2RayCastCallback {
    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
        if (fixture->GetBody()->GetType() != b2_staticBody)
            return -1; // Box2D's word for "go on as if this were not there".
        return nearest = fraction;
    }

    float nearest = 1;
};

} // namespace

float light_at(sl::Vec2 position) {
    for (const auto& [low, high] : shadows)
        if (position.x > low.x && position.x < high.x && position.y > low.y && position.y < high.y)
            return 0.3F;
    return 1;
}

Level::Level() {
    // With these off, the bodies' positions are all that a saved game needs of Box2D.
    world_.SetWarmStarting(false);
    world_.SetAllowSleeping(false);
    const b2BodyDef fixed;
    b2Body* const building = world_.CreateBody(&fixed);
    for (const auto& [low, high] : walls) {
        b2PolygonShape shape;
        shape.SetAsBox((high.x - low.x) / 2, (high.y - low.y) / 2,
                       {(low.x + high.x) / 2, (low.y + high.y) / 2}, 0);
        building->CreateFixture(&shape, 0);
    }
}

b2Body* Level::add_walker(sl::Vec2 position) {
    b2BodyDef walker;
    walker.type = b2_dynamicBody;
    walker.position = {position.x, position.y};
    walker.fixedRotation = true;
    b2CircleShape disc;
    disc.m_radius = body_radius;
    b2Body* const body = world_.CreateBody(&walker);
    body->CreateFixture(&disc, 1)->SetFriction(0);
    return body;
}

float Level::cast_ray(sl::Vec2 from, sl::Vec2 to) const {
    NearestWall hit;
    // Box2D asserts that a ray has a length.
    if (b2DistanceSquared({from.x, from.y}, {to.x, to.y}) > 0)
        world_.RayCast(&hit, {from.x, from.y}, {to.x, to.y});
    return hit.nearest;
}

sl::Occluder2 Level::occluder() {
    const auto test = [](void* context, const sl::RayBlock2& rays, sl::MaskSpan clear) {
        const Level& level = *static_cast<const Level*>(context);
        for (std::size_t i = 0; i < rays.size(); ++i)
            if (level.cast_ray(rays.from[i], rays.to[i]) < 1)
                clear.set(i, false);
    };
    return {test, this};
}
