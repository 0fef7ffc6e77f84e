// Turns a call's inputs into a formula's arguments.
#pragma once

#include "kernels/loops/call.hpp"
#include "kernels/math/guard.hpp"

#include <type_traits>
#include <utility>

namespace sightlane::kernels {
namespace {

/// A mix says at compile time which inputs are single, as `Call::singles` does. `any_mix` reads that instead.
constexpr unsigned any_mix = ~0U;

template <class T>
constexpr int width = sizeof(T) / sizeof(Float);

/// A `Float` or a `Vec` from its components.
template <class T, class F>
SIGHTLANE_INLINE T assemble(F component) {
    if constexpr (std::is_same_v<T, Float>)
        return component(0);
    else
        return each<width<T>>(component);
}

template <class T>
SIGHTLANE_INLINE T broadcast(const Call& call, std::size_t input) {
    return assemble<T>([&](int c) { return Float(*call.inputs[input][c]); });
}

SIGHTLANE_INLINE std::size_t whole_vectors(std::size_t count) { return count - count % lane_count; }

SIGHTLANE_INLINE std::size_t lanes_left(std::size_t i, std::size_t end) {
    return end - i < lane_count ? end - i : lane_count;
}

/// The first `count` lanes of an input at `i`.
template <class T>
SIGHTLANE_INLINE T load_part(const Call& call, std::size_t input, std::size_t i, std::size_t count) {
    if ((call.singles >> input & 1) != 0)
        return broadcast<T>(call, input);
    return assemble<T>([&](int c) { return load_first(call.inputs[input][c] + i, count); });
}

/// One input of a hot loop. With a known mix, a single value stays in registers. With any mix, it is
/// broadcast into `block` and read at a step of zero, so that one loop serves every case.
template <class T, std::size_t input, unsigned mix>
class Feed {
public:
    SIGHTLANE_INLINE Feed(const Call& call, float (*block)[lane_count]) {
        if constexpr (held) {
            value_ = broadcast<T>(call, input);
        } else {
            const bool single = mix == any_mix && (call.singles >> input & 1) != 0;
            moving_ = single ? 0 : ~std::size_t{0};
            SIGHTLANE_UNROLL(4)
            for (int c = 0; c < width<T>; ++c) {
                if (single)
                    store(block[c], Float(*call.inputs[input][c]));
                arrays_[c] = single ? block[c] : call.inputs[input][c];
            }
        }
    }

    /// `reused` if the formula reads the value more than once.
    SIGHTLANE_INLINE T at(std::size_t i, bool reused = false) const {
        if constexpr (held) {
            return value_;
        } else {
            T value = assemble<T>([&](int c) { return load(arrays_[c] + (i & moving_)); });
            return reused ? in_registers(value) : value;
        }
    }

private:
    static constexpr bool held = mix != any_mix && (mix >> input & 1) != 0;

    T value_;
    const float* arrays_[max_components];
    std::size_t moving_;
};

template <class T>
struct Shape {
    static_assert(width<T> <= max_components);
    using Type = Floats<width<T>>;
};

template <int D>
struct Shape<Flagged<D>> : Shape<Vec<D>> {};

template <>
struct Shape<Bool> {
    using Type = Bit;
};

/// Calls a formula, whether or not it takes a guard, with arguments of the types that it declares.
template <auto formula, bool guarded, class Indices, class... Args>
struct Arguments;

template <auto formula, bool guarded, std::size_t... inputs, class... Args>
struct Arguments<formula, guarded, std::index_sequence<inputs...>, Args...> {
    static_assert(sizeof...(Args) <= max_inputs);
    static constexpr bool is_guarded = guarded;

    template <class Result>
    using Returning = typename Shape<Result>::Type(typename Shape<Args>::Type...);

    SIGHTLANE_INLINE static auto apply([[maybe_unused]] Guard& guard, Args... args) {
        if constexpr (guarded)
            return formula(guard, args...);
        else
            return formula(args...);
    }

    /// The exact result for `count` elements at `i`, however awkward.
    SIGHTLANE_INLINE static auto carefully(const Call& call, std::size_t i, std::size_t count) {
        Guard guard = Guard::careful();
        return apply(guard, load_part<Args>(call, inputs, i, count)...);
    }

    /// Hands `body` the function `(guard, i)` that gives the result for the whole vector at `i`.
    template <unsigned mix, class Body>
    SIGHTLANE_INLINE static void feed(const Call& call, Body body) {
        alignas(Float) float blocks[sizeof...(Args)][max_components][lane_count];
        [&](auto... feeds) {
            body([&](Guard& guard, std::size_t i) { return apply(guard, feeds.at(i, guarded)...); });
        }(Feed<Args, inputs, mix>(call, blocks[inputs])...);
    }
};

template <auto formula, class Pointer = decltype(formula)>
struct Formula;

template <auto formula, class Result, class First, class... Rest>
struct Formula<formula, Result (*)(First, Rest...)>
    : std::conditional_t<std::is_same_v<First, Guard&>,
                         Arguments<formula, true, std::index_sequence_for<Rest...>, Rest...>,
                         Arguments<formula, false, std::index_sequence_for<First, Rest...>, First, Rest...>> {
    using Returns = Result;
};

template <auto formula>
using SignatureOf = typename Formula<formula>::template Returning<typename Formula<formula>::Returns>;

} // namespace
} // namespace sightlane::kernels
