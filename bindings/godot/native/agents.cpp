#include "agents.hpp"

#include <cstring>

namespace addon {
namespace {

/// An array whose elements are all alike becomes one value, which takes the library's quicker paths.
template <class T>
bool is_uniform(std::span<const T> values) {
    return !values.empty() &&
           std::memcmp(values.data(), values.data() + 1, values.size_bytes() - sizeof(T)) == 0;
}

template <class T>
sl::In<T, std::span<const T>> one_or_many(const std::vector<T>& values) {
    if (is_uniform<T>(values))
        return values[0];
    return values;
}

sl::ConeIn one_or_many(sl::ConeView cones) {
    const sl::Vec3View& parts = cones.storage();
    if (is_uniform(parts.x()) && is_uniform(parts.y()) && is_uniform(parts.z()) && cones[0].valid())
        return cones[0];
    return cones;
}

} // namespace

template <int D>
void Agents<D>::resize(Arguments& in) {
    const auto resize_all = [](std::size_t size, auto&... columns) { (columns.resize(size), ...); };
    resize_all(in.index("observers"), observer_node_, observer_id_, eye_, forward_, cone_, active_,
               sees_layers_, self_, vertical_fov_);
    resize_all(in.index("targets"), target_node_, target_id_, position_, layers_, radius_, visibility_);
}

template <int D>
void Agents<D>::set_observer(Arguments& in) {
    const std::uint32_t i = in.index("row", eye_.size());
    observer_node_[i] = in.object("node");
    observer_id_[i] = in.id("id");
    self_[i] = in.bits("self");
    active_.set(i, false); // It stays blind if its cone is refused.
    const bool active = in.flag("active");
    sees_layers_[i] = in.bits("sight_mask");
    vertical_fov_[i] = in.real("vertical_fov_degrees");
    check(cone_.set(i, in.cones()[0]));
    active_.set(i, active);
}

template <int D>
void Agents<D>::set_target(Arguments& in) {
    const std::uint32_t i = in.index("row", position_.size());
    target_node_[i] = in.object("node");
    target_id_[i] = in.id("id");
    layers_[i] = in.bits("sight_layer");
    radius_[i] = in.real("radius");
    visibility_[i] = in.real("visibility");
}

template <int D>
sl::Observers<D> Agents<D>::observers(const Walls<D>& walls) const {
    sl::Observers<D> all{.eye = eye_,
                         .forward = forward_,
                         .cone = one_or_many(cone_),
                         .self = self_,
                         .sees_layers = one_or_many(sees_layers_),
                         .occluders = walls.occluders(),
                         .where = active_};
    if constexpr (D == 3)
        all.vertical_fov_degrees = one_or_many(vertical_fov_);
    return all;
}

template <int D>
sl::Targets<D> Agents<D>::targets() const {
    return {.position = position_, .layers = one_or_many(layers_), .radius = one_or_many(radius_)};
}

template <int D>
sl::TrackingFrame Agents<D>::frame() const {
    return {.seconds = seconds_,
            .observer_ids = observer_id_,
            .target_ids = target_id_,
            .visibility_factor = one_or_many(visibility_),
            .grouped = true};
}

template <int D>
void Agents<D>::track(Arguments& in) {
    const Walls<D>& walls = walls_from<D>(in);
    seconds_ = in.number("seconds");
    options_.fill_per_second = in.real("fill_per_second");
    options_.drain_per_second = in.real("drain_per_second");
    options_.memory_seconds = in.real("memory_seconds");
    options_.lose_after_seconds = in.real("lose_after_seconds");
    for (std::size_t i = 0; i < eye_.size(); ++i) {
        const Transform<D> at = engine::global_transform<D>(observer_node_[i]);
        eye_.set(i, at.origin);
        // As `look_at` turns a node.
        if constexpr (D == 2)
            forward_.set(i, {at.axes[0][0], at.axes[0][1]});
        else
            forward_.set(i, {-at.axes[2][0], -at.axes[2][1], -at.axes[2][2]});
    }
    for (std::size_t i = 0; i < position_.size(); ++i)
        position_.set(i, engine::global_transform<D>(target_node_[i]).origin);
    check(tracker_.update(observers(walls), targets(), frame(), options_));

    std::vector<std::uint64_t> events;
    std::uint64_t list = 0;
    const auto add = [&](const auto& all) {
        for (const auto& event : all)
            events.insert(events.end(), {list, event.observer, event.target});
        ++list;
    };
    add(tracker_.lost());
    add(tracker_.calmed());
    add(tracker_.forgotten());
    add(tracker_.gained());
    add(tracker_.alerted());
    in.write(events);
}

template <int D>
void Agents<D>::announce(Arguments& in) {
    static Name signals[] = {Name("target_lost"), Name("calmed"), Name("target_forgotten"),
                             Name("target_gained"), Name("alerted")};
    const std::span<const std::uint64_t> events = in.array<std::uint64_t>("events");
    const std::uint64_t loads = loads_;
    for (std::size_t i = 0; i + 2 < events.size() && loads == loads_; i += 3)
        engine::emit_signal(node_of(events[i + 1]), signals[events[i] % std::size(signals)],
                            node_of(events[i + 2]));
}

template <int D>
void Agents<D>::name(Arguments& in) {
    const std::uint64_t id = in.id("id");
    if (const ObjectId node = in.object("node"); node != 0)
        nodes_[id] = node;
    else
        nodes_.erase(id);
}

template <int D>
ObjectId Agents<D>::node_of(std::uint64_t id) const {
    const auto found = nodes_.find(id);
    return found != nodes_.end() ? found->second : 0;
}

template <int D>
void Agents<D>::stimulate(Arguments& in) {
    const sl::Stimulus<D> stimulus{in.id("observer"), in.id("target"), in.vector<D>("at"), in.real("amount")};
    check(tracker_.stimulate({&stimulus, 1}));
}

/// An observer of 0 stands for all.
template <int D>
void Agents<D>::forget(Arguments& in) {
    const std::uint64_t observer = in.id("observer"), target = in.id("target");
    check(observer == 0 ? tracker_.forget_target(target) : tracker_.forget(observer, target));
}

template <int D>
void Agents<D>::contact(Arguments& in) {
    const std::uint64_t observer = in.id("observer"), target = in.id("target");
    if (const auto known = tracker_.contact(observer, target)) {
        std::vector<double> facts{
            known->seen ? 1.0 : 0.0,  known->alert ? 1.0 : 0.0,    known->awareness,
            known->last_seen_seconds, known->last_seen_position.x, known->last_seen_position.y};
        if constexpr (D == 3)
            facts.push_back(known->last_seen_position.z);
        in.write(facts);
    }
}

template <int D>
void Agents<D>::contacts(Arguments& in) {
    const std::uint64_t observer = in.id("observer");
    const bool only_seen = in.flag("only_seen");
    std::vector<sl::Contact<D>> all(tracker_.contact_count(observer));
    std::vector<std::uint64_t> ids;
    for (const sl::Contact<D>& known : tracker_.contacts_of(observer, all))
        if (known.seen || !only_seen)
            ids.push_back(node_of(known.target));
    in.write(ids);
}

template <int D>
void Agents<D>::explain(Arguments& in) {
    const Walls<D>& walls = walls_from<D>(in);
    const auto row_of = [&](const std::vector<ObjectId>& nodes) {
        return static_cast<std::size_t>(std::ranges::find(nodes, in.object("node")) - nodes.begin());
    };
    const std::size_t observer = row_of(observer_node_), target = row_of(target_node_);
    sl::Explanation why;
    const bool is_known = tracker_.explain(observers(walls), targets(), frame(), options_, observer, target,
                                           why) == sl::Status::ok;
    const std::string_view words = !is_known ? "the world has not looked yet; ask again after a physics tick"
                                   : why.reason == sl::SightReason::seen ? ""
                                                                         : sl::to_string(why.reason);
    std::ranges::copy(words, in.result<std::uint8_t>(words.size()).begin());
}

template <int D>
void Agents<D>::save(Arguments& in) {
    check(tracker_.save(std::as_writable_bytes(in.result<std::uint8_t>(tracker_.saved_size()))));
}

template <int D>
void Agents<D>::load(Arguments& in) {
    check(tracker_.load(std::as_bytes(in.array<std::uint8_t>("saved"))));
    ++loads_;
    nodes_.clear();
    std::ranges::fill(observer_node_, ObjectId{0}); // These rows are not of its last update.
}

template class Agents<2>;
template class Agents<3>;

} // namespace addon
