// The arguments of a call that moves elements to other places, and so cannot work in place.
#pragma once

#include "kernels/loops/call.hpp"
#include "src/core/backend.hpp"
#include "src/core/checks.hpp"

namespace sightlane {

/// Integers go through the one-float kernels, which move bits and compute nothing, so a signalling NaN's
/// pattern survives. The kernels are compiled apart and never with link-time optimisation, so no compiler
/// sees both types at one address. Nothing in src/ may read or write through the result.
inline float* as_floats(const std::uint32_t* integers) noexcept {
    return reinterpret_cast<float*>(const_cast<std::uint32_t*>(integers));
}

/// Collects the stretches that a call writes, then those that it reads, and checks each against the written.
class CopyCall {
public:
    explicit CopyCall(std::size_t count) noexcept {
        call_.count = count;
        call_.singles = 0;
        for (float*& output : call_.outputs)
            output = nullptr;
    }

    SIGHTLANE_INLINE void write(Bytes bytes) noexcept {
        read<"out">(bytes);
        written_[written_count_++] = bytes;
    }

    SIGHTLANE_INLINE void write(std::span<float> out) noexcept {
        call_.outputs[written_count_] = out.data();
        write(Bytes{out.data(), out.size_bytes()});
    }

    template <int N>
    SIGHTLANE_INLINE void write(const VecSpan<N>& out) noexcept {
        for (int c = 0; c < N; ++c)
            write(detail::unchecked_span(out.arrays()[c], out.size()));
    }

    /// Nothing can be copied to or from an empty stretch, so it is as invalid as a null one.
    template <Wording name>
    SIGHTLANE_INLINE void read(Bytes bytes) noexcept {
        if (SIGHTLANE_RARELY(bytes.first == nullptr || bytes.size == 0))
            invalid_ = cause::null_array<name>.text;
        for (int i = 0; i < written_count_; ++i)
            if (SIGHTLANE_RARELY(intersect(bytes, written_[i])))
                overlap_ = cause::not_in_place<name>.text;
    }

    template <Wording name, int N>
    SIGHTLANE_INLINE void read(const Components<float, N>& in) noexcept {
        call_.singles = in.single ? 1 : 0;
        for (int c = 0; c < N; ++c) {
            call_.inputs[0][c] = in.arrays[c];
            if (!in.single)
                read<name>(Bytes{in.arrays[c], in.size * sizeof(float)});
        }
    }

    [[nodiscard]] bool is_sound() const noexcept { return invalid_ == nullptr && overlap_ == nullptr; }

    /// For a call that is not sound.
    SIGHTLANE_INLINE Status refusal() const noexcept {
        return invalid_ != nullptr ? refuse(Status::invalid_argument, invalid_)
                                   : refuse(Status::overlap, overlap_);
    }

    [[nodiscard]] const kernels::Call& arguments() const noexcept { return call_; }

private:
    kernels::Call call_;
    Bytes written_[kernels::max_components] = {};
    int written_count_ = 0;
    const char* invalid_ = nullptr;
    const char* overlap_ = nullptr;
};

} // namespace sightlane
