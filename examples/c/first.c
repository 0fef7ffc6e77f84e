// The first program of docs/c.md.
#include <sightlane/sightlane.h>
#include <stdio.h>

int main(void) {
    const float x[] = {0, 10}, y[] = {0, 0};
    const SlVec2In guards = sl_vec2_many(x, y, 2), forward = sl_vec2_one(1, 0), player = sl_vec2_one(4, 0);
    const SlConeIn cone = sl_cone_one(sl_cone_from_fov_degrees(90, 20));
    uint64_t words[SL_MASK_WORDS(2)];
    const SlMaskSpan sees = {words, 2};
    if (sl_in_cone2(guards, forward, cone, player, sees, NULL) != SL_STATUS_OK) {
        puts(sl_last_failure().cause);
        return 1;
    }
    printf("%zu of 2 guards see the player\n", sl_mask_view_count(sl_mask_view(sees)));
}
