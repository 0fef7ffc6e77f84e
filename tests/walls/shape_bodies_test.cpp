// Ends that are in or on a shape: bodies, floors, seams, and the walls of instances.
#include "support/shape_checks.hpp"

namespace shape_checks {
namespace {

/// Places a small scene somewhere in the world, with each point rounded on its own, as a game's would be.
template <int D>
class Pose {
public:
    explicit Pose(const Placed<D>& placed)
        : placed_(placed), frame_({{ball<D>(1)}, {{}}, {}, {placed}, {}}, 0) {}

    Corner<D> operator()(double x, double y, double z = 0) const {
        const table::Value point = frame_.in_world({x, y, D == 3 ? z : 0});
        return at<D>(point.x, point.y, point.z);
    }

    [[nodiscard]] const Placed<D>& placed() const { return placed_; }

private:
    Placed<D> placed_;
    support::TrueShape<D> frame_;
};

/// The first is no change at all. The others are turned, and near the origin or far from it.
template <int D>
void in_many_poses(const std::function<void(const Pose<D>&)>& check) {
    support::Random random(3);
    for (int i = 0; i < 24; ++i) {
        SCOPED_TRACE(testing::Message() << "pose " << i);
        Placed<D> placed;
        for (float& value : placed.position)
            value = i == 0 ? 0 : random.symmetric(i % 2 == 0 ? 3 : 12);
        for (float& part : placed.turn)
            part = i < 4 ? part : random.symmetric(0);
        check(Pose<D>(placed));
    }
}

TEST_ON_SHAPES(ShapeBodies, AgentsHideEachOtherAndNeverThemselves) {
    for (const sl::Shape<D>& body :
         {ball<D>(0.9F), sl::Shape<D>::capsule(0.3F, 1.8F), sl::Shape<D>::box(vec<D>(0.6, 1.8, 0.6))})
        in_many_poses<D>([&](const Pose<D>& pose) {
            ShapeScene<D> scene;
            for (const double x : {0, 3, 6})
                add<D>(scene, body, pose(x, 0.9), pose.placed().turn);
            const sl::ShapeOccluder<D> agents = occluder_of(scene);
            EXPECT_TRUE(sees<D>(agents, pose(0, 1.6), pose(3, 0.9)));
            EXPECT_FALSE(sees<D>(agents, pose(0, 1.6), pose(6, 0.9)));
            EXPECT_TRUE(sees<D>(agents, pose(3, 1.6), pose(3, 0.2)));
            if (body.form != sl::ShapeForm::box) {
                EXPECT_TRUE(sees<D>(agents, pose(3, 9), pose(3, 0))) << "feet at the tip";
                EXPECT_FALSE(sees<D>(agents, pose(3, 9), pose(3, -0.02)));
            }
        });
}

TEST_ON_SHAPES(ShapeBodies, TheMarginsAreAsStated) {
    sl::ShapeOccluder<D> shape;
    ASSERT_OK(shape.set(ball<D>(1), {}));
    EXPECT_TRUE(sees<D>(shape, at<D>(-5, 0), at<D>(1 + 0.99 / 256, 0)));
    EXPECT_FALSE(sees<D>(shape, at<D>(-5, 0), at<D>(1 + 1.01 / 256, 0)));
    ASSERT_OK(shape.set(sl::Shape<D>::box(vec<D>(2, 2, 2)), {}));
    EXPECT_TRUE(sees<D>(shape, at<D>(-5, 0), at<D>(1 - 1.01 / 1024, 0)));
    EXPECT_FALSE(sees<D>(shape, at<D>(-5, 0), at<D>(1 - 0.99 / 1024, 0)));
    EXPECT_TRUE(sees<D>(shape, at<D>(5, 0), at<D>(1 - 0.99 / 1024, 0)));
}

/// Four slabs, or two in 2D, whose tops are at y = 0 and which meet where x or z is 0.
template <int D>
sl::ShapeOccluder<D> slabs(const Pose<D>& pose) {
    ShapeScene<D> scene;
    for (const double x : {-4.0, 2.5})
        for (int side = 0; side < D - 1; ++side)
            add<D>(scene, sl::Shape<D>::box(vec<D>(2 * std::abs(x), 0.5, 6)), pose(x, -0.25, 6 * side - 3),
                   pose.placed().turn);
    return occluder_of(scene);
}

/// Turned upright, the floor is a wall, and the feet are a unit on its face.
TEST_ON_SHAPES(ShapeBodies, APointOnABoxIsSeenFromThatSideAloneAtSeamsToo) {
    in_many_poses<D>([](const Pose<D>& pose) {
        const sl::ShapeOccluder<D> floor = slabs(pose);
        Rays<D> above, below;
        for (const double x : {-1.0, 0.0, 0.001})
            for (const double z : {0.0, 1.0})
                for (const double dx : {-3.0, -0.01, 0.0, 0.01, 3.0})
                    for (const double dz : {-2.0, 0.0, 2.0}) {
                        above.push_back({pose(x + dx, 2, z + dz), pose(x, 0, z)});
                        below.push_back({pose(x + dx, -2, z + dz), pose(x, 0, z)});
                    }
        EXPECT_EQ(clarities<D>(floor, above), std::vector<float>(above.size(), 1));
        EXPECT_EQ(clarities<D>(floor, below), std::vector<float>(below.size(), 0));
        EXPECT_TRUE(sees<D>(floor, pose(-1, 0, 1), pose(-6, 0, 4))) << "along one face";
        EXPECT_FALSE(sees<D>(floor, pose(-1, 0, 1), pose(-1, -0.5, 1))) << "from face to face";
        EXPECT_FALSE(sees<D>(floor, pose(0, 0, 1), pose(0, -0.5, 1))) << "the same, in the seam";
    });
}

TEST_ON_SHAPES(ShapeBodies, APointOnABoxSeesTheFarthestSun) {
    in_many_poses<D>([](const Pose<D>& pose) {
        const sl::ShapeOccluder<D> floor = slabs(pose);
        for (const double slant : {-3e38, 0.0, 3e38}) {
            EXPECT_TRUE(sees<D>(floor, pose(-4, 0, 1), pose(slant, 1e38)));
            EXPECT_FALSE(sees<D>(floor, pose(-4, 0, 1), pose(slant, -1e38)));
        }
    });
}

TEST_ON_SHAPES(ShapeBodies, BoxesThatTouchLeaveNoGap) {
    in_many_poses<D>([](const Pose<D>& pose) {
        const sl::ShapeOccluder<D> wall = slabs(pose);
        support::Random random(5);
        Rays<D> rays;
        for (int i = 0; i < 100; ++i) {
            const double z = i % 3 == 0 ? 0 : random.symmetric(1),
                         slant = i % 3 == 0 ? 0 : random.symmetric(-1);
            const double lean = i % 2 == 0 ? 0 : random.any_magnitude(-24, -1);
            const double front = std::ldexp(1.0, random.between(0, 12)),
                         back = std::ldexp(1.0, random.between(0, 12));
            rays.push_back(
                {pose(lean * front, front, z + slant * front), pose(-lean * back, -back, z - slant * back)});
        }
        EXPECT_EQ(clarities<D>(wall, rays), std::vector<float>(rays.size(), 0));
    });
}

/// The corners are one unit along each axis, either way.
template <int D>
std::vector<support::Wall<D>> diamond() {
    std::vector<support::Wall<D>> walls(1U << D);
    for (std::size_t i = 0; i < walls.size(); ++i)
        for (std::size_t c = 0; c < D; ++c)
            walls[i][c][c] = (i >> c & 1) != 0 ? -1 : 1;
    return walls;
}

TEST_ON_SHAPES(ShapeBodies, AnEyeInACornerDoesNotSeeThroughTheEndOfAWall) {
    ShapeScene<D> scene;
    add<D>(scene, sl::Shape<D>::box(vec<D>(8, 0.5, 8)), at<D>(0, -4.25, 0));
    add<D>(scene, sl::Shape<D>::box(vec<D>(0.5, 8, 8)), at<D>(4.25, 0, 0));
    const sl::ShapeOccluder<D> walls = occluder_of(scene);
    for (const double slope : {0.5, 0.93, 1.08, 2.0})
        EXPECT_FALSE(sees<D>(walls, at<D>(3.9998, -3.9998, 0), at<D>(5, -4 - slope, 0))) << slope;
    EXPECT_TRUE(sees<D>(walls, at<D>(3.9998, -3.9998, 0), at<D>(0, 0, 0)));
}

TEST_ON_SHAPES(ShapeInstances, AreWatertightAndHaveNoInside) {
    in_many_poses<D>([](const Pose<D>& turned) {
        ShapeScene<D> scene;
        scene.shapes = {{scene.add_kind(diamond<D>()), turned.placed().position, turned.placed().turn,
                         at<D>(3, -0.7, 1.3)}};
        const Pose<D> pose(scene.shapes[0]);
        const sl::ShapeOccluder<D> shell = occluder_of(scene);
        Rays<D> rays;
        for (const double x : {-2, 0, 2})
            for (const double y : {-2, 0, 2})
                for (const double z : {-2, 0, 2})
                    if (x != 0 || y != 0 || (D == 3 && z != 0))
                        rays.push_back({pose(0, 0), pose(x, y, z)});
        EXPECT_EQ(clarities<D>(shell, rays), std::vector<float>(rays.size(), 0));
        EXPECT_TRUE(sees<D>(shell, pose(-0.5, 0), pose(0.5, 0)));
    });
}

TEST_ON_SHAPES(ShapeInstances, BlockAsTheSameWallsFlattened) {
    ShapeScene<D> scene = drawn<D>({.shapes = 60, .rays = 400});
    for (Placed<D>& shape : scene.shapes)
        shape.kind = 6 + shape.kind % 2;
    const support::TrueShapes<D> truth(scene);
    std::vector<support::Wall<D>> walls;
    for (const support::TrueShape<D>& shape : truth.shapes)
        for (std::size_t i = 0; i < shape.corners.size(); ++i) {
            if (i % D == 0)
                walls.emplace_back();
            walls.back()[i % D] = at<D>(shape.corners[i].x, shape.corners[i].y, shape.corners[i].z);
        }
    support::WallOccluder<D> flat;
    ASSERT_OK(support::set_walls<D>(flat, walls));
    const sl::ShapeOccluder<D> instances = occluder_of(scene);
    const std::vector<float> found = clarities<D>(instances, scene.rays),
                             expected = clarities<D>(flat, scene.rays);
    for (std::size_t i = 0; i < found.size(); ++i)
        ASSERT_TRUE(found[i] == expected[i] ||
                    truth.solids_block(scene.rays[i]) == support::Blocks::too_close_to_call)
            << i;
    EXPECT_GT(std::ranges::count(found, 0.0F), 40);
    EXPECT_GT(std::ranges::count(found, 1.0F), 40);
}

TEST_ON_SHAPES(ShapeInstances, FollowSetEnabledAndMayHaveNoWalls) {
    ShapeScene<D> scene;
    add<D>(scene, diamond<D>(), at<D>(10, 0));
    add<D>(scene, std::vector<support::Wall<D>>{}, at<D>(10, 0));
    const support::WallOccluder<D> never_set;
    add<D>(scene, {.form = sl::ShapeForm::instance, .walls = &never_set}, at<D>(10, 0));
    support::WallOccluder<D>& walls = *scene.wall_occluder[0];
    ASSERT_OK(walls.set_enabled(0, walls.size(), false));
    const sl::ShapeOccluder<D> shapes = occluder_of(scene);
    const Rays<D> rays = {{at<D>(10, 0), at<D>(12, 2, 2)}, {at<D>(10, 0), at<D>(8, 2, 2)}};
    EXPECT_EQ(clarities<D>(shapes, rays), (std::vector<float>{1, 1}));
    ASSERT_OK(walls.set_enabled(0, walls.size(), true));
    EXPECT_EQ(clarities<D>(shapes, rays), (std::vector<float>{0, 0}));
    ASSERT_OK(walls.set_enabled(0, 1, false));
    EXPECT_EQ(clarities<D>(shapes, rays), (std::vector<float>{1, 0}));
}

TEST_ON_SHAPES(ShapeInstances, BlockARayToTheFarthestEndAtAnyScale) {
    for (const float scale : {sl::min_shape_scale, 0.01F, sl::max_shape_scale}) {
        SCOPED_TRACE(scale);
        ShapeScene<D> scene;
        scene.shapes = {
            {scene.add_kind(diamond<D>()), {}, support::no_turn<D>(), support::on_every_axis<D>(scale)}};
        const sl::ShapeOccluder<D> shell = occluder_of(scene);
        // A mesh lifts the eye by 2^-10.
        const Corner<D> eye = at<D>(-4 * scale, scale / 2 - (D == 3 ? 0x1p-10 : 0));
        const Corner<D> sun = at<D>(std::numeric_limits<float>::max(), 0);
        EXPECT_FALSE(sees<D>(shell, eye, sun));
        EXPECT_TRUE(sees<D>(shell, eye, at<D>(sun[0], sun[0])));
        float fraction[1] = {};
        ASSERT_OK(sl::cast_rays(support::as_vec<D>(eye), support::as_vec<D>(sun), shell, fraction));
        EXPECT_NEAR(double{fraction[0]} * sun[0], 3.5 * scale, 0.01 * scale + 1e-6);
    }
}

TEST_ON_SHAPES(ShapeInstances, AStrayCornerSpoilsNothing) {
    constexpr float most = std::numeric_limits<float>::max();
    in_many_poses<D>([&](const Pose<D>& pose) {
        std::vector<support::Wall<D>> walls = diamond<D>();
        walls.emplace_back().fill(at<D>(most, -most, most));
        walls.back()[0][0] = walls.back()[1][1] = most / 2;
        ShapeScene<D> scene;
        scene.shapes = {
            {scene.add_kind(walls), pose(0, 0), pose.placed().turn, support::on_every_axis<D>(8)}};
        for (int i = 0; i < 20; ++i)
            add<D>(scene, ball<D>(1), pose(20 + 3 * i, 0));
        const sl::ShapeOccluder<D> shapes = occluder_of(scene);
        EXPECT_FALSE(sees<D>(shapes, pose(0, 0), pose(0, 9)));
        EXPECT_FALSE(sees<D>(shapes, pose(23, -2), pose(23, 2)));
        EXPECT_TRUE(sees<D>(shapes, pose(0, 0), pose(0, 7)));
    });
}

/// Half of the poses are upside down.
TEST_ON_EVERY_BACKEND(ShapeInstances, FeetOnATurnedOneAreSeenFromTheWorldsAbove) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z})
        in_many_poses<3>([&](const Pose<3>& pose) {
            const std::size_t height = up == sl::UpAxis::y ? 1 : 2;
            const float rise = pose(0, 1)[height] - pose(0, 0)[height];
            if (std::abs(rise) < 0.3F)
                return;
            ShapeScene<3> scene;
            scene.up = up;
            add<3>(scene, std::vector<support::Wall<3>>{{{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}}}, pose(0, 0),
                   pose.placed().turn);
            const sl::ShapeOccluder3 ramp = occluder_of(scene);
            support::Random random(2);
            Rays<3> above, below;
            for (int i = 0; i < 30; ++i) {
                const double x = random.symmetric(1), z = random.symmetric(1), side = rise > 0 ? 3 : -3;
                above.push_back({pose(z, side, x), pose(x, 0, z)});
                below.push_back({pose(z, -side, x), pose(x, 0, z)});
            }
            EXPECT_EQ(clarities<3>(ramp, above), std::vector<float>(above.size(), 1));
            EXPECT_EQ(clarities<3>(ramp, below), std::vector<float>(below.size(), 0));
        });
}

} // namespace
} // namespace shape_checks
