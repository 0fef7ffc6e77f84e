// Every C kernel beside its C++ twin, on equal memory: the same status, and the same bytes afterwards.
#include "kernel_calls.hpp"
#include "twins.hpp"

#include <cstring>

namespace {

using namespace kernel_calls;

bool same_memory(const Memory& a, const Memory& b) { return std::memcmp(&a, &b, sizeof a) == 0; }

TEST_ON_EVERY_BACKEND(CKernels, MatchTheirTwins) {
    // Static, since together they are larger than WebAssembly's stack.
    static const Memory before = make_memory();
    static Memory c, cpp;
    for (int row = 0; row < static_cast<int>(std::size(rows)); ++row)
        for (const Scene& scene : scenes) {
            SCOPED_TRACE(std::string(rows[row].c) + ": " + scene.name);
            c = cpp = before;
            const int status = call<true>(row, scene, c);
            EXPECT_EQ(status, call<false>(row, scene, cpp));
            EXPECT_TRUE(same_memory(c, cpp));
            if (scene.fault == Fault::none) {
                EXPECT_C_OK(status);
                EXPECT_TRUE(scene.count == 0 || !same_memory(c, before));
            }
        }
}

TEST(CKernels, RefuseNullWhereCppTakesAReference) {
    const SlVec2In v2 = sl_vec2_one(1, 0);
    const SlVec3In v3 = sl_vec3_one(1, 0, 0);
    std::uint64_t word = 5;
    std::uint32_t indices[3] = {};
    const SlMaskSpan mask{&word, 3};
    EXPECT_REFUSED(sl_pick_prompt2(v2, v2, sl_float_one(1), v2, nullptr, nullptr));
    EXPECT_REFUSED(sl_pick_prompt3(v3, v3, sl_float_one(1), v3, nullptr, nullptr));
    EXPECT_REFUSED(sl_to_indices(sl_mask_view(mask), {indices, 3}, nullptr));
    EXPECT_REFUSED(sl_in_sphere_trigger2(v2, v2, nullptr, mask));
    EXPECT_REFUSED(sl_in_sphere_trigger3(v3, v3, nullptr, mask));
    EXPECT_REFUSED(sl_in_box_trigger2(v2, v2, nullptr, mask));
    EXPECT_REFUSED(sl_in_box_trigger3(v3, v3, nullptr, mask));
    EXPECT_REFUSED(sl_crossed_gate2(v2, v2, nullptr, mask));
    EXPECT_REFUSED(sl_crossed_gate3(v3, v3, nullptr, mask));
    EXPECT_EQ(word, 5U);
    EXPECT_EQ(indices[1], 0U);
}

TEST(CKernels, RefuseNumbersThatNameNoEnumerator) {
    const SlVec2In v = sl_vec2_one(1, 0);
    std::uint64_t word = 0;
    std::uint32_t choice = 0;
    SlPromptOptions options = defaults(sl_prompt_options_defaults);
    for (const std::int32_t unknown : {-1, 6, 1 << 30}) {
        EXPECT_REFUSED(sl_compare(sl_float_one(1), unknown, sl_float_one(2), {&word, 1}));
        options.prefer = unknown;
        EXPECT_REFUSED(sl_pick_prompt2(v, v, sl_float_one(1), v, &choice, &options));
    }
}

} // namespace
