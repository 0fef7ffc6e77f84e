// The observer and target nodes of a world, and their tracker. The script says what each row holds, and this
// reads where the nodes are in every tick.
#pragma once

#include "walls.hpp"

#include <unordered_map>

namespace addon {

template <int D>
class Agents {
public:
    void resize(Arguments& in);
    void set_observer(Arguments& in);
    void set_target(Arguments& in);

    /// Gives three numbers for each event: its list, the observer and the target.
    void track(Arguments& in);
    /// Emits their signals. A handler that loads a saved game ends them.
    void announce(Arguments& in);
    /// Says which node stands for an id in signals and lists, or with null that none does.
    void name(Arguments& in);
    void stimulate(Arguments& in);
    void forget(Arguments& in);

    void contact(Arguments& in);
    void contacts(Arguments& in);
    void explain(Arguments& in);

    void save(Arguments& in);
    void load(Arguments& in);

private:
    [[nodiscard]] sl::Observers<D> observers(const Walls<D>& walls) const;
    [[nodiscard]] sl::Targets<D> targets() const;
    [[nodiscard]] sl::TrackingFrame frame() const;
    [[nodiscard]] ObjectId node_of(std::uint64_t id) const;

    std::unordered_map<std::uint64_t, ObjectId> nodes_;
    std::uint64_t loads_ = 0;

    std::vector<ObjectId> observer_node_, target_node_;
    std::vector<std::uint64_t> observer_id_, target_id_;
    sl::VecBuffer<D> eye_, forward_, position_;
    sl::ConeBuffer cone_;
    sl::MaskBuffer active_;
    std::vector<std::uint32_t> sees_layers_, self_, layers_;
    std::vector<float> vertical_fov_, radius_, visibility_;

    double seconds_ = 0;
    sl::TrackingOptions options_;
    sl::Tracker<D> tracker_;
};

} // namespace addon
