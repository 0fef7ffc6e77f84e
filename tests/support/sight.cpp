#include "sight.hpp"

#include "hash.hpp"
#include "pair_walls.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <cstdio>
#include <numeric>

namespace sl = sightlane;

namespace support {
namespace {

sl::Vec2In flat(const sl::Vec3In& in) {
    if (in.is_single())
        return {in.value().x, in.value().y};
    return sl::Vec2View(in.view().arrays(), in.view().size());
}

std::string say(const char* what, std::size_t got, std::size_t expected) {
    return std::string(what) + " is " + std::to_string(got) + ", not " + std::to_string(expected);
}

/// One observer at a time against every target.
class Reference {
public:
    explicit Reference(const World& world)
        : recipe_(world.recipe), observers_(world.observers()), targets_(world.targets()), walls_(world),
          where_(world.where.data(), world.observer_count()), visible_(world.target_count()) {}

    std::string fault_in(std::size_t i, std::span<const std::uint32_t> got) {
        if (look(i) != sl::Status::ok)
            return "in_cone refuses the world";
        return recipe_.nearest == 0 ? fault_in_all(i, got) : fault_in_nearest(i, got);
    }

private:
    sl::Status look(std::size_t i) {
        const sl::Vec3In eye = observers_.eye[i], forward = observers_.forward[i];
        const sl::Status status =
            recipe_.dimension == 2
                ? sl::in_cone(flat(eye), flat(forward), observers_.cone[i], flat(targets_.position), visible_,
                              {targets_.radius})
                : sl::in_cone(eye, forward, observers_.cone[i], targets_.position, visible_,
                              {targets_.radius, observers_.vertical_fov_degrees[i], observers_.up[i]});
        const std::size_t self = observers_.self.is_same_index() ? i : observers_.self.indices()[i];
        for (const std::size_t target : visible_)
            if (target == self || (targets_.layers[target] & observers_.sees_layers[i]) == 0 || !where_[i] ||
                walls_.block(i, target))
                visible_.set(target, false);
        return status;
    }

    std::string fault_in_all(std::size_t i, std::span<const std::uint32_t> got) {
        for (const std::uint32_t target : got) {
            if (target >= visible_.size())
                return say("an index", target, visible_.size()) + " or less";
            if (!visible_[target])
                return "unseen or repeated " + describe_pair(i, target);
            visible_.set(target, false);
        }
        return visible_.any() ? "missed " + describe_pair(i, *visible_.begin()) : "";
    }

    std::string fault_in_nearest(std::size_t i, std::span<const std::uint32_t> got) {
        const sl::Vec3 eye = observers_.eye[i];
        ranked_.clear();
        for (const std::size_t target : visible_) {
            const sl::Vec3 at = targets_.position[target];
            const double x = double{at.x} - eye.x, y = double{at.y} - eye.y;
            const double z = recipe_.dimension == 3 ? double{at.z} - eye.z : 0.0;
            ranked_.emplace_back(x * x + y * y + z * z, target);
        }
        const std::size_t kept = std::min<std::size_t>(recipe_.nearest, ranked_.size());
        if (got.size() != kept)
            return say("the count", got.size(), kept);
        std::partial_sort(ranked_.begin(), ranked_.begin() + static_cast<std::ptrdiff_t>(kept),
                          ranked_.end());
        for (std::size_t rank = 0; rank < kept; ++rank)
            if (got[rank] != ranked_[rank].second)
                return "rank " + std::to_string(rank) + " is " + std::to_string(got[rank]) + ", not " +
                       describe_pair(i, ranked_[rank].second);
        return "";
    }

    [[nodiscard]] std::string describe_pair(std::size_t i, std::size_t target) const {
        const sl::Vec3 at = targets_.position[target], eye = observers_.eye[i], ahead = observers_.forward[i];
        const sl::Cone cone = observers_.cone[i];
        char text[512];
        std::snprintf(text, sizeof text,
                      "target %u at (%.9g, %.9g, %.9g), radius %.9g; eye (%.9g, %.9g, %.9g), forward (%.9g, "
                      "%.9g, %.9g), cosine %.9g, range %.9g, near radius %.9g",
                      static_cast<unsigned>(target), at.x, at.y, at.z, targets_.radius[target], eye.x, eye.y,
                      eye.z, ahead.x, ahead.y, ahead.z, cone.min_cosine(), cone.range(), cone.near_radius());
        return text;
    }

