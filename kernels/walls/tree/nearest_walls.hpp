// For a cast: the nearest wall that each ray has met so far, and how far its walk must still go.
//
// Floats only say which walls of a leaf a ray may touch. Where it meets them is worked out in doubles, from
// that ray and that wall alone, so neither the back end nor the order of the walk changes a bit.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/math/words.hpp"
#include "kernels/walls/tree/sibling_stack.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
class NearestWalls {
public:
    /// Each hit comes in with the fraction to beat or to tie, and its element is a wall's place in the
    /// leaves.
    SIGHTLANE_INLINE NearestWalls(const TreeView<D>& tree, const Fans& rays, Hit* hits)
        : tree_(tree), rays_(rays), hits_(hits) {}

    /// A ray that the walk has turned round must go all the way.
    SIGHTLANE_INLINE void start(std::size_t ray, bool turned) {
        least_limit_[ray] = turned ? 1.0F : 0.0F;
        shorten(ray);
    }

    /// No nearer hit lies in a box that the ray enters after this.
    SIGHTLANE_INLINE float limit(std::size_t ray) const { return limit_[ray]; }

    /// Notes the walls of a leaf that a ray may touch, and those that it surely crosses, with no branch.
    SIGHTLANE_INLINE void note(Visit visit, std::uint32_t may_touch, std::uint32_t crosses) {
        noted_[count_] = {visit, static_cast<std::uint8_t>(may_touch), static_cast<std::uint8_t>(crosses)};
        count_ += may_touch != 0 ? 1 : 0;
    }

    SIGHTLANE_LOOP void measure_noted() {
        for (std::size_t i = 0; i < count_; ++i)
            for (std::uint32_t lanes = noted_[i].may_touch; lanes != 0; lanes &= lanes - 1) {
                const std::uint32_t lane = lowest_word_bit(lanes);
                measure(noted_[i].visit & 0xff, noted_[i].visit >> 8, lane,
                        (noted_[i].crosses >> lane & 1) != 0);
            }
        count_ = 0;
    }

private:
    struct Noted {
        Visit visit;
        std::uint8_t may_touch, crosses;
    };

    SIGHTLANE_INLINE void shorten(std::size_t ray) {
        limit_[ray] = lesser(greater(hits_[ray].fraction + 0x1p-18F, least_limit_[ray]), 1.0F);
    }

    SIGHTLANE_INLINE void measure(std::size_t ray, std::uint32_t leaf, std::uint32_t lane, bool crosses) {
        CloseCall<D> call;
        for_each_column<D>([&](std::size_t axis) {
            call.from[axis] = rays_.eye[axis][ray];
            call.to[axis] = rays_.to[axis][ray];
            for_each_column<D>([&](std::size_t corner) {
                call.corners[corner][axis] = tree_.leaves[leaf].corners[corner][axis][lane];
            });
        });
        const float fraction = tree_.fraction_to(call, crosses);
        const std::uint32_t place = leaf * tree_width + lane;
        Hit& best = hits_[ray];
        const bool wins_tie = SIGHTLANE_RARELY(fraction == best.fraction) && fraction < 1 &&
                              (best.element == no_element || tree_.walls[place] < tree_.walls[best.element]);
        best.element = fraction < best.fraction || wins_tie ? place : best.element;
        best.fraction = lesser(fraction, best.fraction);
        shorten(ray);
    }

    const TreeView<D>& tree_;
    const Fans& rays_;
    Hit* hits_;
    float limit_[max_casts], least_limit_[max_casts];
    Noted noted_[most_visits + 1];
    std::size_t count_ = 0;
};

} // namespace
} // namespace sightlane::kernels
