#include "tracking_calls.hpp"

#include <sightlane/buffers.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <new>
#include <stdexcept>

namespace support {
namespace {

namespace sl = sightlane;

void demand(bool condition, const char* otherwise) {
    if (!condition)
        throw std::logic_error(otherwise);
}

void demand_ok(sl::Status status) { demand(status == sl::Status::ok, sl::to_string(status)); }

/// A wall along x = 0.5, which ends at y = 0.3.
template <int D>
void block_across_the_middle(void* /*context*/, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
    for (std::size_t i = 0; i < rays.size(); ++i)
        if (const sl::Vec<D> a = rays.from[i], b = rays.to[i];
            (a.x < 0.5F) != (b.x < 0.5F) && a.y + (b.y - a.y) * (0.5F - a.x) / (b.x - a.x) < 0.3F)
            clear.set(i, false);
}

template <int D>
class Caller {
public:
    /// With no model, the calls are only made.
    Caller(const Choose& choose, sl::Tracker<D>& tracker, TrackingModel<D>* model)
        : choose_(choose), tracker_(tracker), model_(model) {
        for (int i = 0; i < 12; ++i)
            change_the_world();
    }

    void call() {
        const std::uint32_t kind = choose_(24);
        if (kind < 10)
            return update();
        if (kind < 17)
            answer();
        else if (kind < 19)
            stimulate();
        else if (kind < 20)
            forget();
        else if (kind < 21)
            shift_origin();
        else if (kind < 23)
            restore();
        else
            change_the_options();
        if (model_ != nullptr)
            model_->check(tracker_);
    }

    double seconds = -2;

private:
    struct Entry {
        std::uint64_t id;
        sl::Vec<D> position, forward;
        float factor;
        std::uint32_t self;
        bool wide, active;
    };

    float quarters(std::uint32_t most) { return static_cast<float>(choose_(most + 1)) / 4; }
    std::uint64_t any_id() { return std::uint64_t{choose_(8)} << 61; }

    sl::Vec<D> any_place() {
        const auto axis = [&] { return static_cast<float>(choose_(5)) - 2; };
        if constexpr (D == 2)
            return {axis(), axis()};
        else
            return {axis(), axis(), static_cast<float>(choose_(2))};
    }

    void change_the_world() {
        std::vector<Entry>& side = choose_(2) == 0 ? observers_ : targets_;
        const auto size = static_cast<std::uint32_t>(side.size());
        const Entry fresh{any_id(),    any_place(),     any_place(),    quarters(5),
                          choose_(16), choose_(2) == 0, choose_(4) != 0};
        const std::uint32_t kind = choose_(12);
        const std::uint32_t at = choose_(size + 1);
        if (at == size || (kind < 4 && size < 6))
            side.push_back(fresh);
        else if (kind == 4 || size > 12)
            side.erase(side.begin() + static_cast<int>(at));
        else if (kind == 5)
            std::swap(side[at], side[choose_(size)]);
        else if (kind == 6)
            side[at].position.x = std::numeric_limits<float>::quiet_NaN();
        else
            side[at] = {side[at].id, fresh.position, fresh.forward, fresh.factor,
                        fresh.self,  fresh.wide,     fresh.active};
    }

    void change_the_options() {
        options_ = {.occlusion = choose_(3) != 0,
                    .ray_budget = choose_(2) == 0 ? ~0U : choose_(8),
                    .memory_seconds = choose_(4) == 0 ? sl::unlimited : quarters(8),
                    .fill_per_second = quarters(32),
                    .drain_per_second = quarters(8),
                    .alert_threshold = 0.25F + quarters(3),
                    .fill_on_gain = choose_(2) == 0,
                    .min_visibility = quarters(1),
                    .edge_visibility = quarters(4),
                    .lose_after_seconds = choose_(2) == 0   ? 0
                                          : choose_(4) == 0 ? sl::unlimited
                                                            : quarters(4)};
        grouped_ = choose_(3) != 0;
        walled_ = choose_(4) == 0;
        masked_ = choose_(4) == 0;
        shaped_ = choose_(4) == 0;
        sliced_ = choose_(2) == 0;
        same_index_ = choose_(3) == 0;
        gain_near_radius_ = quarters(1) * 4;
    }

