#include "src/core/burst.hpp"
#include "src/core/owner.hpp"
#include "src/core/refuse.hpp"
#include "src/search/engine.hpp"

#include <sightlane/perception.hpp>

namespace sightlane {
namespace {

struct Sight : search::Engine {
    using Engine::Engine;

    /// For `shrink`. What is copied may itself be the rest of a burst.
    [[nodiscard]] bool take_over(const Sight& other) noexcept {
        burst.note(other.load());
        return pairs().assign(other.pairs());
    }

    [[nodiscard]] std::size_t load() const noexcept {
        return pairs().observer_count() + pairs().target_count() + pairs().pair_count();
    }

    Burst burst;
};

} // namespace

template <int D>
Status Perception<D>::update(const Observers<D>& observers, const Targets<D>& targets,
                             const Query& query) noexcept {
    scene::Scene scene;
    Status status = scene::describe(observers, targets, scene);
    if (status == Status::ok)
        status = detail::open<Sight>(owner_);
    if (status != Status::ok)
        return status;
    Sight& sight = *detail::state_of<Sight>(owner_);
    status = sight.update(scene, query);
    if (status == Status::out_of_memory)
        sight.burst.note(Burst::unknown_load);
    if (status != Status::ok)
        return status;
    sight.burst.note(sight.load());
    if (sight.burst.is_over())
        detail::shrink<Sight>(owner_);
    return Status::ok;
}

template <int D>
std::span<const std::uint32_t> Perception<D>::targets_of(std::size_t observer) const noexcept {
    return observer < observer_count() ? detail::state_of<Sight>(owner_)->pairs().targets_of(observer)
                                       : std::span<const std::uint32_t>();
}

template <int D>
Status Perception<D>::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
    if (target >= target_count())
        return refuse(Status::invalid_argument,
                      "target is not below target_count(); pass an index from the last successful update");
    if (!detail::state_of<Sight>(owner_)->pairs().observers_of(target, observers))
        return refuse(Status::out_of_memory,
                      "the allocator has no room to invert the pairs for observers_of; give it "
                      "more, or read targets_of instead");
    return Status::ok;
}

template <int D>
std::size_t Perception<D>::pair_count() const noexcept {
    const Sight* sight = detail::state_of<Sight>(owner_);
    return sight != nullptr ? sight->pairs().pair_count() : 0;
}

template <int D>
std::size_t Perception<D>::observer_count() const noexcept {
    const Sight* sight = detail::state_of<Sight>(owner_);
    return sight != nullptr ? sight->pairs().observer_count() : 0;
}

template <int D>
std::size_t Perception<D>::target_count() const noexcept {
    const Sight* sight = detail::state_of<Sight>(owner_);
    return sight != nullptr ? sight->pairs().target_count() : 0;
}

template <int D>
Perception<D>::operator PairView() const noexcept {
    const Sight* sight = detail::state_of<Sight>(owner_);
    return detail::PairViewAccess::view(sight != nullptr ? &sight->pairs() : nullptr);
}

template class Perception<2>;
template class Perception<3>;

} // namespace sightlane
