#include "src/c_api/perception.hpp"

using namespace sightlane;
using namespace sightlane::c_api;

namespace {

template <class C, class CObservers, class CTargets>
SlStatus update(C* perception, const CObservers* c_observers, const CTargets* c_targets,
                const SlQuery* c_query) noexcept {
    const auto observers = read(c_observers);
    const auto targets = read(c_targets);
    const auto query = read_or_default(c_query);
    if (perception == nullptr || !observers || !targets || !query)
        return refused;
    return to_c(perception->object.update(*observers, *targets, *query));
}

template <class C>
SlStatus observers_of(C* perception, std::size_t target, SlUint32View* observers) noexcept {
    if (perception == nullptr || observers == nullptr)
        return refused;
    std::span<const std::uint32_t> found;
    const Status status = perception->object.observers_of(target, found);
    if (status == Status::ok)
        *observers = to_c(found);
    return to_c(status);
}

} // namespace

SlStatus sl_observers2_defaults(SlObservers2* observers, size_t struct_size) noexcept {
    return write_defaults(observers, struct_size);
}

SlStatus sl_observers3_defaults(SlObservers3* observers, size_t struct_size) noexcept {
    return write_defaults(observers, struct_size);
}

SlStatus sl_targets2_defaults(SlTargets2* targets, size_t struct_size) noexcept {
    return write_defaults(targets, struct_size);
}

SlStatus sl_targets3_defaults(SlTargets3* targets, size_t struct_size) noexcept {
    return write_defaults(targets, struct_size);
}

SlStatus sl_query_defaults(SlQuery* query, size_t struct_size) noexcept {
    return write_defaults(query, struct_size);
}

SlStatus sl_perception2_create(const SlAllocator* allocator, SlPerception2** perception) noexcept {
    return create(allocator, perception);
}

void sl_perception2_destroy(SlPerception2* perception) noexcept { destroy(perception); }

SlStatus sl_perception2_update(SlPerception2* perception, const SlObservers2* observers,
                               const SlTargets2* targets, const SlQuery* query) noexcept {
    return update(perception, observers, targets, query);
}

SlUint32View sl_perception2_targets_of(const SlPerception2* perception, size_t observer) noexcept {
    return perception != nullptr ? to_c(perception->object.targets_of(observer)) : SlUint32View{};
}

SlStatus sl_perception2_observers_of(SlPerception2* perception, size_t target,
                                     SlUint32View* observers) noexcept {
    return observers_of(perception, target, observers);
}

size_t sl_perception2_pair_count(const SlPerception2* perception) noexcept {
    return perception != nullptr ? perception->object.pair_count() : 0;
}

size_t sl_perception2_observer_count(const SlPerception2* perception) noexcept {
    return perception != nullptr ? perception->object.observer_count() : 0;
}

size_t sl_perception2_target_count(const SlPerception2* perception) noexcept {
    return perception != nullptr ? perception->object.target_count() : 0;
}

SlStatus sl_perception3_create(const SlAllocator* allocator, SlPerception3** perception) noexcept {
    return create(allocator, perception);
}

void sl_perception3_destroy(SlPerception3* perception) noexcept { destroy(perception); }

SlStatus sl_perception3_update(SlPerception3* perception, const SlObservers3* observers,
                               const SlTargets3* targets, const SlQuery* query) noexcept {
    return update(perception, observers, targets, query);
}

SlUint32View sl_perception3_targets_of(const SlPerception3* perception, size_t observer) noexcept {
    return perception != nullptr ? to_c(perception->object.targets_of(observer)) : SlUint32View{};
}

SlStatus sl_perception3_observers_of(SlPerception3* perception, size_t target,
                                     SlUint32View* observers) noexcept {
    return observers_of(perception, target, observers);
}

size_t sl_perception3_pair_count(const SlPerception3* perception) noexcept {
    return perception != nullptr ? perception->object.pair_count() : 0;
}

size_t sl_perception3_observer_count(const SlPerception3* perception) noexcept {
    return perception != nullptr ? perception->object.observer_count() : 0;
}

size_t sl_perception3_target_count(const SlPerception3* perception) noexcept {
    return perception != nullptr ? perception->object.target_count() : 0;
}