    const Recipe& recipe_;
    sl::Observers3 observers_;
    sl::Targets3 targets_;
    PairWalls walls_;
    sl::MaskView where_;
    sl::MaskBuffer visible_;
    std::vector<std::pair<double, std::size_t>> ranked_;
};

std::vector<std::size_t> choose_observers(const World& world, std::size_t most) {
    const std::size_t count = world.observer_count();
    std::vector<std::size_t> chosen(count);
    std::iota(chosen.begin(), chosen.end(), std::size_t{0});
    if (count <= most)
        return chosen;
    const sl::ConeIn cone = world.observers().cone;
    const auto further = [&](std::size_t a, std::size_t b) { return cone[a].range() > cone[b].range(); };
    const std::size_t furthest = std::min<std::size_t>(most, 8);
    std::partial_sort(chosen.begin(), chosen.begin() + static_cast<std::ptrdiff_t>(furthest), chosen.end(),
                      further);
    chosen.resize(furthest);
    for (std::size_t step = 0; step <= most; ++step)
        chosen.push_back(step * (count - 1) / most);
    return chosen;
}

} // namespace

sl::Status Sight::update(const sl::Observers3& observers, const sl::Targets3& targets,
                         const sl::Query& query) {
    return update(observers, {}, targets, query);
}

sl::Status Sight::update(const sl::Observers3& observers, const sl::Occluders2& flat_walls,
                         const sl::Targets3& targets, const sl::Query& query) {
    if (!is_flat_)
        return solid_.update(observers, targets, query);
    return flat_.update({flat(observers.eye), flat(observers.forward), observers.cone, observers.self,
                         observers.sees_layers, flat_walls, observers.where},
                        {flat(targets.position), targets.layers, targets.radius}, query);
}

sl::Status Sight::update(const World& world, sl::Query query) {
    query.nearest = world.recipe.nearest;
    PairWalls walls(world);
    sl::Observers3 observers = world.observers();
    observers.occluders = walls.list<3>();
    if (world.recipe.absent != Absent::none)
        observers.where = sl::MaskView(world.where.data(), world.observer_count());
    const sl::Status status = update(observers, walls.list<2>(), world.targets(), query);
    rays_ = walls.rays();
    return status;
}

std::span<const std::uint32_t> Sight::targets_of(std::size_t observer) const {
    return is_flat_ ? flat_.targets_of(observer) : solid_.targets_of(observer);
}

sl::Status Sight::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) {
    return is_flat_ ? flat_.observers_of(target, observers) : solid_.observers_of(target, observers);
}

std::size_t Sight::pair_count() const { return is_flat_ ? flat_.pair_count() : solid_.pair_count(); }
std::size_t Sight::observer_count() const {
    return is_flat_ ? flat_.observer_count() : solid_.observer_count();
}
std::size_t Sight::target_count() const { return is_flat_ ? flat_.target_count() : solid_.target_count(); }

std::uint64_t Sight::hash() const {
    Hash hash;
    hash.add(pair_count());
    hash.add(target_count());
    for (std::size_t i = 0; i < observer_count(); ++i)
        hash.add_indices(targets_of(i));
    return hash.value();
}

std::string fault_in(const Sight& sight, const World& world, std::size_t most_observers) {
    if (sight.observer_count() != world.observer_count())
        return say("observer_count", sight.observer_count(), world.observer_count());
    if (sight.target_count() != world.target_count())
        return say("target_count", sight.target_count(), world.target_count());
    std::size_t pairs = 0;
    for (std::size_t i = 0; i < sight.observer_count(); ++i)
        pairs += sight.targets_of(i).size();
    if (sight.pair_count() != pairs)
        return say("pair_count", sight.pair_count(), pairs);
    Reference reference(world);
    for (const std::size_t i : choose_observers(world, most_observers))
        if (const std::string fault = reference.fault_in(i, sight.targets_of(i)); !fault.empty())
            return "observer " + std::to_string(i) + ": " + fault;
    return "";
}

std::string fault_in_inverse(Sight& sight) {
    std::vector<std::span<const std::uint32_t>> unmatched(sight.target_count());
    std::size_t pairs = 0;
    for (std::size_t target = 0; target < unmatched.size(); ++target) {
        if (const sl::Status status = sight.observers_of(target, unmatched[target]); status != sl::Status::ok)
            return sl::to_string(status);
        pairs += unmatched[target].size();
    }
    if (pairs != sight.pair_count())
        return say("the inverse's pair count", pairs, sight.pair_count());
    for (std::size_t i = 0; i < sight.observer_count(); ++i)
        for (const std::uint32_t target : sight.targets_of(i)) {
            std::span<const std::uint32_t>& rest = unmatched.at(target);
            if (rest.empty() || rest[0] != i)
                return "observers_of(" + std::to_string(target) + ") lacks or misplaces " + std::to_string(i);
            rest = rest.subspan(1);
        }
    return "";
}

} // namespace support