    struct Arrays {
        Arrays(const std::vector<Entry>& entries, bool grouped) {
            for (const Entry& entry : entries) {
                if (!grouped && std::count(ids.begin(), ids.end(), entry.id) != 0)
                    continue;
                ids.push_back(entry.id);
                position.push_back(entry.position);
                forward.push_back(entry.forward);
                factor.push_back(entry.factor);
                self.push_back(entry.self);
                demand_ok(cone.push_back(entry.wide
                                             ? sl::Cone::from_fov_degrees(270, 5)
                                             : sl::Cone::from_fov_degrees(120, 5).with_near_radius(1.5F)));
                active.resize(ids.size());
                active.set(ids.size() - 1, entry.active);
            }
        }

        std::vector<std::uint64_t> ids;
        sl::VecBuffer<D> position, forward;
        std::vector<float> factor;
        std::vector<std::uint32_t> self;
        sl::ConeBuffer cone;
        sl::MaskBuffer active;
    };

    void update() {
        for (std::uint32_t changes = choose_(4); changes != 0; --changes)
            change_the_world();
        seconds += quarters(2);
        const Arrays eyes(observers_, grouped_), bodies(targets_, grouped_);
        sl::Observers<D> observers{
            .eye = eyes.position, .forward = eyes.forward, .cone = eyes.cone, .self = eyes.self};
        if (same_index_)
            observers.self = sl::same_index;
        if (walled_)
            observers.occluders = sl::Occluder<D>{block_across_the_middle<D>};
        if (masked_)
            observers.where = eyes.active;
        const sl::Targets<D> targets{.position = bodies.position, .radius = shaped_ ? 0.5F : 0.0F};
        sl::TrackingFrame frame{seconds,
                                eyes.ids,
                                bodies.ids,
                                sl::Cone::from_fov_degrees(200, 3).with_near_radius(gain_near_radius_),
                                bodies.factor,
                                grouped_,
                                shaped_ ? sl::FloatIn(0.75F) : eyes.factor};
        sl::MaskBuffer hold(eyes.ids.size());
        if (sliced_) {
            const std::uint32_t held_ids = choose_(256);
            for (std::size_t i = 0; i < hold.size(); ++i)
                hold.set(i, (held_ids >> (eyes.ids[i] >> 61) & 1) != 0);
            frame.hold = hold;
        }
        if (choose_(8) == 0) {
            const std::vector<std::byte> before = saved_bytes(tracker_);
            sl::TrackingOptions bad = options_;
            bad.min_visibility = 2;
            demand(tracker_.update(observers, targets, frame, bad) == sl::Status::invalid_argument &&
                       saved_bytes(tracker_) == before,
                   "a bad update changed the tracker");
        }
        demand_ok(tracker_.update(observers, targets, frame, options_));
        ray_counts_[tracker_.rays().ticket] = tracker_.rays().size();
        if (model_ != nullptr)
            model_->check_update(observers, targets, frame, options_, tracker_);
    }

    void answer() {
        const std::uint64_t delay = choose_(2) * choose_(sl::max_answer_delay + 2);
        const std::uint64_t now = tracker_.rays().ticket;
        if (now <= delay)
            return;
        const std::uint64_t ticket = now - delay;
        sl::MaskBuffer clear(delay == 0 ? tracker_.rays().size() : ray_counts_[ticket]);
        for (std::size_t i = 0; i < clear.size(); ++i)
            clear.set(i, choose_(3) != 0);
        const bool taken = tracker_.answer(ticket, clear) == sl::Status::ok;
        if (model_ == nullptr)
            return;
        demand(taken == (ticket > last_answered_ && delay <= sl::max_answer_delay),
               "the wrong ticket was taken or refused");
        if (taken)
            model_->answer(last_answered_ = ticket, clear);
    }

    void stimulate() {
        std::vector<sl::Stimulus<D>> stimuli(choose_(5));
        for (sl::Stimulus<D>& stimulus : stimuli) {
            stimulus = {any_id(), any_id(), any_place(), quarters(5), choose_(2) == 0 ? 0 : quarters(10)};
            if (model_ != nullptr)
                model_->stimulate(stimulus);
        }
        demand_ok(tracker_.stimulate(stimuli));
    }

    void forget() {
        const std::uint64_t observer = any_id(), target = any_id();
        const bool everyone = choose_(2) == 0;
        demand_ok(everyone ? tracker_.forget_target(target) : tracker_.forget(observer, target));
        if (model_ != nullptr)
            everyone ? model_->forget_target(target) : model_->forget({observer, target});
    }

    void shift_origin() {
        const sl::Vec<D> offset = any_place();
        demand_ok(tracker_.shift_origin(offset));
        if (model_ != nullptr)
            model_->shift_origin(offset);
    }

