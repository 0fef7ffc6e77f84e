#include "src/backend.hpp"
#include "src/perception/search.hpp"

#include <sightlane/perception.hpp>

#include <algorithm>
#include <new>

namespace sightlane {
namespace perception {
namespace {

constexpr std::size_t max_agents = std::size_t{1} << 30;

/// Checks one side's inputs, and counts its agents.
template <class... Inputs>
Status count_agents(std::uint32_t& count, const Inputs&... inputs) {
    const std::size_t size = count_of(inputs...);
    count = static_cast<std::uint32_t>(size);
    const Status status = check_inputs(size, inputs...);
    return status == Status::ok && size >= max_agents ? Status::invalid_argument : status;
}

template <int D>
Status describe(const Observers<D>& observers, const Targets<D>& targets, World& world) {
    static constexpr FloatIn no_limit = 180.0F;
    static constexpr Vec3In no_axis;
    const FloatIn* vertical_fov = &no_limit;
    const Vec3In* up = &no_axis;
    if constexpr (D == 3) {
        vertical_fov = &observers.vertical_fov_degrees;
        up = &observers.up;
    }
    world.dimension = D;
    world.kernels = &table().perception[D - 2];
    world.eye = components_of(observers.eye);
    world.forward = components_of(observers.forward);
    world.cone = components_of(observers.cone);
    world.vertical_fov_degrees = components_of(*vertical_fov);
    world.up = components_of(*up);
    world.self = components_of(observers.self.indices());
    world.sees_layers = components_of(observers.sees_layers);
    world.same_index = observers.self.is_same_index();
    world.position = components_of(targets.position);
    world.radius = components_of(targets.radius);
    world.layers = components_of(targets.layers);
    world.shaped = !is_point(targets.radius) || !is_open(*vertical_fov);

    const Status status = count_agents(world.observer_count, observers.eye, observers.forward, observers.cone,
                                       observers.self.indices(), observers.sees_layers, *vertical_fov, *up);
    return status != Status::ok
               ? status
               : count_agents(world.target_count, targets.position, targets.layers, targets.radius);
}

} // namespace

/// An update is written to the spare result, so that a failure leaves the current one whole.
class Engine {
public:
    explicit Engine(const Allocator& allocator) noexcept
        : allocator_(allocator), index_(allocator),
          search_(allocator), results_{Result(allocator), Result(allocator)}, inverse_starts_(allocator),
          inverse_(allocator) {}

    [[nodiscard]] const Result& current() const noexcept { return results_[current_]; }

    Status update(const World& world, const Query& query) noexcept {
        Result& next = results_[1 - current_];
        if (!next.rows.reserve(world.observer_count))
            return Status::out_of_memory;
        if (world.observer_count == 0 || world.target_count == 0) {
            std::fill_n(next.rows.data(), world.observer_count, Row{0, 0});
            next.pair_count = 0;
        } else if (const Status status = find_pairs(world, query, next); status != Status::ok) {
            return status;
        }
        next.observer_count = world.observer_count;
        next.target_count = world.target_count;
        return publish(next) ? Status::ok : Status::out_of_memory;
    }

    /// False if memory ran out.
    bool observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
        if (!inverted_ && !invert())
            return false;
        observers = {inverse_.data() + inverse_starts_[target],
                     inverse_.data() + inverse_starts_[target + 1]};
        return true;
    }

private:
    Status find_pairs(const World& world, const Query& query, Result& result) noexcept {
        if (!index_.build(world) || !search_.prepare(world, std::min(query.nearest, world.target_count)))
            return Status::out_of_memory;
        const std::size_t max_pairs = std::min<std::size_t>(query.max_pairs, 0xffffffffU);
        while (true) {
            Output output(result, max_pairs);
            search_.run(world, index_, output);
            if (output.over_limit())
                return Status::too_many_pairs;
            const auto count = result.pair_count = static_cast<std::size_t>(output.total());
            if (count <= result.pairs.capacity())
                return Status::ok;
            // Small counts waver by more than an eighth.
            if (!result.pairs.grow(std::min(count + count / 8 + 256, max_pairs)))
                return Status::out_of_memory;
        }
    }

