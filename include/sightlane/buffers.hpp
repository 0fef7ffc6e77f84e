// Containers that own their arrays. They allocate and fail as std::vector does, and growing one invalidates
// its views; an engine that owns its memory uses views alone.
//
// All share one interface. New elements are zero. `operator[]` returns a copy and `set` writes; both need
// `i < size()`, as does `swap_remove(i)`, which moves the last element into `i`.
#pragma once

#include <sightlane/columns.hpp>
#include <sightlane/cone.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/vectors.hpp>

#include <vector>

namespace sightlane {

/// N arrays, each 64-byte aligned.
template <int N>
class VecBuffer {
public:
    VecBuffer() = default;
    explicit VecBuffer(std::size_t size) { resize(size); }

    [[nodiscard]] std::size_t size() const noexcept { return columns_.size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    void resize(std::size_t size) { columns_.resize(size); }
    void reserve(std::size_t capacity) { columns_.reserve(capacity); }
    void swap_remove(std::size_t i) noexcept { columns_.swap_remove(i); }
    void set(std::size_t i, Vec<N> value) noexcept { span().set(i, value); }
    [[nodiscard]] const Vec<N> operator[](std::size_t i) const noexcept { return view()[i]; }

    void push_back(Vec<N> value) {
        resize(size() + 1);
        set(size() - 1, value);
    }

    [[nodiscard]] std::span<float> x() & noexcept { return span().x(); }
    [[nodiscard]] std::span<float> y() & noexcept { return span().y(); }
    [[nodiscard]] std::span<float> z() & noexcept requires(N >= 3) { return span().z(); }
    [[nodiscard]] std::span<float> w() & noexcept requires(N == 4) { return span().w(); }
    [[nodiscard]] std::span<const float> x() const& noexcept { return view().x(); }
    [[nodiscard]] std::span<const float> y() const& noexcept { return view().y(); }
    [[nodiscard]] std::span<const float> z() const& noexcept requires(N >= 3) { return view().z(); }
    [[nodiscard]] std::span<const float> w() const& noexcept requires(N == 4) { return view().w(); }
    void x() const&& = delete;
    void y() const&& = delete;
    void z() const&& = delete;
    void w() const&& = delete;

    [[nodiscard]] VecSpan<N> subspan(std::size_t first, std::size_t count) & noexcept {
        return span().subspan(first, count);
    }
    [[nodiscard]] VecView<N> subspan(std::size_t first, std::size_t count) const& noexcept {
        return view().subspan(first, count);
    }
    void subspan(std::size_t, std::size_t) const&& = delete;

    operator VecSpan<N>() & noexcept { return span(); }
    operator VecView<N>() const& noexcept { return view(); }
    operator VecView<N>() const&& = delete;

private:
    [[nodiscard]] VecSpan<N> span() noexcept { return VecSpan<N>(columns_.arrays(), size()); }
    [[nodiscard]] VecView<N> view() const noexcept { return VecView<N>(columns_.arrays(), size()); }

    detail::Columns columns_{N};
};

using Vec2Buffer = VecBuffer<2>;
using Vec3Buffer = VecBuffer<3>;
using QuatBuffer = VecBuffer<4>;

/// One array, 64-byte aligned. It converts to `std::span`; any other contiguous range of floats works too.
class FloatBuffer {
public:
    FloatBuffer() = default;
    explicit FloatBuffer(std::size_t size) { resize(size); }

    [[nodiscard]] std::size_t size() const noexcept { return columns_.size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    void resize(std::size_t size) { columns_.resize(size); }
    void reserve(std::size_t capacity) { columns_.reserve(capacity); }
    void swap_remove(std::size_t i) noexcept { columns_.swap_remove(i); }
    void set(std::size_t i, float value) noexcept { data()[i] = value; }
    [[nodiscard]] float operator[](std::size_t i) const noexcept { return data()[i]; }

    void push_back(float value) {
        resize(size() + 1);
        set(size() - 1, value);
    }

    [[nodiscard]] float* data() noexcept { return columns_.arrays()[0]; }
    [[nodiscard]] float* begin() noexcept { return data(); }
    [[nodiscard]] float* end() noexcept { return data() + size(); }
    [[nodiscard]] const float* data() const noexcept { return columns_.arrays()[0]; }
    [[nodiscard]] const float* begin() const noexcept { return data(); }
    [[nodiscard]] const float* end() const noexcept { return data() + size(); }

    [[nodiscard]] std::span<float> subspan(std::size_t first, std::size_t count) & noexcept {
        return detail::unchecked_span(fits(first, count) ? data() + first : nullptr, count);
    }
    [[nodiscard]] std::span<const float> subspan(std::size_t first, std::size_t count) const& noexcept {
        return detail::unchecked_span(fits(first, count) ? data() + first : nullptr, count);
    }
    void subspan(std::size_t, std::size_t) const&& = delete;

private:
    [[nodiscard]] bool fits(std::size_t first, std::size_t count) const noexcept {
        return first <= size() && count <= size() - first;
    }

    detail::Columns columns_{1};
};

/// One cone per agent. New entries see nothing.
class ConeBuffer {
public:
    ConeBuffer() = default;
    explicit ConeBuffer(std::size_t size) { resize(size); }

