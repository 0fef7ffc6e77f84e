// Where casts hit each kind, against doubles. Every wall but a shape with an inside becomes a list of faces.
#include "walls/cast_checks.hpp"
#include "walls/terrain_cases.hpp"
#include "walls/tile_oracle.hpp"

#include <sightlane/tiles.hpp>

namespace cast_cases {
namespace {

/// A segment or a triangle.
template <int D>
struct TrueFace {
    Value corners[std::size_t{D}];
    std::uint32_t element;

    [[nodiscard]] Value normal() const {
        return unit(outer(corners[1] - corners[0], D == 2 ? Value{0, 0, 1} : corners[D - 1] - corners[0]));
    }

    /// How far inside its rim a point lies, seen along the normal. NaN if it has no size.
    [[nodiscard]] double depth_of(Value point) const {
        double least = 1e300;
        for (std::size_t k = 0; k < D; ++k) {
            const Value edge = corners[(k + 1) % D] - corners[k];
            const double depth = inner(point - corners[k], unit(D == 2 ? edge : outer(normal(), edge)));
            least = depth > least ? least : depth;
        }
        return least;
    }

    [[nodiscard]] double distance_to(Value point) const {
        double least = depth_of(point) >= 0 ? std::abs(inner(point - corners[0], normal())) : 1e300;
        for (std::size_t k = 0; k < D; ++k) {
            const Value edge = corners[(k + 1) % D] - corners[k], offset = point - corners[k];
            const double share = std::clamp(inner(offset, edge) / inner(edge, edge), 0.0, 1.0);
            least = std::min(least, norm(offset - edge * share));
        }
        return least;
    }

