// Prints what the C++ API answers, for the C# sweeps to compare. Nothing here goes through the C API or comes
// from the generator's table. Each line is a kind and its fields, with tabs between.
#include "c_api/kernel_calls.hpp"

#include <cstddef>
#include <iostream>
#include <string>

namespace {

using namespace kernel_calls;

std::span<const unsigned char> bytes_of(const Memory& m) {
    return {reinterpret_cast<const unsigned char*>(&m), sizeof m};
}

void print_memory(const Memory& m) {
    std::cout << "memory";
    for (const unsigned byte : bytes_of(m))
        std::cout << '\t' << byte;
#define FIELD(name) "\nfield\t" #name "\t" << offsetof(Memory, name)
    std::cout << FIELD(structs) << FIELD(masks) << FIELD(found) << FIELD(inputs) << FIELD(outputs)
              << FIELD(cones) << FIELD(whole_cones) << FIELD(indices) << FIELD(some_indices) << FIELD(chosen)
              << FIELD(choice) << '\n';
#undef FIELD
}

/// A status, and after a failure its cause and its index.
std::string outcome(int status) {
    const sl::Failure why = sl::last_failure();
    const std::string failure = std::string(why.cause) + " " + std::to_string(static_cast<int>(why.index));
    return std::to_string(status) + (status != 0 ? " " + failure : "");
}

/// The scenes with a null or overlapping output are left to the C tests.
void print_kernels(const Memory& before) {
    for (const Scene& scene : scenes)
        for (int row = 0; row < static_cast<int>(std::size(rows)) && scene.fault <= Fault::short_output;
             ++row) {
            Memory m = before;
            const int status = call<false>(row, scene, m);
            std::uint64_t hash = 0;
            for (const unsigned char byte : bytes_of(m))
                hash = (hash ^ byte) * 0x100000001b3;
            std::cout << "kernel\t" << rows[row].cpp << '\t' << rows[row].arguments << '\t' << scene.count
                      << '\t' << scene.singles << '\t' << scene.options << '\t'
                      << (scene.fault == Fault::short_output) << '\t' << outcome(status) << ' ' << hash
                      << '\n';
        }
}

// A value as its numbers, in the order of its members. A float is its bits.

std::string text(std::integral auto n) { return " " + std::to_string(+n); }
std::string text(float x) { return text(std::bit_cast<std::uint32_t>(x)); }
std::string text(double x) { return text(std::bit_cast<std::uint64_t>(x)); }
std::string text(sl::Status status) { return " " + outcome(static_cast<int>(status)); }
std::string text(const char* words) { return std::string(" ") + words; }
std::string text(sl::Vec2 v) { return text(v.x) + text(v.y); }
std::string text(sl::Vec3 v) { return text(v.x) + text(v.y) + text(v.z); }
std::string text(sl::Range range) { return text(range.first) + text(range.count); }

std::string text(sl::Cone cone) {
    return text(cone.valid()) + text(cone.min_cosine()) + text(cone.range()) + text(cone.near_radius());
}

std::string text(const sl::GroundGrid& g) {
    return text(g.width) + text(g.height) + text(g.cell_size) + text(g.origin) + text(static_cast<int>(g.up));
}

std::string text(sl::Explanation e) { return text(static_cast<int>(e.reason)) + text(e.occluder); }

std::string text(const sl::SightEvent& e) {
    return text(e.observer) + text(e.target) + text(e.observer_index) + text(e.target_index);
}

template <int D>
std::string text(const sl::Contact<D>& c) {
    return text(c.target) + text(c.last_seen_seconds) + text(c.last_seen_position) + text(c.visibility) +
           text(c.awareness) + text(c.seen) + text(c.alert);
}

template <int D>
std::string text(const sl::ForgottenEvent<D>& e) {
    return text(sl::SightEvent{e.observer, e.target, e.observer_index, e.target_index}) + text(e.contact);
}

template <class List>
requires requires(const List& list) { list.size() + sizeof list[0]; }
std::string text(const List& list) {
    std::string all;
    for (std::size_t i = 0; i < list.size(); ++i)
        all += text(list[i]);
    return all;
}

template <int D>
std::string text(const sl::Rays<D>& r) {
    return text(r.ticket) + text(r.from) + text(r.to) + text(r.observer) + text(r.target);
}

std::string text(const sl::RayIndices& r) { return text(r.observer) + text(r.target); }

void say(const char* call, const auto&... values) {
    std::cout << "call\t" << call << '\t' << (text(values) + ...) << '\n';
}

void print_values(const Memory& m) {
    say("Cone", sl::Cone::from_fov_degrees(70, 3), sl::Cone::from_fov_radians(2, 5).with_near_radius(1),
        sl::Cone::from_cosine(0.25F), sl::Cone().valid(), sl::Cone::from_cosine(2).valid());
    const sl::MaskView mask(m.masks[0], most);
    say("Mask", mask.count(), mask.any(), mask.all());
    say("Library", sl::split(1000, 3, 1), sl::mask_words(65), sl::version(), sl::version_string(),
        sl::float_mode_is_default(), sl::available_backends().size(), sl::to_string(sl::active_backend()),
        sl::to_string(sl::Status::overlap), sl::set_backend(sl::active_backend()));
}

template <int D>
sl::VecView<D> vectors_of(const Memory& m, int k, std::size_t n) {
    const float* const arrays[] = {m.inputs[k][0], m.inputs[k][1], m.inputs[k][2]};
    return sl::VecView<D>(arrays, n);
}

template <int D>
void print_sight(const Memory& m, const sl::Occluders<D>& walls) {
    sl::MaskBuffer clear(most);
    const sl::Status status =
        sl::line_of_sight(vectors_of<D>(m, 0, most), vectors_of<D>(m, 1, most), walls, clear);
    say("Sight", status, clear);
}

void print_walls(const Memory& m) {
    const sl::GroundGrid grid{8, 6, 0.5F, {-2, -1.5F}, sl::UpAxis::z};
    std::uint8_t solid[48] = {};
    for (std::uint8_t i = 0; i < 48; i += 11)
        solid[i] = i;
    sl::TileOccluder tiles;
    sl::TerrainOccluder terrain;
    sl::SegmentOccluder segments;
    sl::MeshOccluder mesh;
    say("Set", tiles.set(grid, std::span(solid).first(47)));
    say("Set", tiles.set(grid, solid));
    say("Set", terrain.set(grid, std::span(m.inputs[2][0], 48)));
    say("Set", segments.set(vectors_of<2>(m, 2, 6), vectors_of<2>(m, 3, 6)));
    say("Set", mesh.set(vectors_of<3>(m, 2, most), std::span(m.indices, 36)));
    say("SetTile", tiles.set_tile(7, 2, true));
    say("SetHeight", terrain.set_height(7, 2, 3));
    say("SetEnabled", segments.set_enabled(1, 2, false));
    say("SetEnabled", mesh.set_enabled(1, 2, false));
    say("Grid", tiles.grid());
    say("Grid", terrain.grid());
    say("Size", segments.size());
    say("Size", mesh.size());
    for (std::uint32_t i = sl::no_index; i != 64; ++i) {
        say("Solid", tiles.solid(i % 8, i / 8));
        say("Height", terrain.height(i % 8, i / 8));
        say("Enabled", segments.enabled(i));
        say("Enabled", mesh.enabled(i));
    }
    sl::MaskBuffer on_solid(most);
    say("SolidAt", tiles.solid_at(vectors_of<2>(m, 0, most), on_solid));
    say("OnSolid", on_solid);
    say("SolidAt", tiles.solid_at(vectors_of<3>(m, 1, most), on_solid));
    say("OnSolid", on_solid);
    print_sight<2>(m, tiles);
    print_sight<2>(m, segments);
    print_sight<3>(m, tiles);
    print_sight<3>(m, terrain);
    print_sight<3>(m, mesh);

    std::uint16_t short_indices[30] = {};
    for (std::size_t i = 0; i < 30; ++i)
        short_indices[i] = static_cast<std::uint16_t>(m.indices[i]);
    say("Set", terrain.set(grid, std::span(m.inputs[3][0], 48), sl::CellSplit::falling));
    print_sight<3>(m, terrain);
    say("Set", mesh.set(vectors_of<3>(m, 3, most), std::span(m.indices, 36), sl::UpAxis::z));
    print_sight<3>(m, mesh);
    say("Set", mesh.set(vectors_of<3>(m, 2, most), short_indices, sl::UpAxis::z));
    print_sight<3>(m, mesh);
    say("SetTriangles", mesh.set_triangles(vectors_of<3>(m, 2, 30), sl::UpAxis::z));
    print_sight<3>(m, mesh);

    sl::TileFog fog;
    sl::MaskBuffer lit(most);
    say("Update", fog.update(tiles, vectors_of<2>(m, 0, 5), vectors_of<2>(m, 1, 5),
                             sl::Cone::from_fov_degrees(100, 2), {.where = sl::MaskView(m.masks[1], 5)}));
    say("Visible", fog.visible());
    say("Grid", fog.grid());
    say("VisibleAt", fog.visible_at(vectors_of<2>(m, 2, most), lit));
    say("Lit", lit);
    say("VisibleAt", fog.visible_at(vectors_of<3>(m, 3, most), lit));
    say("Lit", lit);
    say("VisibleAt", fog.visible_at(vectors_of<2>(m, 2, most), 0.25F, lit));
    say("Lit", lit);
    say("VisibleAt", fog.visible_at(vectors_of<3>(m, 3, most), 0.25F, lit));
    say("Lit", lit);
}

template <int D>
void print_outlines(const Memory& m, const sl::Occluders<D>& walls) {
    static constexpr std::uint32_t sees_through[] = {1, 0, 1, 0};
    sl::OutlineOptions<D> all{.tolerance = 0.125F, .sees_through = sees_through};
    if constexpr (D == 3)
        all.up = {0, 0, 1};
    sl::ViewOutline<D> outline;
    for (const sl::OutlineOptions<D>& options : {sl::OutlineOptions<D>{}, all}) {
        say("Update", outline.update(vectors_of<D>(m, 0, 4), vectors_of<D>(m, 1, 4),
                                     sl::Cone::from_fov_degrees(200, 3), walls, options));
        say("ObserverCount", outline.observer_count());
        for (std::size_t i = 0; i <= 4; ++i)
            say("PointsOf", outline.points_of(i));
    }
}

template <int D>
void print_shapes(const Memory& m, const std::vector<sl::Shape<D>>& kinds) {
    static constexpr std::uint32_t kind[] = {4, 0, 3, 1, 2};
    const auto& turn = m.inputs[5];
    sl::ShapeOccluder<D> shapes;
    sl::Placements<D> placed{.position = vectors_of<D>(m, 4, 5)};
    say("Set", shapes.set(kinds[0], placed));
    print_sight<D>(m, shapes);
    say("Set", shapes.set(kinds, placed));
    print_sight<D>(m, shapes);
    print_outlines<D>(m, shapes);
    placed.kind = kind;
    placed.scale = std::span(turn[3], 5);
    if constexpr (D == 2)
        placed.forward = vectors_of<2>(m, 5, 5);
    else
        placed.rotation = sl::QuatView(turn[0], turn[1], turn[2], turn[3], 5);
    say("Set", shapes.set(kinds, placed));
    print_sight<D>(m, shapes);
    say("Size", shapes.size());
}

void print_shapes(const Memory& m) {
    using sl::Shape2, sl::Shape3;
    sl::SegmentOccluder segments;
    sl::MeshOccluder mesh;
    say("Limits", sl::min_shape_size, sl::max_shape_size, sl::min_shape_scale, sl::max_shape_scale,
        sl::ShapeOccluder2::max_size);
    say("Set", segments.set(vectors_of<2>(m, 2, 2), vectors_of<2>(m, 3, 2)));
    say("SetTriangles", mesh.set_triangles(vectors_of<3>(m, 2, 12)));
    print_shapes<2>(m, {Shape2::segments(segments), Shape2::circle(0.3F), Shape2::box({0.25F, 0.5F}),
                        Shape2::capsule(0.2F, 0.9F), Shape2::circle(1).with_sight_depth(1.5F)});
    print_shapes<3>(m, {Shape3::mesh(mesh), Shape3::sphere(0.3F), Shape3::box({0.25F, 0.5F, 0.75F}),
                        Shape3::capsule(0.2F, 0.9F), Shape3::sphere(1).with_sight_depth(1.5F)});
}

/// With `everything`, no member keeps its default. Observers and targets differ in count, place and id.
template <int D>
struct World {
    static constexpr std::size_t observer_count = 40;
    static constexpr std::uint64_t awake = ~0x1021ULL;

