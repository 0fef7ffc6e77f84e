#include "kernels/queries/sum_table.hpp"
#include "src/core/backend.hpp"
#include "src/core/checks.hpp"
#include "src/core/tasks.hpp"
#include "src/scene/layers.hpp"
#include "src/scene/pair_list.hpp"

#include <sightlane/sums.hpp>

#include <algorithm>

namespace sightlane {
namespace {

using kernels::PairKernels;

/// An array of a sum: whom it has an element for, and what is said if it is wrong.
struct Each {
    bool is_observer;
    Causes causes;
};

template <Wording name>
constexpr auto not_one_an_observer =
    name + " differs in length from the observers of the last update; give an element for each";

template <Wording name>
constexpr auto not_one_a_target =
    name + " differs in length from the targets of the last update; give an element for each";

template <Wording name>
constexpr Each each_observer{
    true, {not_one_an_observer<name>.text, cause::null_array<name>.text, cause::not_in_place<name>.text}};

template <Wording name>
constexpr Each each_target{
    false, {not_one_a_target<name>.text, cause::null_array<name>.text, cause::not_in_place<name>.text}};

/// Checks the arguments of a sum as it is given them: the outputs first, then the inputs.
class SumCall {
public:
    explicit SumCall(PairView pairs) noexcept {
        if (const scene::PairList* list = detail::PairViewAccess::list(pairs)) {
            call_.rows = list->rows();
            call_.targets = list->targets();
            call_.observer_count = static_cast<std::uint32_t>(list->observer_count());
            call_.target_count = static_cast<std::uint32_t>(list->target_count());
            call_.sorted = list->sorted();
            pair_count_ = list->pair_count();
        }
    }

    SumCall& write(const Each& each, std::span<float> out) noexcept {
        call_.outputs[float_outputs_++] = out.data();
        return write(each, out.size(), {out.data(), out.size_bytes()});
    }

    template <int N>
    SumCall& write(const Each& each, const VecSpan<N>& out) noexcept {
        for (int c = 0; c < N; ++c)
            write(each, detail::unchecked_span(out.arrays()[c], out.size()));
        return *this;
    }

    SumCall& write(const Each& each, std::span<std::uint32_t> out) noexcept {
        call_.indices = out.data();
        return write(each, out.size(), {out.data(), out.size_bytes()});
    }

    SumCall& write(const Each& each, MaskSpan out) noexcept {
        call_.mask = out.words();
        return write(each, out.size(), bytes_of(out));
    }

    template <class Values>
    SumCall& values(const Each& each, const Values& in) noexcept {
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
        call_.eye = read(each_observer<"eye">, components_of(eye));
        call_.range = read(each_observer<"filter.range">, components_of(filter.range));
        call_.sees_layers = read(each_observer<"filter.sees_layers">, components_of(filter.sees_layers));
        call_.position = read(each_target<"targets.position">, components_of(targets.position));
        call_.layers = read(each_target<"targets.layers">, components_of(targets.layers));
        if (filter.where) {
            call_.where = filter.where->words();
            check(each_observer<"filter.where">, filter.where->size(), bytes_of(*filter.where));
        }
        if (mismatch_ != nullptr)
            return refuse(Status::size_mismatch, mismatch_->causes.length);
        if (null_ != nullptr)
            return refuse(Status::invalid_argument, null_->causes.null);
        if (overlap_ != nullptr)
            return refuse(Status::overlap, overlap_->causes.overlap);
        if (!targets.layers.is_given() && call_.target_count != 0 &&
            scene::tells_layers_apart(filter.sees_layers))
            return refuse(Status::invalid_argument,
                          "filter.sees_layers picks some layers, but targets.layers was never set; give the "
                          "targets with their layers");
        if (written_[0].size != 0) {
            const kernels::PairTable& table = active(kernels::pair_tables);
            call_.tests = table.tests_of(call_);
            share_out(table.by_dimension[D - 2].*kernel, filter.executor);
        }
        return Status::ok;
    }

private:
    /// Tasks take stretches of observers as they come free, since crowds and `where` make some much dearer.
    void share_out(kernels::PairKernel kernel, const Executor& executor) const noexcept {
        constexpr std::size_t pairs_per_task = 16'384; // About ten microseconds.
        // Longer stretches hold more rows of one length to fill the lanes with.
        constexpr std::uint32_t least_rows = 64, most_rows = 512;
        const std::uint32_t count = call_.observer_count;
        const std::uint32_t tasks =
            writes_observers_ && count > least_rows ? task_count(executor, pair_count_, pairs_per_task) : 1;
        if (tasks == 1)
            return kernel(call_, 0, count);
        const std::uint32_t rows =
            std::clamp(count / (4 * tasks) / least_rows * least_rows, least_rows, most_rows);
        run_jobs(executor, tasks, (count + rows - 1) / rows, [&](std::size_t job) {
            const auto first = static_cast<std::uint32_t>(job) * rows;
            kernel(call_, first, std::min(first + rows, count));
        });
    }

    void check(const Each& each, std::size_t count, Bytes bytes) noexcept {
        if (count != (each.is_observer ? call_.observer_count : call_.target_count))
            mismatch_ = &each;
        if (count == 0)
            return;
        if (bytes.first == nullptr)
            null_ = &each;
        for (const Bytes written : written_)
            if (written.size != 0 && intersect(bytes, written))
                overlap_ = &each;
    }

