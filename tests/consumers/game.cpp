// A program as a user would write it. CI builds it outside the checkout, in each way that one can get the
// library.
#include <sightlane/sightlane.hpp>
#include <sightlane/version.hpp>

#include <cstdio>

namespace sl = sightlane;

int main() {
    // A queue along +x, one unit apart, all facing its head: each sees the next two, if there are that many.
    constexpr std::size_t count = 100;
    sl::Vec3Buffer position(count);
    for (std::size_t i = 0; i < count; ++i)
        position.x()[i] = static_cast<float>(i);
    const sl::Vec3 forward{1.0F, 0.0F, 0.0F};
    const sl::Cone cone = sl::Cone::from_fov_degrees(90.0F, 2.0F);

    sl::MaskBuffer sees_player(count);
    sl::Perception3 sight;
    sl::Status status = sl::in_cone(position, forward, cone, {50.5F, 0.0F, 0.0F}, sees_player);
    if (status == sl::Status::ok)
        status = sight.update({.eye = position, .forward = forward, .cone = cone, .self = sl::same_index},
                              {.position = position});
    if (status != sl::Status::ok) {
        std::puts(sl::last_failure().cause);
        return 1;
    }

    std::printf("Sightlane %s on %s: %zu see the player, %zu pairs\n", sl::version_string(),
                sl::to_string(sl::active_backend()), sees_player.count(), sight.pair_count());
    const bool right = sees_player.count() == 2 && sight.pair_count() == 2 * count - 3;
    return right && sl::version() == SIGHTLANE_VERSION ? 0 : 1;
}
