#include "kernels/scene/sort_table.hpp"

#include "kernels/scene/interleaved_rows.hpp"

namespace sightlane::kernels {
namespace {

/// Collects rows, and sorts them a group at a time.
class RowSorter {
public:
    explicit RowSorter(std::uint32_t* targets) : targets_(targets) {}

    SIGHTLANE_INLINE void add(PairRow row) {
        if (SIGHTLANE_RARELY(row.count > InterleavedRows::max_steps))
            return split(row);
        firsts_[size_] = row.first;
        counts_[size_] = row.count;
        size_ += row.count > 1 ? 1 : 0;
        if (size_ == RowsByLength::capacity)
            flush();
    }

    SIGHTLANE_NOINLINE void flush() {
        const RowsByLength order(counts_, size_);
        InterleavedRows steps;
        for (std::uint32_t i = 0; i < order.size(); i += vector_size) {
            RowGroup group;
            for (std::uint32_t k = 0; k < vector_size; ++k)
                group.set(k, {firsts_[order[i + k]], counts_[order[i + k]]});
            steps.read(targets_, group, 0, group.longest);
            steps.sort(group);
            steps.write(targets_, group);
        }
        size_ = 0;
    }

private:
    /// Partitions a row at the middle of its values. That halves their span, so it nests at most 30 deep.
    SIGHTLANE_NOINLINE void split(PairRow row) {
        std::uint32_t* const targets = targets_ + row.first;
        std::uint32_t least = targets[0];
        std::uint32_t most = targets[0];
        for (std::uint32_t i = 0; i < row.count; ++i) {
            least = lesser(least, targets[i]);
            most = greater(most, targets[i]);
        }
        const std::uint32_t middle = least + (most - least) / 2;
        std::uint32_t low = 0;
        for (std::uint32_t i = 0; i < row.count; ++i) {
            const std::uint32_t target = targets[i];
            targets[i] = targets[low];
            targets[low] = target;
            low += target <= middle ? 1 : 0;
        }
        add({row.first, low});
        add({row.first + low, row.count - low});
    }

    std::uint32_t* targets_;
    std::uint32_t firsts_[RowsByLength::capacity];
    std::uint32_t counts_[RowsByLength::capacity] = {};
    std::uint32_t size_ = 0;
};

void sort_rows(const PairRow* rows, std::size_t count, std::uint32_t* targets) {
    RowSorter sorter(targets);
    for (std::size_t i = 0; i < count; ++i)
        sorter.add(rows[i]);
    sorter.flush();
}

} // namespace

SIGHTLANE_DEFINE_TABLE(RowSortKernels, row_sort_tables){sort_rows};

} // namespace sightlane::kernels
