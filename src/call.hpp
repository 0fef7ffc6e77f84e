// Checks the arguments of an element-wise call, and hands them to a kernel.
#pragma once

#include "src/backend.hpp"
#include "src/checks.hpp"

#include <sightlane/options.hpp>

namespace sightlane {

/// What a 2D call passes for the inputs that its formula uses only in 3D.
inline constexpr FloatIn unused_float{};
inline constexpr Vec3In unused_vector{};

/// Takes the outputs first, then the masks, then the inputs, and checks each against what is written.
template <int output_count>
class CheckedCall {
public:
    SIGHTLANE_INLINE CheckedCall(float* const* outputs, std::size_t count) noexcept
        : array_bytes_(count * sizeof(float)) {
        call_.count = count;
        call_.singles = 0;
        call_.where = nullptr;
        call_.mask = nullptr;
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < 4; ++c)
            call_.outputs[c] = c < output_count ? outputs[c] : nullptr;
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < output_count; ++c) {
            null_ |= outputs[c] == nullptr;
            SIGHTLANE_UNROLL(4)
            for (int other = 0; other < c; ++other)
                overlap_ |= intersect(array(outputs[c]), array(outputs[other]));
        }
    }

    SIGHTLANE_INLINE void write(MaskSpan mask) noexcept {
        check(mask);
        call_.mask = mask.words();
    }

    SIGHTLANE_INLINE void restrict_to(MaskView where) noexcept {
        check(where);
        if (call_.mask != nullptr && call_.mask != where.words())
            overlap_ |= intersect(written_mask(), bytes_of(where));
        call_.where = where.words();
    }

    SIGHTLANE_INLINE void apply(const SteerOptions& options) noexcept {
        if (options.where)
            restrict_to(*options.where);
    }

    SIGHTLANE_INLINE void apply(const MoveOptions& options) noexcept {
        if (options.arrived)
            write(*options.arrived);
        if (options.where)
            restrict_to(*options.where);
    }

    template <class... Inputs>
    SIGHTLANE_INLINE Status run(kernels::Kernel kernel, const Inputs&... inputs) noexcept {
        unsigned index = 0;
        (read(index++, components_of(inputs)), ...);
        if (mismatch_)
            return Status::size_mismatch;
        if (!(is_valid(inputs) && ...))
            return Status::invalid_argument;
        if (call_.count == 0)
            return Status::ok;
        if (null_)
            return Status::invalid_argument;
        if (overlap_)
            return Status::overlap;
        kernel(call_);
        return Status::ok;
    }

private:
    [[nodiscard]] SIGHTLANE_INLINE Bytes array(const float* first) const noexcept {
        return {first, array_bytes_};
    }
    [[nodiscard]] SIGHTLANE_INLINE Bytes written_mask() const noexcept {
        return bytes_of(MaskView(call_.mask, call_.count));
    }

    SIGHTLANE_INLINE void check(MaskView mask) noexcept {
        mismatch_ |= mask.size() != call_.count;
        null_ |= mask.words() == nullptr;
        for (int c = 0; c < output_count; ++c)
            overlap_ |= intersect(bytes_of(mask), array(call_.outputs[c]));
    }

    template <int N>
    SIGHTLANE_INLINE void read(unsigned index, const Components<float, N>& in) noexcept {
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < N; ++c)
            call_.inputs[index][c] = in.arrays[c];
        if (in.single) {
            call_.singles |= 1U << index;
            return;
        }
        mismatch_ |= in.size != call_.count;
        SIGHTLANE_UNROLL(4)
        for (const float* input : in.arrays) {
            null_ |= input == nullptr;
            if (call_.mask != nullptr)
                overlap_ |= intersect(array(input), written_mask());
            SIGHTLANE_UNROLL(4)
            for (int c = 0; c < output_count; ++c)
                if (intersect(array(input), array(call_.outputs[c]))) [[unlikely]]
                    overlap_ |= input != call_.outputs[c];
        }
    }

    kernels::Call call_;
    std::size_t array_bytes_;
    bool mismatch_ = false;
    bool null_ = false;
    bool overlap_ = false;
};

template <int N>
SIGHTLANE_INLINE CheckedCall<N> call_into(const VecSpan<N>& out) noexcept {
    return {out.arrays(), out.size()};
}

SIGHTLANE_INLINE CheckedCall<1> call_into(std::span<float> out) noexcept {
    float* const array = out.data();
    return {&array, out.size()};
}

/// Kernels of one signature share one copy of the checks.
template <class Output, class... Inputs>
Status run(kernels::Kernel kernel, const Output& out, const Inputs&... inputs) noexcept {
    if constexpr (std::is_same_v<Output, MaskSpan>) {
        CheckedCall<0> call(nullptr, out.size());
        call.write(out);
        return call.run(kernel, inputs...);
    } else {
        return call_into(out).run(kernel, inputs...);
    }
}

template <class Options, class Output, class... Inputs>
Status steer(kernels::Kernel kernel, const Options& options, const Output& out,
             const Inputs&... inputs) noexcept {
    auto call = call_into(out);
    call.apply(options);
    return call.run(kernel, inputs...);
}

} // namespace sightlane