    const Memory& m;
    std::uint64_t ids[observer_count + most];
    sl::Observers<D> observers;
    sl::Targets<D> targets;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;

    [[nodiscard]] sl::VecView<D> vectors(int k, std::size_t n) const { return vectors_of<D>(m, k, n); }

    World(const Memory& memory, bool everything) : m(memory) {
        for (std::size_t i = 0; i < std::size(ids); ++i)
            ids[i] = (std::uint64_t{1} << 40) - i;
        observers.eye = vectors(0, observer_count);
        observers.forward = vectors(1, observer_count);
        observers.cone = sl::Cone::from_fov_degrees(120, 2.5F);
        targets.position = vectors(2, most);
        frame.observer_ids = {ids, observer_count};
        frame.target_ids = {ids + observer_count, most};
        if (!everything)
            return;
        observers.self = std::span(m.indices, observer_count);
        observers.sees_layers = 6U;
        observers.occluders = cpp_physics<D>();
        observers.where = sl::MaskView(&awake, observer_count);
        observers.sees_through = std::span(m.some_indices + 1, observer_count);
        targets.layers = m.indices;
        targets.radius = 0.125F;
        frame.gain_cone = sl::Cone::from_fov_degrees(90, 1.5F);
        frame.visibility_factor = std::span(m.inputs[3][0], most);
        options = {true,  500,   0.3F, 9.0F, 0.25F, 0.5F, {.nearest = 30, .max_pairs = 5000, .sorted = true},
                   false, 0.01F, 0.2F, 0.25F};
        frame.cone_factor = 0.75F;
        if constexpr (D == 3) {
            observers.vertical_fov_degrees = 50.0F;
            observers.up = {0, 0, 1};
        }
    }
};

template <int D>
void print_counts(sl::PairView pairs, const World<D>& world) {
    float counts[World<D>::observer_count] = {};
    const sl::Status status = sl::count_targets(pairs, world.observers.eye, world.targets, counts);
    say("Counts", status, std::span(counts));
}

template <int D>
void print_explanations(const World<D>& world) {
    for (std::size_t i = 0; i <= most; ++i) {
        sl::Explanation why;
        const sl::Status status =
            sl::explain(world.observers, world.targets, i % world.observer_count, i, why, {.nearest = 5});
        say("Explain", status);
        if (status == sl::Status::ok)
            say("Why", why, sl::to_string(why), sl::to_string(why.reason));
    }
}

template <int D>
void print_perception(const World<D>& world) {
    sl::Perception<D> sight;
    say("Update", sight.update(world.observers, world.targets, {.max_pairs = 1}));
    say("Update", sight.update(world.observers, world.targets, {.max_rays = 1}));
    say("Update", sight.update(world.observers, world.targets, world.options.query));
    say("PairCount", sight.pair_count());
    say("ObserverCount", sight.observer_count());
    say("TargetCount", sight.target_count());
    print_counts(sight, world);
    print_explanations(world);
    for (std::size_t i = 0; i <= most; ++i) {
        say("TargetsOf", sight.targets_of(i));
        std::span<const std::uint32_t> observers;
        const sl::Status status = sight.observers_of(i, observers);
        say("ObserversOf", status, observers);
    }
}

template <int D>
void print_changes(sl::Tracker<D>& tracker, const World<D>& world) {
    const std::uint64_t observer = world.frame.observer_ids[1];
    const std::span<const std::uint64_t> targets = world.frame.target_ids;
    const sl::Stimulus<D> noise[] = {{observer, targets[0], world.vectors(5, 1)[0], 0.75F, 0.125F}};
    say("Stimulate", tracker.stimulate(noise));
    say("Forget", tracker.forget(observer, targets[1]));
    say("ForgetTarget", tracker.forget_target(targets[2]));
    say("ShiftOrigin", tracker.shift_origin(world.vectors(6, 1)[0]));
    std::vector<std::uint8_t> bytes(tracker.saved_size());
    say("SavedSize", bytes.size());
    say("Save", tracker.save(std::as_writable_bytes(std::span(bytes))));
    say("Bytes", bytes);
    say("ForgetTarget", tracker.forget_target(targets[3]));
    say("Load", tracker.load(std::as_bytes(std::span(bytes))));
}

template <int D>
void print_tracker(World<D> world) {
    sl::Tracker<D> tracker;
    for (int step = 0; step < 6; ++step) {
        world.frame.seconds += 0.25;
        static constexpr std::uint64_t held = 0x3333;
        world.frame.hold =
            step == 2 ? std::optional(sl::MaskView(&held, world.observer_count)) : std::nullopt;
        world.targets.position = world.vectors(2 + step / 2, most);
        say("Update", tracker.update(world.observers, world.targets, world.frame, world.options));
        say("Gained", tracker.gained());
        say("Lost", tracker.lost());
        say("Alerted", tracker.alerted());
        say("Calmed", tracker.calmed());
        say("Forgotten", tracker.forgotten());
        say("RayIndices", tracker.ray_indices());
        say("PairCount", tracker.pair_count());
        say("Rays", tracker.rays());
        const std::vector<std::uint64_t> clear(8, world.m.masks[0][0]);
        say("Answer",
            tracker.answer(tracker.rays().ticket, sl::MaskView(clear.data(), tracker.rays().size())));
        if (step == 3)
            print_changes(tracker, world);
    }
    print_counts(tracker, world);
    for (std::size_t i = 0; i < world.observer_count; ++i) {
        sl::Explanation why;
        const sl::Status status =
            tracker.explain(world.observers, world.targets, world.frame, world.options, i, 3 * i, why);
        say("Explain", status, why);
        say("TargetsOf", tracker.targets_of(i));
    }
    world.frame.grouped = true;
    say("Update", tracker.update(world.observers, world.targets, world.frame, world.options));
    sl::Tracker<D> copy;
    say("CopyFrom", copy.copy_from(tracker));
    for (const std::uint64_t observer : world.frame.observer_ids) {
        sl::Contact<D> contacts[20];
        say("ContactCount", copy.contact_count(observer));
        say("ContactsOf", copy.contacts_of(observer, contacts));
        const auto contact = copy.contact(observer, world.frame.target_ids[0]);
        say("Contact", std::span(contact ? &*contact : nullptr, contact ? 1 : 0));
    }
}

template <int D>
void print_objects(const Memory& m) {
    for (const bool everything : {false, true}) {
        const World<D> world(m, everything);
        print_perception(world);
        print_tracker(world);
    }
}

} // namespace

int main() {
    const Memory memory = make_memory();
    print_memory(memory);
    print_kernels(memory);
    print_values(memory);
    print_walls(memory);
    print_shapes(memory);
    print_objects<2>(memory);
    print_objects<3>(memory);
}
