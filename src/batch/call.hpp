// Checks the arguments of an element-wise call, and hands them to a kernel.
#pragma once

#include "kernels/loops/call.hpp"
#include "src/batch/plain_call.hpp"
#include "src/core/backend.hpp"
#include "src/core/checks.hpp"

#include <sightlane/options.hpp>

namespace sightlane {

/// What a 2D call passes for the inputs that its formula uses only in 3D.
inline constexpr FloatIn unused_float{};
inline constexpr Vec3In unused_vector{};

namespace cause {

template <Wording name>
inline constexpr auto not_as_long_as_output =
    name + " differs in length from the output; give both one length";

template <Wording name>
inline constexpr auto partly_over_output =
    name + " overlaps an output without being that very array; give it its own memory";

template <Wording name>
inline constexpr Causes of_operand{not_as_long_as_output<name>.text, null_array<name>.text,
                                   partly_over_output<name>.text};

/// For a call's output, then each of its inputs, and then its `where` if it takes one.
template <Wording... names>
inline constexpr const Causes* of_call[] = {&of_operand<names>...};

inline constexpr const Causes& of_arrived = of_operand<"options.arrived">;

} // namespace cause

/// Every check, in the order that decides which status a call with several faults returns.
template <int output_count>
class CheckedCall {
public:
    SIGHTLANE_INLINE CheckedCall(float* const* outputs, std::size_t count) noexcept : count_(count) {
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < output_count; ++c)
            outputs_[c] = outputs[c];
    }

    SIGHTLANE_INLINE void write(MaskSpan mask) noexcept { mask_ = mask; }
    SIGHTLANE_INLINE void apply(const SteerOptions& options) noexcept { where_ = options.where; }

    SIGHTLANE_INLINE void apply(const MoveOptions& options) noexcept {
        where_ = options.where;
        mask_ = options.arrived;
    }

    /// The names are the output's and the inputs', as in the public header.
    template <Wording... names, class Loop, class... Inputs>
    SIGHTLANE_INLINE Status run(Loop loop, const Inputs&... inputs) const noexcept {
        static_assert(sizeof...(names) == 1 + sizeof...(Inputs));
        return run_with(cause::of_call<names...>, loop, inputs...);
    }

    template <class Loop, class... Inputs>
    SIGHTLANE_INLINE Status run_with(const Causes* const* causes, Loop loop,
                                     const Inputs&... inputs) const noexcept {
        constexpr unsigned where_index = 1 + sizeof...(Inputs);
        if (unsigned at = 0; ((++at, differs_in_length(inputs, count_)) || ...)) [[unlikely]]
            return refuse(Status::size_mismatch, causes[at]->length);
        if (mask_ && mask_->size() != count_) [[unlikely]]
            return refuse(Status::size_mismatch, cause::of_arrived.length);
        if (where_ && where_->size() != count_) [[unlikely]]
            return refuse(Status::size_mismatch, causes[where_index]->length);
        if (!(is_valid(inputs) && ...)) [[unlikely]]
            return refuse(Status::invalid_argument, cause::invalid_cone<"cone">.text);
        if (count_ == 0) [[unlikely]]
            return Status::ok;

        kernels::Call call;
        call.count = count_;
        call.singles = 0;
        call.where = where_ ? where_->words() : nullptr;
        call.mask = mask_ ? mask_->words() : nullptr;
        Status status = bind_outputs(call, causes, where_index);
        unsigned index = 0;
        if (status != Status::ok ||
            (((status = bind_input(call, causes, index++, inputs)) != Status::ok) || ...)) [[unlikely]]
            return status;
        loop(call);
        return Status::ok;
    }

private:
    [[nodiscard]] SIGHTLANE_INLINE Bytes array(const float* first) const noexcept {
        return {first, count_ * sizeof(float)};
    }

