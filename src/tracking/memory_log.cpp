#include "src/tracking/memory_log.hpp"

#include <algorithm>

namespace sightlane::tracking {

void MemoryLog::prefetch_page(std::uint32_t number) const noexcept {
    const auto* const bytes = reinterpret_cast<const char*>(pages_[number].data->nodes);
    for (std::size_t at = 0; at < sizeof NodePage::nodes; at += 64)
        SIGHTLANE_PREFETCH(bytes + at);
}

void MemoryLog::add_times(Link link, Times times) noexcept {
    times_.push_back(times);
    if (times.seconds < latest_seconds_)
        last_page_with_old_news_ = link / page_size;
    else
        latest_seconds_ = times.seconds;
}

std::uint32_t MemoryLog::end_of_expired_pages(Age age) const noexcept {
    std::uint32_t end = pages_.first();
    for (std::uint32_t number = end; number != pages_.end(); ++number)
        if (age.has_expired(pages_[number].oldest))
            end = number + 1;
        else if (number > last_page_with_old_news_ && pages_[number].live != 0)
            break;
    return end;
}

void MemoryLog::count_expired(Age age, Counts& counts) const noexcept {
    for (std::uint32_t number = end_of_expired_pages(age); number-- > pages_.first();)
        if (age.has_expired(pages_[number].oldest)) {
            counts.live += static_cast<std::size_t>(std::popcount(pages_[number].live));
            counts.alert += static_cast<std::size_t>(std::popcount(pages_[number].alert));
        }
}

std::uint64_t MemoryLog::find_expired(std::uint32_t number, Age age) noexcept {
    Page& page = pages_[number];
    std::uint64_t expired = 0;
    page.oldest = DBL_MAX;
    std::uint32_t place = page.first_times;
    for (std::uint64_t starts = page.starts_run, rest = page.live; rest != 0; starts &= starts - 1) {
        const std::uint64_t before_next_run = ~starts & (starts - 1);
        const std::uint64_t run = rest & before_next_run;
        rest ^= run;
        if (const double seconds = times_[place++].seconds; age.has_expired(seconds))
            expired |= run;
        else if (run != 0)
            page.oldest = std::min(page.oldest, seconds);
    }
    return expired;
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
        const double empty_at = page.data->nodes[place].empty_at;
        if (empty_at <= drained)
            calmed |= std::uint64_t{1} << place;
        else
            first_calm = empty_at < first_calm ? empty_at : first_calm;
    }
    page.alert &= ~calmed;
    page.first_calm = first_calm;
    return calmed;
}

void MemoryLog::drop_first_page() noexcept {
    pool_.give_back(pages_[pages_.first()].data);
    pages_.drop_until(pages_.first() + 1);
    times_.drop_until(pages_.size() != 0 ? pages_[pages_.first()].first_times : times_.end());
    end_ = std::max(end_, first());
    first_alert_page_ = std::max(first_alert_page_, pages_.first());
}

void MemoryLog::clear() noexcept {
    for (std::uint32_t number = pages_.first(); number != pages_.end(); ++number)
        pool_.give_back(pages_[number].data);
    // Page 0 is left out, so that `no_link` is before every log.
    pages_.restart_at(first_alert_page_ = 1);
    times_.restart_at(0);
    end_ = first();
    buckets_.set_size(bucket_count_ = 0);
    latest_seconds_ = -DBL_MAX;
    last_page_with_old_news_ = 0;
}

bool MemoryLog::restart(std::size_t buckets) noexcept {
    assert(size() == 0 && std::has_single_bit(buckets) && buckets >= 16);
    if (!buckets_.reserve_exactly(buckets + buckets / 16))
        return false;
    clear();
    bucket_count_ = buckets;
    buckets_.set_size(buckets + buckets / 16);
    std::fill(buckets_.begin(), buckets_.end(), no_link);
    return true;
}

bool MemoryLog::reserve(std::size_t more, std::size_t time_changes) noexcept {
    const std::size_t pages = (more + page_size - 1) / page_size;
    return more < ~Link{0} - page_size - end_ && pool_.reserve(pages) &&
           pages_.reserve(pages_.size() + pages) && times_.reserve(times_.size() + time_changes + pages);
}

bool MemoryLog::reserve_for(const MemoryLog& other) noexcept {
    return pages_.reserve(other.pages_.size()) && times_.reserve(other.times_.size()) &&
           (other.buckets_.empty() || buckets_.reserve_exactly(other.buckets_.size()));
}

void MemoryLog::assign(const MemoryLog& other) noexcept {
    assert(pages_.size() == 0);
    pages_.restart_at(other.pages_.first());
    for (std::uint32_t number = other.pages_.first(); number != other.pages_.end(); ++number) {
        Page page = other.pages_[number];
        page.data = pool_.take();
        std::memcpy(page.data, other.pages_[number].data, sizeof(NodePage));
        pages_.push_back(page);
    }
    times_.restart_at(other.times_.first());
    for (std::uint32_t place = other.times_.first(); place != other.times_.end(); ++place)
        times_.push_back(other.times_[place]);
    buckets_.refill(other.buckets_.view());
    bucket_count_ = other.bucket_count_;
    end_ = other.end_;
    first_alert_page_ = other.first_alert_page_;
    latest_seconds_ = other.latest_seconds_;
    last_page_with_old_news_ = other.last_page_with_old_news_;
}

} // namespace sightlane::tracking
