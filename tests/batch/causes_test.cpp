// A kernel that refuses a call names the argument at fault.
#include "core/failed_with.hpp"

#include <sightlane/sightlane.hpp>

#include <vector>

namespace support {
namespace {

class BatchCauses : public testing::Test {
protected:
    sl::Vec2Buffer three{3}, other{3}, four{4};
    sl::FloatBuffer floats{3}, longer{4};
    sl::MaskBuffer bits{3}, more_bits{4};
    const sl::Vec2Span null_vectors{nullptr, nullptr, 3};
    const sl::MaskSpan null_bits{nullptr, 3};
    const sl::Cone bad_cone = sl::Cone::from_fov_degrees(-1);
    std::vector<std::uint32_t> indices = {0, 1, 2};
};

TEST_F(BatchCauses, ElementWiseCalls) {
    EXPECT_TRUE(mismatch_for(sl::dot(three, four, floats), "b differs in length from the output"));
    EXPECT_TRUE(mismatch_for(sl::in_cone(three, four, sl::Cone(), three, bits), "forward differs"));
    EXPECT_TRUE(mismatch_for(sl::in_cone(three, three, sl::Cone(), three, bits, {.target_radius = longer}),
                             "options.target_radius differs"));
    EXPECT_TRUE(mismatch_for(sl::compare(longer, sl::Comparison::greater, floats, bits), "a differs"));
    EXPECT_TRUE(mismatch_for(sl::direction_and_distance(three, three, other, longer), "distance differs"));
    EXPECT_TRUE(invalid_for(sl::in_cone(three, three, bad_cone, three, bits), "cone is not a valid cone"));
    EXPECT_TRUE(invalid_for(sl::project(three, null_vectors, other), "onto is a null array"));
    EXPECT_TRUE(invalid_for(sl::project(three, three, null_vectors), "out is a null array"));
    EXPECT_TRUE(invalid_for(sl::in_range(three, three, 1.0F, null_bits), "mask is a null array"));
    EXPECT_TRUE(overlap_for(sl::normalize(four.subspan(1, 3), four.subspan(0, 3)), "v overlaps"));
    EXPECT_TRUE(
        overlap_for(sl::normalize(three, sl::Vec2Span(floats.data(), floats.data(), 3)), "two arrays"));
    EXPECT_TRUE(
        invalid_for(sl::compare(floats, static_cast<sl::Comparison>(9), floats, bits), "comparison is"));
}

TEST_F(BatchCauses, Masks) {
    const auto move = [&](const sl::MoveOptions& options) {
        return sl::move_towards(three, three, 1.0F, other, options);
    };
    EXPECT_TRUE(mismatch_for(move({.where = more_bits, .arrived = bits}), "options.where differs"));
    EXPECT_TRUE(mismatch_for(move({.where = bits, .arrived = more_bits}), "options.arrived differs"));
    EXPECT_TRUE(invalid_for(move({.where = null_bits, .arrived = bits}), "options.where is a null"));
    EXPECT_TRUE(invalid_for(move({.where = bits, .arrived = null_bits}), "options.arrived is a null"));
    EXPECT_TRUE(mismatch_for(sl::select(more_bits, 1.0F, 2.0F, floats), "mask differs"));
    EXPECT_TRUE(mismatch_for(sl::mask_and(more_bits, bits, bits), "a differs"));
    EXPECT_TRUE(mismatch_for(sl::mask_or(bits, more_bits, bits), "b differs"));
    EXPECT_TRUE(invalid_for(sl::mask_not(null_bits, bits), "a is a null"));
    EXPECT_TRUE(invalid_for(sl::mask_and(bits, null_bits, bits), "b is a null"));
    EXPECT_TRUE(invalid_for(sl::mask_not(bits, null_bits), "out is a null"));
    sl::MaskBuffer wide(192);
    EXPECT_TRUE(overlap_for(sl::mask_and(wide.subspan(0, 128), wide.subspan(64, 128), wide.subspan(0, 128)),
                            "b overlaps"));
    std::size_t count = 0;
    bits.set(1, true);
    EXPECT_TRUE(mismatch_for(sl::to_indices(bits, {}, count), "out is too short"));
    EXPECT_TRUE(invalid_for(sl::to_indices(null_bits, indices, count), "mask is a null"));
    EXPECT_TRUE(overlap_for(sl::to_indices(bits, {reinterpret_cast<std::uint32_t*>(bits.words()), 1}, count),
                            "mask overlaps"));
}

TEST_F(BatchCauses, CallsByIndex) {
    EXPECT_TRUE(mismatch_for(sl::gather(three, indices, four), "indices differs"));
    EXPECT_TRUE(mismatch_for(sl::scatter(four, indices, other), "values differs"));
    EXPECT_TRUE(mismatch_for(sl::gather_or(three, indices, four, other), "fallback differs"));
    EXPECT_TRUE(invalid_for(sl::gather(null_vectors, indices, other), "source is a null"));
    EXPECT_TRUE(invalid_for(sl::scatter(three, indices, null_vectors), "out is a null"));
    EXPECT_TRUE(invalid_for(sl::gather_or(three, indices, null_vectors, other), "fallback is a null"));
    EXPECT_TRUE(overlap_for(sl::scatter_add(three, indices, three), "values overlaps"));
    constexpr const char* past_source = "indices holds an index past the end of source";
    constexpr const char* past_out = "indices holds an index past the end of out";
    EXPECT_TRUE(invalid_for(sl::gather(sl::Vec2View(), indices, other), past_source, 0));
    indices = {2, sl::no_index, 3};
    EXPECT_TRUE(invalid_for(sl::gather(three, indices, other), past_source, 1));
    EXPECT_TRUE(invalid_for(sl::gather_or(three, indices, {0, 0}, other), past_source, 2));
    EXPECT_TRUE(invalid_for(sl::scatter(three, indices, other), past_out, 1));
    EXPECT_TRUE(invalid_for(sl::scatter_add(three, indices, other), past_out, 2));
}

TEST_F(BatchCauses, StridedCopies) {
    std::vector<sl::Vec2> packed(3);
    sl::Vec3Buffer solid(3);
    EXPECT_TRUE(mismatch_for(sl::load_strided(sl::strided(packed), four), "source differs"));
    EXPECT_TRUE(mismatch_for(sl::store_strided(four, sl::strided(packed)), "source differs"));
    EXPECT_TRUE(
        invalid_for(sl::load_strided(sl::strided(packed), solid), "the copy is wider than the member"));
    EXPECT_TRUE(invalid_for(sl::store_strided(three, sl::strided(packed.data(), 2, 3)),
                            "the copy is wider than stride_bytes"));
    EXPECT_TRUE(invalid_for(sl::load_strided(sl::strided(packed.data(), SIZE_MAX / 2, 3), three),
                            "the strided elements run past"));
    EXPECT_TRUE(invalid_for(sl::load_strided({nullptr, 8, 3}, three), "source is a null"));
    EXPECT_TRUE(invalid_for(sl::store_strided(three, {nullptr, 8, 3}), "out is a null"));
    EXPECT_TRUE(overlap_for(sl::load_strided(sl::strided(floats), floats), "source overlaps"));
    const sl::Cone cones[] = {{}, bad_cone, bad_cone};
    sl::ConeBuffer loaded(3);
    EXPECT_TRUE(invalid_for(sl::load_strided(sl::strided(cones), loaded), "an element of source is not", 1));
}

TEST_F(BatchCauses, Prompts) {
    std::uint32_t choice = 0;
    EXPECT_TRUE(mismatch_for(sl::pick_prompt({0, 0}, {1, 0}, longer, three, choice), "reach differs"));
    EXPECT_TRUE(invalid_for(sl::pick_prompt({0, 0}, {1, 0}, 1.0F, null_vectors, choice), "object is a null"));
    EXPECT_TRUE(
        invalid_for(sl::pick_prompt({0, 0}, {1, 0}, 1.0F, three, choice, {.margin = -1}), "options.margin"));
    EXPECT_TRUE(invalid_for(
        sl::pick_prompt({0, 0}, {1, 0}, 1.0F, three, choice, {.prefer = static_cast<sl::Prefer>(2)}),
        "options.prefer"));
}

#if SIZE_MAX > UINT32_MAX
TEST_F(BatchCauses, MoreElementsThanAnIndexCanName) {
    constexpr std::size_t vast = std::size_t{1} << 33;
    std::size_t count = 0;
    std::uint32_t choice = 0;
    const sl::Vec2View objects(floats.data(), floats.data(), vast);
    EXPECT_TRUE(
        invalid_for(sl::to_indices(sl::MaskView(bits.words(), vast), indices, count), "mask has more"));
    EXPECT_TRUE(invalid_for(sl::pick_prompt({0, 0}, {1, 0}, 1.0F, objects, choice), "object holds 2^32"));
}
#endif

TEST_F(BatchCauses, ATriggerNeedsItsForward) {
    const sl::Vec3 at;
    EXPECT_TRUE(invalid_for(sl::in_sphere_trigger(three, three, {.radius = 1.0F}, bits),
                            "trigger.forward was never set"));
    EXPECT_TRUE(
        invalid_for(sl::in_sphere_trigger(at, at, {.radius = 1.0F}, bits), "trigger.forward was never set"));
    EXPECT_TRUE(invalid_for(sl::in_box_trigger(three, three, {}, bits), "trigger.forward was never set"));
    EXPECT_TRUE(invalid_for(sl::in_box_trigger(at, at, {}, bits), "trigger.forward was never set"));
    EXPECT_TRUE(invalid_for(sl::crossed_gate(three, three, {}, bits), "gate.forward was never set"));
    EXPECT_TRUE(invalid_for(sl::crossed_gate(at, at, {}, bits), "gate.forward was never set"));
    EXPECT_OK(sl::crossed_gate(at, at, {.forward = {0, 0, 0}}, bits));
    EXPECT_OK(sl::crossed_gate(at, at, {}, {}));
}

} // namespace
} // namespace support