    SumCall& write(const Each& each, std::size_t count, Bytes bytes) noexcept {
        check(each, count, bytes);
        written_[written_count_++] = bytes;
        writes_observers_ = each.is_observer;
        return *this;
    }

    template <class T, int N>
    kernels::PairInput<T> read(const Each& each, const Components<T, N>& in) noexcept {
        kernels::PairInput<T> input{{}, in.single};
        for (int c = 0; c < N; ++c) {
            input.arrays[c] = in.arrays[c];
            if (!in.single)
                check(each, in.size, {in.arrays[c], in.size * sizeof(T)});
        }
        return input;
    }

    kernels::PairCall call_{};
    std::size_t pair_count_ = 0;
    bool writes_observers_ = true;
    Bytes written_[3] = {};
    int written_count_ = 0, float_outputs_ = 0;
    const Each *mismatch_ = nullptr, *null_ = nullptr, *overlap_ = nullptr; ///< The last array at fault.
};

template <Wording name, class Values, class Output>
SumCall over_targets(PairView pairs, const Values& values, const Output& out) noexcept {
    return SumCall(pairs).write(each_observer<name>, out).values(each_target<"values">, values);
}

} // namespace

Status count_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, std::span<float> count,
                     const PairFilter& filter) noexcept {
    return SumCall(pairs).write(each_observer<"count">, count).run(&PairKernels::count, eye, targets, filter);
}

Status count_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, std::span<float> count,
                     const PairFilter& filter) noexcept {
    return SumCall(pairs).write(each_observer<"count">, count).run(&PairKernels::count, eye, targets, filter);
}

Status nearest_target(PairView pairs, const Vec2In& eye, const Targets2& targets,
                      std::span<std::uint32_t> index, std::span<float> distance,
                      const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_observer<"index">, index)
        .write(each_observer<"distance">, distance)
        .run(&PairKernels::nearest, eye, targets, filter);
}

Status nearest_target(PairView pairs, const Vec3In& eye, const Targets3& targets,
                      std::span<std::uint32_t> index, std::span<float> distance,
                      const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_observer<"index">, index)
        .write(each_observer<"distance">, distance)
        .run(&PairKernels::nearest, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                        std::span<float> sum, const PairFilter& filter) noexcept {
    return over_targets<"sum">(pairs, values, sum).run(&PairKernels::sum_floats, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                        std::span<float> sum, const PairFilter& filter) noexcept {
    return over_targets<"sum">(pairs, values, sum).run(&PairKernels::sum_floats, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const Vec2In& values,
                        Vec2Span sum, const PairFilter& filter) noexcept {
    return over_targets<"sum">(pairs, values, sum).run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status sum_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const Vec3In& values,
                        Vec3Span sum, const PairFilter& filter) noexcept {
    return over_targets<"sum">(pairs, values, sum).run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                         std::span<float> mean, const PairFilter& filter) noexcept {
    return over_targets<"mean">(pairs, values, mean)
        .mean()
        .run(&PairKernels::sum_floats, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                         std::span<float> mean, const PairFilter& filter) noexcept {
    return over_targets<"mean">(pairs, values, mean)
        .mean()
        .run(&PairKernels::sum_floats, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec2In& eye, const Targets2& targets, const Vec2In& values,
                         Vec2Span mean, const PairFilter& filter) noexcept {
    return over_targets<"mean">(pairs, values, mean)
        .mean()
        .run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status mean_over_targets(PairView pairs, const Vec3In& eye, const Targets3& targets, const Vec3In& values,
                         Vec3Span mean, const PairFilter& filter) noexcept {
    return over_targets<"mean">(pairs, values, mean)
        .mean()
        .run(&PairKernels::sum_vectors, eye, targets, filter);
}

Status separation(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& min_distance,
                  Vec2Span push, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_observer<"push">, push)
        .values(each_observer<"min_distance">, min_distance)
        .run(&PairKernels::separation, eye, targets, filter);
}

Status separation(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& min_distance,
                  Vec3Span push, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_observer<"push">, push)
        .values(each_observer<"min_distance">, min_distance)
        .run(&PairKernels::separation, eye, targets, filter);
}

Status seen_by_any(PairView pairs, const Vec2In& eye, const Targets2& targets, MaskSpan seen,
                   const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_target<"seen">, seen)
        .run(&PairKernels::seen_by_any, eye, targets, filter);
}

Status seen_by_any(PairView pairs, const Vec3In& eye, const Targets3& targets, MaskSpan seen,
                   const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_target<"seen">, seen)
        .run(&PairKernels::seen_by_any, eye, targets, filter);
}

Status sum_over_observers(PairView pairs, const Vec2In& eye, const Targets2& targets, const FloatIn& values,
                          std::span<float> sum, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_target<"sum">, sum)
        .values(each_observer<"values">, values)
        .run(&PairKernels::sum_over_observers, eye, targets, filter);
}

Status sum_over_observers(PairView pairs, const Vec3In& eye, const Targets3& targets, const FloatIn& values,
                          std::span<float> sum, const PairFilter& filter) noexcept {
    return SumCall(pairs)
        .write(each_target<"sum">, sum)
        .values(each_observer<"values">, values)
        .run(&PairKernels::sum_over_observers, eye, targets, filter);
}

} // namespace sightlane
