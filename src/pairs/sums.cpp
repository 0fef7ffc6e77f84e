#include "kernels/pairs/table.hpp"
#include "src/core/backend.hpp"
#include "src/core/checks.hpp"
#include "src/pairs/pair_list.hpp"

#include <sightlane/sums.hpp>

namespace sightlane {
namespace {

using kernels::PairKernels;

/// Whom an array has an element for.
enum class Each { observer, target };

/// Checks the arguments of a sum as it is given them: the outputs first, then the inputs.
class SumCall {
public:
    explicit SumCall(PairView pairs) noexcept {
        if (const pairs::PairList* list = detail::PairViewAccess::list(pairs)) {
            call_.rows = list->rows();
            call_.targets = list->targets();
            call_.observer_count = static_cast<std::uint32_t>(list->observer_count());
            call_.target_count = static_cast<std::uint32_t>(list->target_count());
            call_.sorted = list->sorted();
        }
    }

    SumCall& write(Each each, std::span<float> out) noexcept {
        call_.outputs[float_outputs_++] = out.data();
        return write(each, out.size(), {out.data(), out.size_bytes()});
    }

    template <int N>
    SumCall& write(Each each, const VecSpan<N>& out) noexcept {
        for (int c = 0; c < N; ++c)
            write(each, detail::unchecked_span(out.arrays()[c], out.size()));
        return *this;
    }

    SumCall& write(Each each, std::span<std::uint32_t> out) noexcept {
        call_.indices = out.data();
        return write(each, out.size(), {out.data(), out.size_bytes()});
    }

    SumCall& write(Each each, MaskSpan out) noexcept {
        call_.mask = out.words();
        return write(each, out.size(), bytes_of(out));
    }

    template <class Values>
    SumCall& values(Each each, const Values& in) noexcept {
        call_.values = read(each, components_of(in));
        return *this;
    }

    SumCall& mean() noexcept {
        call_.mean = true;
        return *this;
    }

    template <int D>
    Status run(kernels::PairKernel PairKernels::*kernel, const VecIn<D>& eye, const Targets<D>& targets,
               const PairFilter& filter) noexcept {
        call_.eye = read(Each::observer, components_of(eye));
        call_.range = read(Each::observer, components_of(filter.range));
        call_.sees_layers = read(Each::observer, components_of(filter.sees_layers));
        call_.position = read(Each::target, components_of(targets.position));
        call_.layers = read(Each::target, components_of(targets.layers));
        if (filter.where) {
            call_.where = filter.where->words();
            check(Each::observer, filter.where->size(), bytes_of(*filter.where));
        }
        if (mismatch_)
            return Status::size_mismatch;
        if (null_)
            return Status::invalid_argument;
        if (overlap_)
            return Status::overlap;
        if (written_[0].size != 0)
            (active(kernels::pair_tables).by_dimension[D - 2].*kernel)(call_);
        return Status::ok;
    }

private:
    void check(Each each, std::size_t count, Bytes bytes) noexcept {
        mismatch_ |= count != (each == Each::observer ? call_.observer_count : call_.target_count);
        if (count == 0)
            return;
        null_ |= bytes.first == nullptr;
        for (const Bytes written : written_)
            overlap_ |= written.size != 0 && intersect(bytes, written);
    }

    SumCall& write(Each each, std::size_t count, Bytes bytes) noexcept {
        check(each, count, bytes);
        written_[written_count_++] = bytes;
        return *this;
    }

    template <class T, int N>
    kernels::PairInput<T> read(Each each, const Components<T, N>& in) noexcept {
        kernels::PairInput<T> input{{}, in.single};
        for (int c = 0; c < N; ++c) {
            input.arrays[c] = in.arrays[c];
            if (!in.single)
                check(each, in.size, {in.arrays[c], in.size * sizeof(T)});
        }
        return input;
    }

    kernels::PairCall call_{};
    Bytes written_[3] = {};
    int written_count_ = 0, float_outputs_ = 0;
    bool mismatch_ = false, null_ = false, overlap_ = false;
};

template <class Values, class Output>
SumCall over_targets(PairView pairs, const Values& values, const Output& out) noexcept {
    return SumCall(pairs).write(Each::observer, out).values(Each::target, values);
}

} // namespace

Status count_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, std::span<float> count,
                     const PairFilter& filter) noexcept {
    return SumCall(pairs).write(Each::observer, count).run(&PairKernels::count, eye, targets, filter);
}

Status count_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, std::span<float> count,
                     const PairFilter& filter) noexcept {
    return SumCall(pairs).write(Each::observer, count).run(&PairKernels::count, eye, targets, filter);
}

Status nearest_target(PairView pairs, const Vec2In& eye, const Targets2& targets,
                      std::span<std::uint32_t> index, std::span<float> distance,
                      const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(Each::observer, index)
        .write(Each::observer, distance)
        .run(&PairKernels::nearest, eye, targets, filter);
}

Status nearest_target(PairView pairs, const Vec3In& eye, const Targets3& targets,
                      std::span<std::uint32_t> index, std::span<float> distance,
                      const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(Each::observer, index)
        .write(Each::observer, distance)
        .run(&PairKernels::nearest, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                        std::span<float> sum, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, sum).run(&PairKernels::sum_floats, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                        std::span<float> sum, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, sum).run(&PairKernels::sum_floats, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const Vec2In& values,
                        Vec2Span sum, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, sum).run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const Vec3In& values,
                        Vec3Span sum, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, sum).run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                         std::span<float> mean, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, mean).mean().run(&PairKernels::sum_floats, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                         std::span<float> mean, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, mean).mean().run(&PairKernels::sum_floats, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const Vec2In& values,
                         Vec2Span mean, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, mean).mean().run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const Vec3In& values,
                         Vec3Span mean, const PairFilter& filter) noexcept {
    return over_targets(pairs, values, mean).mean().run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status separation(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& min_distance,
                  Vec2Span push, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(Each::observer, push)
        .values(Each::observer, min_distance)
        .run(&PairKernels::separation, eye, targets, filter);
}

Status separation(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& min_distance,
                  Vec3Span push, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(Each::observer, push)
        .values(Each::observer, min_distance)
        .run(&PairKernels::separation, eye, targets, filter);
}

Status seen_by_any(PairView pairs, const Vec2In& eye, const Targets2& targets, MaskSpan seen,
                   const PairFilter& filter) noexcept {
    return SumCall(pairs).write(Each::target, seen).run(&PairKernels::seen_by_any, eye, targets, filter);
}

Status seen_by_any(PairView pairs, const Vec3In& eye, const Targets3& targets, MaskSpan seen,
                   const PairFilter& filter) noexcept {
    return SumCall(pairs).write(Each::target, seen).run(&PairKernels::seen_by_any, eye, targets, filter);
}

Status sum_over_observers(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                          std::span<float> sum, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(Each::target, sum)
        .values(Each::observer, values)
        .run(&PairKernels::sum_over_observers, eye, targets, filter);
}

Status sum_over_observers(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                          std::span<float> sum, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(Each::target, sum)
        .values(Each::observer, values)
        .run(&PairKernels::sum_over_observers, eye, targets, filter);
}

} // namespace sightlane
