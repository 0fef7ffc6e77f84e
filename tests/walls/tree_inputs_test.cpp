// The forms in which segments and triangles are given, and the cause of each refusal.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"
#include "walls/tree_checks.hpp"

#include <bit>
#include <set>
#include <string>

namespace tree_checks {
namespace {

/// Also holds each place to a sentence of its own.
class TreeRefusals : public testing::Test {
protected:
    void expect_cause(sl::Status got, const std::string& words, std::size_t index = sl::no_index,
                      sl::Status status = sl::Status::invalid_argument) {
        support::expect_refusal(got, status, words, index);
        causes_.insert(sl::last_failure().cause);
    }

    template <int D>
    void set_level(WallOccluder<D>& walls, WallScene<D>& scene) {
        support::Random random(1);
        scene = support::draw_wall_scene<D>({WallStyle::lattice, 0, 30, 200}, random);
        ASSERT_OK(support::set_walls<D>(walls, scene.walls));
    }

    std::set<std::string> causes_;
};

/// The arrays that are over a limit end at a guard page, so the status comes before they are read.
TEST_F(TreeRefusals, OfSegmentsNameTheirCause) {
    support::CountingAllocator memory;
    sl::SegmentOccluder walls(memory.allocator());
    WallScene<2> scene;
    set_level<2>(walls, scene);
    const support::GuardedPages pages;
    const float* const x = pages.place<float>(3, support::Edge::back).data();
    const float nan_last[] = {0, 1, not_a_number}, endless[] = {0, sl::unlimited, -sl::unlimited};
    const sl::Vec2View good(x, x, 3), null(x, nullptr, 3), too_many(x, x, sl::SegmentOccluder::max_size + 1);
    expect_cause(walls.set(good, good.subspan(0, 1)), "differ in length", sl::no_index,
                 sl::Status::size_mismatch);
    expect_cause(walls.set(too_many, too_many), "max_size");
    expect_cause(walls.set(null, good), "first ends, has a null");
    expect_cause(walls.set(good, null), "second ends, has a null");
    expect_cause(walls.set(sl::Vec2View(nan_last, endless, 3), good), "a holds a NaN", 1);
    expect_cause(walls.set(good, sl::Vec2View(x, nan_last, 3)), "b holds a NaN", 2);
    expect_cause(walls.set_enabled(29, 2, false), "past size()");
    const std::vector<float> zeros(1000);
    const sl::Vec2View more(zeros.data(), zeros.data(), zeros.size());
    memory.fail_after(0);
    expect_cause(walls.set(more, more), "allocator", sl::no_index, sl::Status::out_of_memory);
    EXPECT_EQ(causes_.size(), 8U);
    expect_blocked<2>(walls, scene.rays, support::truly_blocked_rays(scene));
}

TEST_F(TreeRefusals, OfMeshesNameTheirCause) {
    sl::MeshOccluder walls;
    WallScene<3> scene;
    set_level<3>(walls, scene);
    const float x[] = {0, 1, 2, 3, not_a_number, 5};
    const sl::Vec3View three(x, x, x, 3), six(x, x, x, 6), null(x, nullptr, x, 3);
    constexpr std::size_t too_many = 3 * (sl::MeshOccluder::max_size + 1);
    constexpr sl::UpAxis z = sl::UpAxis::z;
    const auto no_axis = std::bit_cast<sl::UpAxis>(2);
    const support::GuardedPages pages;
    const auto try_indices = [&]<class Index>(std::span<Index> indices) {
        std::fill(indices.begin(), indices.end(), Index{0});
        expect_cause(walls.set(three, indices.first(0), z), "set_triangles");
        expect_cause(walls.set(three, indices.first(2), z), "indices is not a multiple", sl::no_index,
                     sl::Status::size_mismatch);
        expect_cause(walls.set(three, {indices.data(), too_many}, z), "indices holds more than max_size");
        expect_cause(walls.set(three, sl::detail::unchecked_span<const Index>(nullptr, 3), z),
                     "indices is null");
        expect_cause(walls.set(null, indices, z), "vertices has a null");
        expect_cause(walls.set(six, indices, z), "NaN", 4);
        expect_cause(walls.set(three, indices, no_axis), "up is not");
        expect_cause(walls.set({}, indices, z), "past the end", 0);
        for (const Index index : {Index{3}, std::numeric_limits<Index>::max()}) {
            indices[2] = index;
            expect_cause(walls.set(three, indices, z), "past the end", 2);
        }
    };
    try_indices(pages.place<std::uint32_t>(3, support::Edge::back));
    try_indices(pages.place<std::uint16_t>(3, support::Edge::back));
    expect_cause(walls.set(three, {}), "set_triangles");
    expect_cause(walls.set_triangles(three.subspan(0, 2), z), "vertices is not a multiple", sl::no_index,
                 sl::Status::size_mismatch);
    expect_cause(walls.set_triangles(sl::Vec3View(x, x, x, too_many), z),
                 "vertices holds more than max_size");
    expect_cause(walls.set_triangles(null, z), "vertices has a null");
    expect_cause(walls.set_triangles(six, z), "NaN", 4);
    expect_cause(walls.set_triangles(three, no_axis), "up is not");
    EXPECT_EQ(causes_.size(), 10U);
    if constexpr (sizeof(std::size_t) > 4) {
        const std::uint32_t indices[] = {0, 1, 2};
        expect_cause(walls.set(sl::Vec3View(x, x, x, ~std::size_t{0} / 8), indices), "2^32");
    }
    // The old level stays, with its up axis.
    expect_blocked<3>(walls, scene.rays, support::truly_blocked_rays(scene));
}

TEST(MeshForms, HaveAnUpAxisUnlessEmpty) {
    const float x[] = {0, 1, 2};
    const sl::Vec3View vertices(x, x, x, 3);
    sl::MeshOccluder mesh;
    const auto look_with = [&](sl::Vec3 up) {
        sl::Perception3 sight;
        return sight.update({.eye = vertices,
                             .forward = sl::Vec3{1, 0, 0},
                             .cone = sl::Cone::from_fov_degrees(90, 10),
                             .up = up,
                             .occluders = mesh},
                            {.position = vertices});
    };
    ASSERT_OK(mesh.set_triangles(vertices));
    EXPECT_OK(look_with({0, 1, 0}));
    EXPECT_EQ(look_with({0, 0, 1}), sl::Status::invalid_argument);
    ASSERT_OK(mesh.set_triangles(vertices, sl::UpAxis::z));
    EXPECT_EQ(look_with({0, 1, 0}), sl::Status::invalid_argument);
    EXPECT_OK(look_with({0, 0, 1}));
    ASSERT_OK(mesh.set({}, {}));
    EXPECT_OK(look_with({0, 1, 0}));
    EXPECT_OK(look_with({0, 0, 1}));
}

TEST(MeshForms, GiveTheSameLevel) {
    support::Random random(15);
    WallScene<3> scene = support::draw_wall_scene<3>({WallStyle::lattice, 0, 60, 300}, random);
    scene.up = sl::UpAxis::z;
    const std::vector<bool> expected = support::truly_blocked_rays(scene);

    // The indices run down from the largest of 16 bits.
    sl::Vec3Buffer in_order, indexed(0x10000);
    std::vector<std::uint16_t> narrow;
    for (const Wall<3>& wall : scene.walls)
        for (const support::Corner<3>& corner : wall) {
            narrow.push_back(static_cast<std::uint16_t>(0xffff - in_order.size()));
            in_order.push_back(std::bit_cast<sl::Vec3>(corner));
            indexed.set(narrow.back(), std::bit_cast<sl::Vec3>(corner));
        }
    sl::MeshOccluder meshes[3];
    ASSERT_OK(meshes[0].set(indexed, std::vector<std::uint32_t>(narrow.begin(), narrow.end()), scene.up));
    ASSERT_OK(meshes[1].set(indexed, narrow, scene.up));
    ASSERT_OK(meshes[2].set_triangles(in_order, scene.up));
    for (const sl::MeshOccluder& mesh : meshes) {
        EXPECT_EQ(mesh.size(), scene.walls.size());
        expect_blocked<3>(mesh, scene.rays, expected);
    }
}

TEST(MeshForms, TakeAnyContainerAndEmptyBraces) {
    const float x[] = {0, 1, 2};
    const sl::Vec3View vertices(x, x, x, 3);
    sl::MeshOccluder mesh;
    const auto try_containers = [&]<class Index>(std::array<Index, 3> array) {
        const Index plain[] = {0, 1, 2};
        EXPECT_OK(mesh.set(vertices, plain));
        EXPECT_OK(mesh.set(vertices, array));
        EXPECT_OK(mesh.set(vertices, std::span(array)));
        EXPECT_OK(mesh.set(vertices, {array.data(), array.size()}));
        EXPECT_OK(mesh.set(vertices, std::vector<Index>{0, 1, 2}));
    };
    try_containers(std::array<std::uint32_t, 3>{0, 1, 2});
    EXPECT_OK(mesh.set({}, {}));
    EXPECT_EQ(mesh.size(), 0U);
    try_containers(std::array<std::uint16_t, 3>{0, 1, 2});
    EXPECT_EQ(mesh.size(), 1U);
    EXPECT_OK(mesh.set_triangles({}));
    EXPECT_EQ(mesh.size(), 0U);
}

} // namespace
} // namespace tree_checks
