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

/// By value, so that the order of the results does not depend on where the arrays lie.
bool eyes_are_targets(const World& world) {
    if (world.eye.single || world.position.single || world.observer_count != world.target_count ||
        world.target_count == 0)
        return false;
    return std::equal(world.eye.arrays, world.eye.arrays + world.dimension, world.position.arrays,
                      [&](const float* a, const float* b) {
                          return a == b || std::memcmp(a, b, world.target_count * sizeof(float)) == 0;
                      });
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
    const BackendTables& tables = active_tables();
    world.kernels = &tables.table->perception[D - 2];
    world.screen_probes = tables.fast->vectors[D - 2].screen_probes;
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

class Engine {
public:
    explicit Engine(const Allocator& allocator) noexcept
        : index_(allocator), search_(allocator), findings_(allocator), result_(allocator) {}

    [[nodiscard]] Result& result() noexcept { return result_; }

    /// The result is touched only once nothing can fail any more.
    Status update(const World& world, const Query& query) noexcept {
        if (world.observer_count == 0 || world.target_count == 0) {
            if (!result_.resize(world, 0))
                return Status::out_of_memory;
            std::fill_n(result_.rows(), world.observer_count, Row{0, 0});
            return Status::ok;
        }
        if (const Status status = search(world, query); status != Status::ok)
            return status;
        if (!result_.resize(world, findings_.pair_count()))
            return Status::out_of_memory;
        findings_.write(world, index_, result_);
        return Status::ok;
    }

private:
    Status search(const World& world, const Query& query) noexcept {
        if (!findings_.prepare(world.observer_count, query.max_pairs) || !index_.build(world) ||
            !search_.prepare(world))
            return Status::out_of_memory;
        while (true) {
            search_.run(world, index_, findings_);
            if (findings_.over_limit())
                return Status::too_many_pairs;
            if (findings_.all_kept() && !search_.outgrown())
                return Status::ok;
            if (!findings_.grow_and_clear() || (search_.outgrown() && !search_.grow()))
                return Status::out_of_memory;
        }
    }

    Index index_;
    Search search_;
    Findings findings_;
    Result result_;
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

    if (const Status status = perception::describe(observers, targets, world); status != Status::ok)
        return status;
    world.executor = query.executor;
    world.nearest = std::min(query.nearest, world.target_count);
    world.eyes_are_targets = perception::eyes_are_targets(world);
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
    return observer < observer_count() ? state_->result().targets_of(observer)
                                       : std::span<const std::uint32_t>();
}

template <int D>
Status Perception<D>::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
    if (target >= target_count())
        return Status::invalid_argument;
    return state_->result().observers_of(target, observers) ? Status::ok : Status::out_of_memory;
}

template <int D>
std::size_t Perception<D>::pair_count() const noexcept {
    return state_ != nullptr ? state_->result().pair_count() : 0;
}

template <int D>
std::size_t Perception<D>::observer_count() const noexcept {
    return state_ != nullptr ? state_->result().observer_count() : 0;
}

template <int D>
std::size_t Perception<D>::target_count() const noexcept {
    return state_ != nullptr ? state_->result().target_count() : 0;
}

template class Perception<2>;
template class Perception<3>;

} // namespace sightlane