    SIGHTLANE_INLINE Status bind_outputs(kernels::Call& call, const Causes* const* causes,
                                         unsigned where_index) const noexcept {
        if (mask_ && call.mask == nullptr) [[unlikely]]
            return refuse(Status::invalid_argument,
                          output_count == 0 ? causes[0]->null : cause::of_arrived.null);
        if (where_ && call.where == nullptr) [[unlikely]]
            return refuse(Status::invalid_argument, causes[where_index]->null);
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < output_count; ++c) {
            if ((call.outputs[c] = outputs_[c]) == nullptr) [[unlikely]]
                return refuse(Status::invalid_argument, causes[0]->null);
            SIGHTLANE_UNROLL(4)
            for (int other = 0; other < c; ++other)
                if (intersect(array(outputs_[c]), array(outputs_[other]))) [[unlikely]]
                    return refuse(Status::overlap,
                                  "two arrays of the output overlap; give each component its own memory");
            if (mask_ && intersect(bytes_of(*mask_), array(outputs_[c]))) [[unlikely]]
                return refuse(Status::overlap, cause::of_arrived.overlap);
            if (where_ && intersect(bytes_of(*where_), array(outputs_[c]))) [[unlikely]]
                return refuse(Status::overlap, causes[where_index]->overlap);
        }
        if (mask_ && where_ && call.mask != call.where && intersect(bytes_of(*mask_), bytes_of(*where_)))
            [[unlikely]]
            return refuse(
                Status::overlap,
                "options.arrived partly overlaps options.where; give the very same mask, or a separate one");
        return Status::ok;
    }

    template <class Input>
    SIGHTLANE_INLINE Status bind_input(kernels::Call& call, const Causes* const* causes, unsigned index,
                                       const Input& in) const noexcept {
        const float** bound = call.inputs[index];
        if (in.is_single()) {
            call.singles |= 1U << index;
            SIGHTLANE_UNROLL(4)
            for (const float* component : components_of(in).arrays)
                *bound++ = component;
            return Status::ok;
        }
        SIGHTLANE_UNROLL(4)
        for (const float* input : components_of(in).arrays) {
            if ((*bound++ = input) == nullptr) [[unlikely]]
                return refuse(Status::invalid_argument, causes[1 + index]->null);
            if (mask_ && intersect(array(input), bytes_of(*mask_))) [[unlikely]]
                return refuse(Status::overlap, causes[1 + index]->overlap);
            SIGHTLANE_UNROLL(4)
            for (int c = 0; c < output_count; ++c)
                if (SIGHTLANE_RARELY(intersect(array(input), array(outputs_[c]))) && input != outputs_[c])
                    return refuse(Status::overlap, causes[1 + index]->overlap);
        }
        return Status::ok;
    }

    std::size_t count_;
    float* outputs_[kernels::max_components] = {};
    std::optional<MaskSpan> mask_;
    std::optional<MaskView> where_;
};

template <int N>
SIGHTLANE_INLINE CheckedCall<N> call_into(const VecSpan<N>& out) noexcept {
    return {out.arrays(), out.size()};
}

SIGHTLANE_INLINE CheckedCall<1> call_into(std::span<float> out) noexcept {
    float* const array = out.data();
    return {&array, out.size()};
}

/// An argument's type in a kernel's signature.
template <class T, int N>
kernels::Floats<N> shape_of(const Components<T, N>& input);
template <int N>
kernels::Floats<N> shape_of(const VecSpan<N>& out);
kernels::Scalar shape_of(std::span<float> out);
kernels::Bit shape_of(MaskSpan out);

template <class Output, class... Inputs>
using SignatureOf =
    decltype(shape_of(std::declval<Output>()))(decltype(shape_of(components_of(std::declval<Inputs>())))...);

/// Kernels of one signature share one copy of the full checks.
template <class Output, class... Inputs>
SIGHTLANE_NOINLINE Status run_checked(kernels::Loop loop, const Causes* const* causes, const Output& out,
                                      const Inputs&... inputs) noexcept {
    if constexpr (std::is_same_v<Output, MaskSpan>) {
        CheckedCall<0> call(nullptr, out.size());
        call.write(out);
        return call.run_with(causes, loop, inputs...);
    } else {
        return call_into(out).run_with(causes, loop, inputs...);
    }
}

template <class Options, class Output, class... Inputs>
SIGHTLANE_NOINLINE Status steer_checked(kernels::Loop loop, const Causes* const* causes,
                                        const Options& options, const Output& out,
                                        const Inputs&... inputs) noexcept {
    auto call = call_into(out);
    call.apply(options);
    return call.run_with(causes, loop, inputs...);
}

/// The names are the output's and the inputs', as in the public header. Only a failure reads them.
template <Wording... names, class Signature, class Output, class... Inputs>
SIGHTLANE_INLINE Status run(kernels::Kernel<Signature> kernel, const Output& out,
                            const Inputs&... inputs) noexcept {
    static_assert(std::is_same_v<Signature, SignatureOf<Output, Inputs...>>);
    static_assert(sizeof...(names) == 1 + sizeof...(Inputs));
    kernels::Call call;
    if (!bind_plain_call(call, out, inputs...)) [[unlikely]]
        return run_checked(kernel.loop, cause::of_call<names...>, Output(out), inputs...);
    kernel.loop(call);
    return Status::ok;
}

inline bool has_masks(const SteerOptions& options) noexcept { return options.where.has_value(); }
inline bool has_masks(const MoveOptions& options) noexcept { return options.where || options.arrived; }

/// The names are as for `run`. One more, if given, is what the call has in place of `options.where`.
template <Wording... names, class Signature, class Options, class Output, class... Inputs>
SIGHTLANE_INLINE Status steer(kernels::MaskedKernel<Signature> kernel, const Options& options,
                              const Output& out, const Inputs&... inputs) noexcept {
    static_assert(std::is_same_v<Signature, SignatureOf<Output, Inputs...>>);
    static_assert(sizeof...(names) > sizeof...(Inputs));
    kernels::Call call;
    if (has_masks(options) || !bind_plain_call(call, out, inputs...))
        return steer_checked(kernel.loop, cause::of_call<names..., "options.where">, options, out, inputs...);
    kernel.loop(call);
    return Status::ok;
}

} // namespace sightlane