    /// Even if the line is moved by `error`.
    [[nodiscard]] bool is_crossed(Value from, Value to, double error) const {
        const Value up = normal();
        const double before = inner(from - corners[0], up), after = inner(to - corners[0], up);
        return before * after < 0 && std::min(std::abs(before), std::abs(after)) > error &&
               depth_of(from + (to - from) * (before / (before - after))) * std::abs(before - after) >
                   2 * error * norm(to - from);
    }
};

template <int D>
using TrueFaces = std::vector<TrueFace<D>>;

/// What the rounding of a fraction may move its point by.
template <int D>
double fraction_error(const WallRay<D>& ray, const Cast& cast) {
    return 0x1p-22 * norm(point_at(ray, cast.fraction) - as_value(ray.from));
}

template <int D>
bool passes_a_face(const TrueFaces<D>& faces, const WallRay<D>& ray, const Cast& cast, double error,
                   std::uint32_t spared = sl::no_index) {
    const Value from = as_value(ray.from), hit = point_at(ray, cast.fraction);
    error += fraction_error(ray, cast);
    return std::ranges::any_of(faces, [&](const TrueFace<D>& face) {
        return face.element != spared && face.is_crossed(from, hit, error);
    });
}

/// Whether the hit lies on a face of its element, and has that face's normal on the side of the start.
template <int D>
bool lies_on_its_face(const TrueFaces<D>& faces, const WallRay<D>& ray, const Cast& cast, double error) {
    const Value hit = point_at(ray, cast.fraction), normal = as_value(cast.normal);
    error += fraction_error(ray, cast);
    return inner(normal, as_value(ray.from) - hit) >= -2 * error &&
           std::ranges::any_of(faces, [&](const TrueFace<D>& face) {
               return face.element == cast.element && face.distance_to(hit) <= error &&
                      norm(outer(face.normal(), normal)) < 1e-4;
           });
}

/// The most that a mesh raises the part of a ray up to its hit, or reaches above a far end.
template <int D>
double most_lift(const WallRay<D>& ray, const Cast& cast, double level_size) {
    const Value from = as_value(ray.from), to = as_value(ray.to);
    const double least = std::min(std::max(32 * largest(to - from), level_size) * 0x1p-15, 0x1p-10);
    return D == 2 ? 0 : 2 * least + 0x1p-18 * (largest(from) + largest(to) * cast.fraction);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(CastHits, AreOnTheNearestEnabledWall) {
    support::Random random(D);
    std::size_t hits = 0, total = 0;
    for (std::size_t round = 0; round < support::scaled(24, 8); ++round) {
        const support::WallStyle style = support::wall_styles[round % 4];
        const int exponent = style == support::WallStyle::grazing ? -20 : random.between(-2, 1) * 30;
        auto scene = support::draw_wall_scene<D>({style, exponent, 60, 150}, random);
        scene.up = random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z;
        support::WallOccluder<D> walls;
        ASSERT_OK(support::set_walls<D>(walls, scene.walls, scene.up));
        ASSERT_OK(walls.set_enabled(50, 10, false));
        const std::vector<Cast> casts = sound_casts<D>(walls, scene.rays);
        if (style == support::WallStyle::wild) // Doubles cannot judge these.
            continue;
        TrueFaces<D> faces(50);
        double reach = 0;
        for (std::uint32_t i = 0; i < 60; ++i)
            for (std::size_t k = 0; k < D; ++k) {
                reach = std::max(reach, largest(as_value(scene.walls[i][k])));
                if (i < faces.size()) {
                    faces[i].corners[k] = as_value(scene.walls[i][k]);
                    faces[i].element = i;
                }
            }
        for (std::size_t i = 0; i < casts.size(); ++i, ++total) {
            const WallRay<D>& ray = scene.rays[i];
            const double error = most_lift(ray, casts[i], 3 * reach) + 0x1p-40 * reach;
            ASSERT_FALSE(passes_a_face(faces, ray, casts[i], error)) << describe(ray, casts[i]);
            ASSERT_TRUE(!casts[i].hits() || lies_on_its_face(faces, ray, casts[i], error))
                << describe(ray, casts[i]);
            hits += casts[i].hits() ? 1U : 0U;
        }
    }
    EXPECT_GT(hits, total / 5);
}

/// With cells that are and are not powers of two, near the origin and far from it.
sl::GroundGrid draw_cast_grid(support::Random& random) {
    constexpr float cells[] = {1, 1, 0.7F, 3, 0.01F, 100};
    const float cell = cells[random.below(std::size(cells))];
    const auto offset = [&] {
        return random.one_in(2) ? 0 : random.symmetric(random.one_in(3) ? 12 : 4) * cell;
    };
    return {2 + random.below(9),
            2 + random.below(9),
            cell,
            {offset(), offset()},
            random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z};
}

/// Some have an end that is far outside the grid.
CastRays<3> draw_grid_casts(support::Random& random, const sl::GroundGrid& grid) {
    CastRays<3> rays;
    while (rays.size() < 200) {
        const auto [from, to] = grid_cases::draw_terrain_ray(random, grid, 1, grid.cell_size);
        WallRay<3> ray{as_corner(from), as_corner(to)};
        if (random.one_in(8)) {
            const bool from_afar = random.one_in(4);
            ray.to = rounded<3>(point_at(ray, std::ldexp(1.0, random.between(4, from_afar ? 12 : 80))));
            if (from_afar)
                std::swap(ray.from, ray.to);
        }
        rays.push_back(ray);
    }
    return rays;
}

/// Swaps between the world's axes and the grid's x, y and up.
Corner<3> in_grid_order(const sl::GroundGrid& grid, const Corner<3>& point) {
    return as_corner(grid_cases::in_world_order(grid, support::as_vec<3>(point)));
}

Value on_grid(const sl::GroundGrid& grid, double x, double y, double height = 0) {
    return {grid.origin.x + x * grid.cell_size, grid.origin.y + y * grid.cell_size, height};
}

TrueFaces<2> faces_of(const grid_cases::Tiles& level) {
    TrueFaces<2> faces;
    for (std::uint32_t i = 0; i < level.elements.size(); ++i) {
        const std::uint32_t x = i % level.grid.width, y = i / level.grid.width;
        const Value corners[] = {on_grid(level.grid, x, y), on_grid(level.grid, x + 1, y),
                                 on_grid(level.grid, x + 1, y + 1), on_grid(level.grid, x, y + 1)};
        for (int k = 0; k < 4 && level.elements[i] != 0; ++k)
            faces.push_back({{corners[k], corners[(k + 1) % 4]}, i});
    }
    return faces;
}

TEST(CastHits, AreOnTheNearestTileIn2DAnd3D) {
    support::Random random(5);
    std::size_t hits = 0, total = 0;
    for (std::size_t round = 0; round < support::scaled(40, 6); ++round) {
        const sl::GroundGrid grid = draw_cast_grid(random);
        auto level = grid_cases::blank_level<std::uint8_t>(grid);
        for (std::uint8_t& tile : level.elements)
            tile = random.one_in(4) ? 1 : 0;
        sl::TileOccluder tiles;
        ASSERT_OK(tiles.set(grid, level.elements));
        const CastRays<3> upright = draw_grid_casts(random, grid);
        CastRays<2> rays;
        for (const WallRay<3>& ray : upright) {
            const Corner<3> from = in_grid_order(grid, ray.from), to = in_grid_order(grid, ray.to);
            rays.push_back({{from[0], from[1]}, {to[0], to[1]}});
        }
        const std::vector<Cast> casts = sound_casts<2>(tiles, rays);
        std::vector<Cast> in_3d = sound_casts<3>(tiles, upright);
        const TrueFaces<2> faces = faces_of(level);
        for (std::size_t i = 0; i < rays.size(); ++i, ++total) {
            const WallRay<2>& ray = rays[i];
            const Cast& cast = casts[i];
            in_3d[i].normal = in_grid_order(grid, in_3d[i].normal);
            ASSERT_TRUE(ray.from == ray.to || in_3d[i] == cast) << describe(upright[i], in_3d[i]);
            const auto own = grid_cases::tile_of(level, grid_cases::place_of(grid, ray.from[0], ray.from[1]));
            const auto spared =
                is_on(grid, own) ? static_cast<std::uint32_t>(level.index(own.x, own.y)) : sl::no_index;
            ASSERT_FALSE(passes_a_face(faces, ray, cast, grid.cell_size / 128.0, spared))
                << describe(ray, cast);
            ASSERT_TRUE(!cast.hits() ||
                        (cast.element != spared && lies_on_its_face(faces, ray, cast, grid.cell_size / 64.0)))
                << round << ": " << describe(ray, cast);
            hits += cast.hits() ? 1U : 0U;
        }
    }
    EXPECT_GT(hits, total / 5);
}

TrueFaces<3> faces_of(const grid_cases::Heights& level, sl::CellSplit split) {
    TrueFaces<3> faces;
    for (std::uint32_t y = 0; y + 1 < level.grid.height; ++y)
        for (std::uint32_t x = 0; x + 1 < level.grid.width; ++x)
            for (const grid_cases::GroundTriangle& triangle : cell_triangles(level, split, x, y)) {
                TrueFace<3>& face = faces.emplace_back();
                face.element = y * level.grid.width + x;
                for (std::size_t k = 0; k < 3; ++k)
                    face.corners[k] = on_grid(level.grid, triangle.corners[k][0], triangle.corners[k][1],
                                              triangle.corners[k][2]);
            }
    return faces;
}

TEST(CastHits, AreWhereARayFirstMeetsTheGround) {
    support::Random random(6);
    std::size_t from_above = 0, buried = 0, from_the_side = 0;
    for (std::size_t round = 0; round < support::scaled(40, 10); ++round) {
        const sl::GroundGrid grid = draw_cast_grid(random);
        const grid_cases::Heights level = grid_cases::draw_heights(random, grid, grid.cell_size);
        const sl::CellSplit split = grid_cases::both_splits[round % 2];
        sl::TerrainOccluder terrain;
        ASSERT_OK(terrain.set(grid, level.elements, split));
        const CastRays<3> rays = draw_grid_casts(random, grid);
        const std::vector<Cast> casts = sound_casts<3>(terrain, rays);
        const TrueFaces<3> faces = faces_of(level, split);
        // The margin of terrain.hpp, at the steepest slope that is drawn.
        const double error = 0x1p-20 * 18 * (largest(on_grid(grid, 0, 0)) + 11 * grid.cell_size);
        const auto place_of = [&](Value p) {
            return grid_cases::ExactPlace{(p.x - grid.origin.x) / grid.cell_size,
                                          (p.y - grid.origin.y) / grid.cell_size, p.z};
        };
        const auto depth_of = [&](Value p, sl::CellSplit by) {
            return ground_at(level, by, place_of(p)) - p.z;
        };
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const WallRay<3> ray{in_grid_order(grid, rays[i].from), in_grid_order(grid, rays[i].to)};
            Cast cast = casts[i];
            cast.normal = in_grid_order(grid, cast.normal);
            const Value from = as_value(ray.from), hit = point_at(ray, cast.fraction);
            const bool comes_straight_back =
                inner(as_value(cast.normal), unit(from - as_value(ray.to))) > 0.999999;
            if (ray.from == ray.to)
                continue;
            if (grid_cases::is_over(grid, grid_cases::ground_place(grid, support::as_vec<3>(rays[i].from))) &&
                depth_of(from, split) > error) {
                // Between the two splits it stands on the ground, and is raised.
                if (depth_of(from, grid_cases::other_split(split)) > error) {
                    ASSERT_TRUE(cast.fraction == 0 && comes_straight_back) << describe(ray, cast);
                    ++buried;
                }
                continue;
            }
            ASSERT_FALSE(passes_a_face(faces, ray, cast, error)) << round << ": " << describe(ray, cast);
            if (!cast.hits())
                continue;
            if (lies_on_its_face(faces, ray, cast, error) && cast.normal[2] > 0) {
                ++from_above;
                continue;
            }
            const double slack = error + fraction_error(ray, cast);
            const Value low = hit - on_grid(grid, 0, 0),
                        high = on_grid(grid, grid.width - 1, grid.height - 1) - hit;
            const bool on_the_rim = std::abs(std::min({low.x, low.y, high.x, high.y})) <= slack;
            ASSERT_TRUE(comes_straight_back && (on_the_rim || cast.fraction == 0) &&
                        depth_of(hit, split) >= -16 * slack)
                << round << ": " << describe(ray, cast);
            ++from_the_side;
        }
    }
    EXPECT_GT(std::min({from_above, buried, from_the_side}), 20U);
}

/// Whether the normal is that of the plane that touches the shape at the hit: nothing near the hit and over
/// that plane is inside the shape, as the shape is convex.
template <int D>
bool lies_on_its_shape(const support::TrueShape<D>& shape, const WallRay<D>& ray, const Cast& cast,
                       double error, double unit_size) {
    const Value from = as_value(ray.from), hit = point_at(ray, cast.fraction), normal = as_value(cast.normal);
    const bool at_an_end = cast.fraction == 0 || cast.fraction > 0.9999999F;
    const double margin = error + (at_an_end ? unit_size / 100 : 0);
    // It may be in the seam between two boxes, so it stops at once, and there is no face ahead of it.
    const bool runs_along_an_edge =
        cast.fraction == 0 && !shape.is_round() &&
        std::abs(shape.distance_to_surface(hit + normal * (unit_size / 1000))) <= error &&
        cosine(normal, from - as_value(ray.to)) > 0.999999;
    const Value across = unit(outer(normal, D == 2 ? Value{0, 0, 1} : Value{0.36, 0.48, 0.8}));
    for (const Value way : {across, D == 2 ? across : outer(across, normal)}) {
        const Value middle = hit + normal * (16 * margin + unit_size / 200);
        if (!runs_along_an_edge && shape.chord(middle - way * unit_size, middle + way * unit_size))
            return false;
    }
    return std::abs(shape.distance_to_surface(hit)) <= margin && !shape.holds(from, -error) &&
           inner(normal, from - hit) >= -16 * margin;
}

TEST_ON_SEGMENTS_AND_TRIANGLES(CastHits, AreOnTheNearestSolidShape) {
    support::Random random(D);
    std::size_t hits[4] = {};
    for (std::size_t round = 0; round < support::scaled(16, 16); ++round) {
        const support::ShapeRecipe recipe{.style = support::shape_styles[round % 4],
                                          .exponent = round < 8 ? 0 : random.between(-12, 12),
                                          .shapes = 24,
                                          .rays = 200,
                                          .smoke = true,
                                          .up = random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z};
        const auto scene = support::draw_shape_scene<D>(recipe, random), solid = without_smoke(scene);
        sl::ShapeOccluder<D> things, solids;
        ASSERT_OK(set_shapes(things, scene));
        ASSERT_OK(set_shapes(solids, solid));
        const CheckedCasts checked = checked_casts<D>(things, solids, scene.rays);
        ASSERT_STREQ(checked.fault, nullptr) << describe(scene.rays[checked.ray], checked.casts[checked.ray]);
        const support::TrueShapes<D> truth(solid);
        const double unit_size = std::ldexp(1.0, recipe.exponent);
        for (std::size_t i = 0; i < scene.rays.size(); ++i) {
            const WallRay<D>& ray = scene.rays[i];
            const Cast& cast = checked.casts[i];
            // A subnormal fraction has too few digits to judge.
            if (largest(as_value(ray.to)) > 1e30 * unit_size)
                continue;
            const Value from = as_value(ray.from), hit = point_at(ray, cast.fraction);
            for (std::uint32_t k = 0; k < truth.shapes.size(); ++k) {
                const support::TrueShape<D>& shape = truth.shapes[k];
                if (shape.is_left_out())
                    continue;
                const double error = shape.accuracy(from, as_value(ray.to)) + 2 * fraction_error(ray, cast);
                if (shape.kind.form == sl::ShapeForm::instance) {
                    TrueFaces<D> faces(shape.corners.size() / D, {{}, k});
                    for (std::size_t c = 0; c < shape.corners.size(); ++c)
                        faces[c / D].corners[c % D] = shape.corners[c];
                    const double lifted = error + most_lift(ray, cast, 20 * unit_size);
                    ASSERT_FALSE(passes_a_face(faces, ray, cast, lifted)) << describe(ray, cast);
                    ASSERT_TRUE(cast.element != k || lies_on_its_face(faces, ray, cast, lifted))
                        << round << ": " << describe(ray, cast);
                } else {
                    const bool may_spare = shape.distance_to_surface(from) < unit_size / 100 + error;
                    ASSERT_TRUE(may_spare || !shape.chord(from, hit, -error))
                        << round << ", shape " << k << ": " << describe(ray, cast);
                    ASSERT_TRUE(cast.element != k || lies_on_its_shape(shape, ray, cast, error, unit_size))
                        << round << ": " << describe(ray, cast);
                }
                hits[static_cast<std::size_t>(shape.kind.form)] += cast.element == k ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(std::ranges::min(hits), 5U);
}

} // namespace
} // namespace cast_cases
