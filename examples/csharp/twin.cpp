// The frames of Game.cs through the C++ API, on the scalar back end and one thread. Prints their hash.
#include <sightlane/sightlane.hpp>

#include <cstdio>
#include <cstdlib>

namespace sl = sightlane;

namespace {

constexpr std::size_t agent_count = 1900;
constexpr int frame_count = 60;
constexpr std::uint32_t ray_budget = 1024;

void check(sl::Status status) {
    if (status != sl::Status::ok) {
        std::fprintf(stderr, "%s\n", sl::last_failure().cause);
        std::exit(EXIT_FAILURE);
    }
}

void smoke(void* /*context*/, const sl::RayBlock3& rays, sl::MaskSpan clear) {
    for (std::size_t i = 0; i < rays.size(); ++i)
        if (rays.to[i].z > 50)
            clear.set(i, false);
}

class Game {
public:
    Game() {
        for (std::size_t i = 0; i < agent_count; ++i) {
            position_.push_back({random(64), random(2), random(64)});
            speed_.push_back(random(0.5F));
            forward_.push_back({random(1), 0, random(1)});
            ids_.push_back(1000 + i);
        }
        std::vector<std::uint8_t> solid(std::size_t{64} * 64);
        for (std::size_t i = 0; i < solid.size(); i += 7)
            solid[i] = 1;
        check(town_.set({.width = 64, .height = 64, .cell_size = 2, .origin = {-64, -64}}, solid));
    }

    void play(int frame) {
        steer({static_cast<float>(frame - 30), 0, 5});
        check(town_.set_tile(32, 32, frame % 2 == 0));
        const sl::Cone cone = sl::Cone::from_fov_degrees(100, 12).with_near_radius(1);
        const sl::Observers3 observers{.eye = position_,
                                       .forward = forward_,
                                       .cone = cone,
                                       .self = sl::same_index,
                                       .occluders = {town_, sl::Occluder3{smoke}}};
        const sl::Targets3 targets{.position = position_};
        perceive(observers, targets);
        track(observers, targets, frame * 0.25);
    }

    [[nodiscard]] unsigned long long hash() const { return hash_; }

private:
    void steer(sl::Vec3 player) {
        check(sl::turn_to_face(forward_, position_, player, 0.05F, forward_));
        check(sl::in_cone(position_, forward_, sl::Cone::from_fov_degrees(60, 40), player, sees_player_));
        check(sl::move_towards(position_, player, speed_, position_, {.where = sees_player_}));
        for (const std::size_t i : sees_player_)
            mix_float(position_[i].x);
    }

    void perceive(const sl::Observers3& observers, const sl::Targets3& targets) {
        check(sight_.update(observers, targets));
        for (std::size_t i = 0; i < agent_count; ++i)
            for (const std::uint32_t target : sight_.targets_of(i))
                mix(target);
        check(sl::count_targets(sight_, position_, targets, neighbours_, {.range = 5.0F}));
        for (const float count : neighbours_)
            mix_float(count);
    }

    void track(const sl::Observers3& observers, const sl::Targets3& targets, double seconds) {
        check(tracker_.update(observers, targets,
                              {.seconds = seconds, .observer_ids = ids_, .target_ids = ids_},
                              {.occlusion = true, .ray_budget = ray_budget, .query = {.nearest = 4}}));
        for (const auto events : {tracker_.gained(), tracker_.lost(), tracker_.alerted()})
            for (const sl::SightEvent& event : events)
                mix(event.observer << 32 | event.target);
        sl::Contact3 contacts[4];
        for (const sl::Contact3& contact : tracker_.contacts_of(ids_[7], contacts))
            mix_float(contact.awareness);

        const sl::Rays3 rays = tracker_.rays();
        for (std::size_t i = 0; i < rays.size(); ++i)
            clear_rays_.set(i, (rays.from[i].x < 0) == (rays.to[i].x < 0));
        check(tracker_.answer(rays.ticket, clear_rays_.subspan(0, rays.size())));
    }

    float random(float scale) {
        seed_ = seed_ * 1664525 + 1013904223;
        return static_cast<float>(static_cast<std::int32_t>(seed_) >> 8) * scale * 0x1p-23F;
    }

    void mix(std::uint64_t word) { hash_ = (hash_ ^ hash_ >> 29 ^ word) * 0x9e3779b97f4a7c15; }
    void mix_float(double value) { mix(std::bit_cast<std::uint64_t>(value)); }

    sl::Vec3Buffer position_, forward_;
    sl::FloatBuffer speed_;
    std::vector<std::uint64_t> ids_;
    sl::MaskBuffer sees_player_{agent_count}, clear_rays_{ray_budget};
    std::vector<float> neighbours_ = std::vector<float>(agent_count);
    sl::TileOccluder town_;
    sl::Perception3 sight_;
    sl::Tracker3 tracker_;
    std::uint32_t seed_ = 1;
    std::uint64_t hash_ = 0;
};

} // namespace

int main() {
    check(sl::set_backend(sl::Backend::scalar));
    Game game;
    for (int frame = 0; frame < frame_count; ++frame)
        game.play(frame);
    std::printf("%016llx\n", game.hash());
}