    /// Goes on in the spare tracker, which holds whatever it held last.
    void restore() {
        const std::vector<std::byte> bytes = saved_bytes(tracker_);
        demand_ok(choose_(2) == 0 ? spare_.load(bytes) : spare_.copy_from(tracker_));
        std::swap(tracker_, spare_);
        demand(saved_bytes(tracker_) == bytes, "the same state gave other bytes");
    }

    const Choose& choose_;
    sl::Tracker<D>& tracker_;
    sl::Tracker<D> spare_;
    TrackingModel<D>* model_;
    std::vector<Entry> observers_, targets_;
    sl::TrackingOptions options_{.occlusion = true, .memory_seconds = 2, .fill_per_second = 4};
    bool grouped_ = true, walled_ = false, masked_ = false, shaped_ = false, same_index_ = false,
         sliced_ = false;
    float gain_near_radius_ = 0;
    std::map<std::uint64_t, std::size_t> ray_counts_;
    std::uint64_t last_answered_ = 0;
};

/// `CountingAllocator` needs GoogleTest, which the fuzzers do without.
sl::Allocator adding_up(std::size_t& asked) {
    return {[](void* context, std::size_t size, std::size_t alignment) {
                *static_cast<std::size_t*>(context) += size;
                return ::operator new (size, std::align_val_t{alignment}, std::nothrow);
            },
            [](void* /*context*/, void* block, std::size_t /*size*/, std::size_t alignment) {
                ::operator delete (block, std::align_val_t{alignment});
            },
            &asked};
}

constexpr std::size_t version_offset = 4, size_offset = 12, seconds_offset = 44;

std::uint64_t word_at(std::span<const std::byte> bytes, std::size_t offset) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < 8; ++i)
        word |= static_cast<std::uint64_t>(bytes[offset + i]) << 8 * i;
    return word;
}

} // namespace

template <int D>
std::vector<std::byte> check_tracker_calls(const Choose& choose, std::size_t count, Tally& tally) {
    sl::Tracker<D> tracker;
    TrackingModel<D> model(tally);
    Caller<D> caller(choose, tracker, &model);
    for (std::size_t i = 0; i < count; ++i)
        caller.call();
    return saved_bytes(tracker);
}

template <int D>
bool check_tracker_load(std::span<const std::byte> bytes, const Choose& choose) {
    std::size_t asked = 0;
    sl::Tracker<D> tracker(adding_up(asked));
    Caller<D> caller(choose, tracker, nullptr);
    for (int i = 0; i < 4; ++i)
        caller.call();
    const std::vector<std::byte> before = saved_bytes(tracker);
    const sl::Status status = tracker.load(bytes);
    demand(asked <= 400'000 + 64 * bytes.size(), "more memory was taken than the bytes justify");
    if (status != sl::Status::ok) {
        demand(status == sl::Status::invalid_argument && saved_bytes(tracker) == before,
               "a refusal changed the tracker");
        return false;
    }
    const bool is_older = bytes[version_offset] != before[version_offset];
    demand(is_older || std::ranges::equal(saved_bytes(tracker),
                                          bytes.first(static_cast<std::size_t>(word_at(bytes, size_offset)))),
           "what was loaded saves as other bytes");
    caller.seconds = std::bit_cast<double>(word_at(bytes, seconds_offset));
    for (int i = 0; i < 12; ++i)
        caller.call();
    return true;
}

void reseal(std::vector<std::byte>& bytes) {
    if (bytes.size() < size_offset + 12)
        return;
    for (std::size_t i = 0; i < 8; ++i)
        bytes[size_offset + i] = static_cast<std::byte>(std::uint64_t{bytes.size()} >> 8 * i);
    std::uint32_t crc = ~0U;
    for (std::size_t i = 0; i < bytes.size() - 4; ++i) {
        crc ^= static_cast<std::uint32_t>(bytes[i]);
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc & 1) != 0 ? crc >> 1 ^ 0xedb88320U : crc >> 1;
    }
    for (std::size_t i = 0; i < 4; ++i)
        bytes[bytes.size() - 4 + i] = static_cast<std::byte>(~crc >> 8 * i);
}

template std::vector<std::byte> check_tracker_calls<2>(const Choose&, std::size_t, Tally&);
template std::vector<std::byte> check_tracker_calls<3>(const Choose&, std::size_t, Tally&);
template bool check_tracker_load<2>(std::span<const std::byte>, const Choose&);
template bool check_tracker_load<3>(std::span<const std::byte>, const Choose&);

} // namespace support
