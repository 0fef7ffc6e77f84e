#include "src/core/owner.hpp"
#include "src/perception/engine.hpp"

#include <sightlane/perception.hpp>

namespace sightlane {

using perception::Engine;

template <int D>
Status Perception<D>::update(const Observers<D>& observers, const Targets<D>& targets,
                             const Query& query) noexcept {
    pairs::Scene scene;
    Status status = pairs::describe(observers, targets, scene);
    if (status == Status::ok)
        status = detail::open<Engine>(owner_);
    return status == Status::ok ? detail::state_of<Engine>(owner_)->update(scene, query) : status;
}

template <int D>
std::span<const std::uint32_t> Perception<D>::targets_of(std::size_t observer) const noexcept {
    return observer < observer_count() ? detail::state_of<Engine>(owner_)->pairs().targets_of(observer)
                                       : std::span<const std::uint32_t>();
}

template <int D>
Status Perception<D>::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
    if (target >= target_count())
        return Status::invalid_argument;
    return detail::state_of<Engine>(owner_)->pairs().observers_of(target, observers) ? Status::ok
                                                                                     : Status::out_of_memory;
}

template <int D>
std::size_t Perception<D>::pair_count() const noexcept {
    const Engine* engine = detail::state_of<Engine>(owner_);
    return engine != nullptr ? engine->pairs().pair_count() : 0;
}

template <int D>
std::size_t Perception<D>::observer_count() const noexcept {
    const Engine* engine = detail::state_of<Engine>(owner_);
    return engine != nullptr ? engine->pairs().observer_count() : 0;
}

template <int D>
std::size_t Perception<D>::target_count() const noexcept {
    const Engine* engine = detail::state_of<Engine>(owner_);
    return engine != nullptr ? engine->pairs().target_count() : 0;
}

template <int D>
Perception<D>::operator PairView() const noexcept {
    const Engine* engine = detail::state_of<Engine>(owner_);
    return detail::PairViewAccess::view(engine != nullptr ? &engine->pairs() : nullptr);
}

template class Perception<2>;
template class Perception<3>;

} // namespace sightlane
