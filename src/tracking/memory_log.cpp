#include "src/tracking/memory_log.hpp"

#include <algorithm>

namespace sightlane::tracking {

NodePool::~NodePool() {
    for (MemoryNode* slab : slabs_)
        deallocate(allocator_, slab, slab_bytes);
}

bool NodePool::reserve(std::size_t pages) noexcept {
    while (free_.size() < pages) {
        // The list must be able to take every page back.
        if (!slabs_.reserve_more(1) || !free_.reserve(std::bit_ceil((slabs_.size() + 1) * slab_pages)))
            return false;
        auto* const slab = static_cast<MemoryNode*>(allocate(allocator_, slab_bytes));
        if (slab == nullptr)
            return false;
        slabs_.push_back(slab);
        for (std::size_t page = slab_pages; page-- > 0;)
            free_.push_back(slab + page * page_size);
    }
    return true;
}

void MemoryLog::prefetch_page(std::uint32_t number) const noexcept {
    const auto* const bytes = reinterpret_cast<const char*>(pages_[number].nodes);
    for (std::size_t at = 0; at < page_size * sizeof(MemoryNode); at += 64)
        SIGHTLANE_PREFETCH(bytes + at);
}

MemoryLog::Counts MemoryLog::count_before(Link end) const noexcept {
    Counts counts;
    for (std::uint32_t number = pages_.first(); number * page_size < end; ++number) {
        counts.live +=
            static_cast<std::size_t>(std::popcount(pages_[number].live & bits_before(number, end)));
        counts.alert +=
            static_cast<std::size_t>(std::popcount(pages_[number].alert & bits_before(number, end)));
    }
    return counts;
}

std::size_t MemoryLog::most_calmed(double drained) const noexcept {
    std::size_t count = 0;
    for (std::uint32_t number = first_alert_page_; number < pages_.end(); ++number)
        if (pages_[number].first_calm <= drained)
            count += static_cast<std::size_t>(std::popcount(pages_[number].alert));
    return count;
}

std::uint64_t MemoryLog::calm_page(Page& page, double drained) noexcept {
    std::uint64_t calmed = 0;
    double first_calm = DBL_MAX;
    for (std::uint64_t rest = page.alert; rest != 0; rest &= rest - 1) {
        const int place = std::countr_zero(rest);
        const double empty_at = page.nodes[place].empty_at;
        if (empty_at <= drained)
            calmed |= std::uint64_t{1} << place;
        else
            first_calm = empty_at < first_calm ? empty_at : first_calm;
    }
    page.alert &= ~calmed;
    page.first_calm = first_calm;
    return calmed;
}

void MemoryLog::clear() noexcept {
    for (std::uint32_t number = pages_.first(); number != pages_.end(); ++number)
        pool_.give_back(pages_[number].nodes);
    // Page 0 is left out, so that `no_link` is before every log.
    pages_.restart_at(first_alert_page_ = 1);
    times_.restart_at(0);
    first_ = end_ = page_size;
    buckets_.set_size(0);
}

bool MemoryLog::restart(std::size_t buckets) noexcept {
    assert(size() == 0 && std::has_single_bit(buckets));
    if (!buckets_.reserve_exactly(buckets))
        return false;
    clear();
    buckets_.set_size(buckets);
    std::fill(buckets_.begin(), buckets_.end(), no_link);
    return true;
}

bool MemoryLog::reserve(std::size_t more, std::size_t time_changes) noexcept {
    const std::size_t pages = (more + page_size - 1) / page_size;
    return more < ~Link{0} - page_size - end_ && pool_.reserve(pages) &&
           pages_.reserve(pages_.size() + pages) && times_.reserve(times_.size() + time_changes);
}

void MemoryLog::drop_until(Link link) noexcept {
    if (link == first_)
        return;
    times_.drop_until(link != end_ ? times_of(link) : times_.end());
    first_ = link;
    for (; pages_.first() < link / page_size; pages_.drop_until(pages_.first() + 1))
        pool_.give_back(pages_[pages_.first()].nodes);
    first_alert_page_ = std::max(first_alert_page_, pages_.first());
    if (link % page_size != 0) {
        page_of(link).live &= 0 - bit_of(link);
        page_of(link).alert &= 0 - bit_of(link);
    }
}

bool MemoryLog::reserve_for(const MemoryLog& other) noexcept {
    return pages_.reserve(other.pages_.size()) && times_.reserve(other.times_.size()) &&
           (other.buckets_.size() == 0 || buckets_.reserve_exactly(other.buckets_.size()));
}

void MemoryLog::assign(const MemoryLog& other) noexcept {
    assert(pages_.size() == 0);
    pages_.restart_at(other.pages_.first());
    for (std::uint32_t number = other.pages_.first(); number != other.pages_.end(); ++number) {
        Page page = other.pages_[number];
        page.nodes = pool_.take();
        std::copy_n(other.pages_[number].nodes, std::min(page_size, other.end_ - number * page_size),
                    page.nodes);
        pages_.push_back(page);
    }
    times_.restart_at(other.times_.first());
    for (std::uint32_t number = other.times_.first(); number != other.times_.end(); ++number)
        times_.push_back(other.times_[number]);
    buckets_.refill(other.buckets_.view());
    first_ = other.first_;
    end_ = other.end_;
    first_alert_page_ = other.first_alert_page_;
}

} // namespace sightlane::tracking