    [[nodiscard]] std::size_t size() const noexcept { return storage_.size(); }
    [[nodiscard]] bool empty() const noexcept { return storage_.empty(); }
    void resize(std::size_t size);
    void reserve(std::size_t capacity) { storage_.reserve(capacity); }
    void swap_remove(std::size_t i) noexcept { storage_.swap_remove(i); }
    [[nodiscard]] const Cone operator[](std::size_t i) const noexcept { return ConeView(storage_)[i]; }

    /// Both return `invalid_argument` for an invalid cone, so kernels need no checking pass.
    Status set(std::size_t i, Cone cone) noexcept { return ConeSpan(storage_).set(i, cone); }
    Status push_back(Cone cone);

    [[nodiscard]] ConeSpan subspan(std::size_t first, std::size_t count) & noexcept {
        return ConeSpan(storage_).subspan(first, count);
    }
    [[nodiscard]] ConeView subspan(std::size_t first, std::size_t count) const& noexcept {
        return ConeView(storage_).subspan(first, count);
    }
    void subspan(std::size_t, std::size_t) const&& = delete;

    operator ConeSpan() & noexcept { return ConeSpan(storage_); }
    operator ConeView() & noexcept { return ConeView(storage_); }
    operator ConeView() const& noexcept { return ConeView(storage_); }
    operator ConeView() const&& = delete;

private:
    Vec3Buffer storage_;
};

/// One bit per element.
class MaskBuffer {
public:
    MaskBuffer() = default;
    explicit MaskBuffer(std::size_t size) { resize(size); }
    MaskBuffer(const MaskBuffer&) = default;
    MaskBuffer(MaskBuffer&& other) noexcept;
    MaskBuffer& operator=(const MaskBuffer&) = default;
    MaskBuffer& operator=(MaskBuffer&& other) noexcept;
    ~MaskBuffer() = default;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    void resize(std::size_t size);
    void reserve(std::size_t capacity) { words_.reserve(mask_words(capacity)); }
    void push_back(bool value);
    void swap_remove(std::size_t i) noexcept;
    void set(std::size_t i, bool value) noexcept { span().set(i, value); }
    [[nodiscard]] bool operator[](std::size_t i) const noexcept { return view()[i]; }

    [[nodiscard]] std::uint64_t* words() noexcept { return words_.data(); }
    [[nodiscard]] const std::uint64_t* words() const noexcept { return words_.data(); }
    [[nodiscard]] std::size_t count() const noexcept { return view().count(); }
    [[nodiscard]] bool any() const noexcept { return view().any(); }
    [[nodiscard]] bool all() const noexcept { return view().all(); }
    [[nodiscard]] MaskIterator begin() const noexcept { return view().begin(); }
    [[nodiscard]] static MaskIterator end() noexcept { return {}; }

    [[nodiscard]] MaskSpan subspan(std::size_t first, std::size_t count) & noexcept {
        return span().subspan(first, count);
    }
    [[nodiscard]] MaskView subspan(std::size_t first, std::size_t count) const& noexcept {
        return view().subspan(first, count);
    }
    void subspan(std::size_t, std::size_t) const&& = delete;

    operator MaskSpan() & noexcept { return span(); }
    operator MaskView() & noexcept { return view(); }
    operator MaskView() const& noexcept { return view(); }
    operator MaskView() const&& = delete;

private:
    [[nodiscard]] MaskSpan span() noexcept { return MaskSpan(words_.data(), size_); }
    [[nodiscard]] MaskView view() const noexcept { return MaskView(words_.data(), size_); }

    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

} // namespace sightlane
