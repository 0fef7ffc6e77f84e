#include "peers/limits.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

namespace bench {
namespace {

#if defined(__AVX512F__)
constexpr std::size_t lanes = 16;
#elif defined(__AVX2__)
constexpr std::size_t lanes = 8;
#else
constexpr std::size_t lanes = 4;
#endif
using Bits = std::uint32_t __attribute__((vector_size(lanes * sizeof(float))));

Bits load(const float* from) {
    Bits bits;
    std::memcpy(&bits, from, sizeof bits);
    return bits;
}

template <std::size_t Reads, std::size_t Writes>
void move_bytes(const float* const* inputs, float* const* outputs, std::size_t count) {
    std::array<const float*, Reads + 1> in{};
    std::array<float*, Writes + 1> out{};
    std::memcpy(in.data(), inputs, Reads * sizeof(float*));
    std::memcpy(out.data(), outputs, Writes * sizeof(float*));
    Bits all{};
    for (std::size_t i = 0; i + lanes <= count; i += lanes) {
        Bits bits{};
        for (std::size_t k = 0; k != Reads; ++k)
            bits ^= load(in[k] + i);
        all ^= bits;
        for (std::size_t k = 0; k != Writes; ++k)
            std::memcpy(out[k] + i, &all, sizeof all);
    }
    std::memcpy(outputs[0], &all, sizeof all);
}

template <std::size_t... I>
constexpr std::array<MoveBytes, sizeof...(I)> all_loops(std::index_sequence<I...> /*indices*/) {
    return {move_bytes<I / (most_writes + 1), I % (most_writes + 1)>...};
}

} // namespace

MoveBytes bytes_loop(std::size_t reads, std::size_t writes) {
    static constexpr auto loops = all_loops(std::make_index_sequence<(most_reads + 1) * (most_writes + 1)>());
    return loops.at(reads * (most_writes + 1) + writes);
}

} // namespace bench