    /// Gives the outgoing result as much room as the new one, so that the very next frame is a steady one.
    bool publish(const Result& next) noexcept {
        Result& old = results_[current_];
        if (old.rows.capacity() < next.rows.capacity() || old.pairs.capacity() < next.pairs.capacity()) {
            Result larger(allocator_);
            if (!larger.rows.grow(next.rows.capacity()) || !larger.pairs.grow(next.pairs.capacity()))
                return false;
            old.rows.swap(larger.rows);
            old.pairs.swap(larger.pairs);
        }
        current_ = 1 - current_;
        inverted_ = false;
        return true;
    }

    /// A counting sort of the pairs by target.
    bool invert() noexcept {
        const Result& result = current();
        if (!inverse_starts_.reserve(result.target_count + 1) || !inverse_.grow(result.pairs.capacity()))
            return false;
        std::uint32_t* const starts = inverse_starts_.data();
        std::fill_n(starts, result.target_count + 1, 0U);
        for (std::size_t i = 0; i < result.pair_count; ++i)
            ++starts[result.pairs[i]];
        for (std::size_t target = 0; target < result.target_count; ++target)
            starts[target + 1] += starts[target];
        for (auto observer = static_cast<std::uint32_t>(result.observer_count); observer-- > 0;) {
            const Row row = result.rows[observer];
            for (std::uint32_t i = row.first; i < row.first + row.count; ++i)
                inverse_[--starts[result.pairs[i]]] = observer;
        }
        inverted_ = true;
        return true;
    }

    Allocator allocator_;
    Index index_;
    Search search_;
    Result results_[2];
    int current_ = 0;
    Storage<std::uint32_t> inverse_starts_, inverse_;
    bool inverted_ = false;
};

} // namespace perception

template <int D>
struct Perception<D>::State : perception::Engine {
    using Engine::Engine;
};

template <int D>
Perception<D>::Perception(Perception&& other) noexcept
    : allocator_(other.allocator_), state_(std::exchange(other.state_, nullptr)) {}

template <int D>
Perception<D>& Perception<D>::operator=(Perception&& other) noexcept {
    Perception taken(std::move(other));
    std::swap(allocator_, taken.allocator_);
    std::swap(state_, taken.state_);
    return *this;
}

template <int D>
Perception<D>::~Perception() {
    if (state_ != nullptr)
        state_->~State();
    deallocate(allocator_, state_, sizeof(State));
}

template <int D>
Status Perception<D>::update(const Observers<D>& observers, const Targets<D>& targets,
                             const Query& query) noexcept {
    perception::World world;
    world.executor = query.executor;
    if (const Status status = perception::describe(observers, targets, world); status != Status::ok)
        return status;
    if (state_ == nullptr) {
        if (!is_valid(allocator_))
            return Status::invalid_argument;
        void* const block = allocate(allocator_, sizeof(State));
        if (block == nullptr)
            return Status::out_of_memory;
        state_ = new (block) State(allocator_);
    }
    return state_->update(world, query);
}

template <int D>
std::span<const std::uint32_t> Perception<D>::targets_of(std::size_t observer) const noexcept {
    if (observer >= observer_count())
        return {};
    const perception::Row row = state_->current().rows[observer];
    return {state_->current().pairs.data() + row.first, row.count};
}

template <int D>
Status Perception<D>::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
    if (target >= target_count())
        return Status::invalid_argument;
    return state_->observers_of(target, observers) ? Status::ok : Status::out_of_memory;
}

template <int D>
std::size_t Perception<D>::pair_count() const noexcept {
    return state_ != nullptr ? state_->current().pair_count : 0;
}

template <int D>
std::size_t Perception<D>::observer_count() const noexcept {
    return state_ != nullptr ? state_->current().observer_count : 0;
}

template <int D>
std::size_t Perception<D>::target_count() const noexcept {
    return state_ != nullptr ? state_->current().target_count : 0;
}

template class Perception<2>;
template class Perception<3>;

} // namespace sightlane
