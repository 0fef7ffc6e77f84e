// The header as strict C99, its struct layouts, and structs passed by value from a C compiler.
#include <sightlane/sightlane.h>

#include <stdio.h>

// C99 has no static assertion, but an array cannot have a negative size.
#define SIZE(type, bytes) typedef char size_of_##type[sizeof(type) == (bytes) ? 1 : -1];
#define OFFSET(type, member, bytes) typedef char type##_##member[offsetof(type, member) == (bytes) ? 1 : -1];
#if SIZE_MAX == UINT64_MAX
#include "layouts.inc"
#endif

int main(void) {
    const float x[] = {0, 0, 0}, y[] = {0, 0, 0}, z[] = {5, -5, 11};
    uint64_t words[SL_MASK_WORDS(3)] = {0};
    const SlStatus status =
        sl_in_cone3(sl_vec3_one(0, 0, 0), sl_vec3_one(0, 0, 1), sl_cone_one(sl_cone_from_fov_degrees(90, 10)),
                    sl_vec3_many(x, y, z, 3), (SlMaskSpan){words, 3}, NULL);
    if (status == SL_STATUS_OK && words[0] == 1 && sl_version() == SIGHTLANE_VERSION)
        return 0;
    printf("%s; mask %u; version %s\n", sl_status_to_string(status), (unsigned)words[0], sl_version_string());
    return 1;
}
