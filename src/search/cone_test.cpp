#include "src/search/cone_test.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::search {

ConeTest::ConeTest(const Request& request, const Index& index, Scratch& scratch,
                   Collector& collector) noexcept
    : request_(request), index_(index), scratch_(scratch), collector_(collector) {
    scratch.block.shaped = request.shaped;
    scratch.block.one_cone = request.cone.single;
    scratch.probes.count = 0;
}

void ConeTest::load(std::uint32_t first, std::uint32_t count, scene::Row* rows) noexcept {
    kernels::ObserverBlock& block = scratch_.block;
    const std::uint32_t* const order = index_.observer_order();
    if (order != nullptr)
        std::copy_n(order + first, count, block.index);
    else
        std::iota(block.index, block.index + count, first);
    block.count = count;
    rows_ = rows;
    const bool in_target_order = order == index_.targets().index;
    const float* const* eyes = order == nullptr && !request_.eye.single ? request_.eye.arrays : nullptr;
    const bool has_own_slot = in_target_order || is_small(request_);
    block.own_first_slot = request_.same_index && has_own_slot ? first : kernels::ObserverBlock::no_slot;
    prepare(in_target_order ? index_.targets().position : eyes, first,
            index_.grids().search_radius * (1 + 0x1p-10F));
}

void ConeTest::load(std::span<const std::uint32_t> places, scene::Row* rows) noexcept {
    kernels::ObserverBlock& block = scratch_.block;
    const std::uint32_t* const order = index_.observer_order();
    block.count = 0;
    for (const std::uint32_t place : places)
        block.index[block.count++] = order != nullptr ? order[place] : place;
    rows_ = rows;
    block.own_first_slot = kernels::ObserverBlock::no_slot;
    prepare(nullptr, 0, std::numeric_limits<float>::infinity());
}

void ConeTest::prepare(const float* const* eyes, std::uint32_t first, float most_range) noexcept {
    kernels::ObserverBlock& block = scratch_.block;
    const std::uint32_t count = block.count;
    assert(count >= 1 && count <= kernels::block_size);
    const std::uint32_t padded = (count + kernels::max_lanes - 1) / kernels::max_lanes * kernels::max_lanes;
    const bool fill_singles = padded > singles_filled_;
    const auto fill = [&](const auto& input, auto* columns, const float* const* in_order = nullptr) {
        for (int c = 0; c < input.width && (fill_singles || !input.single); ++c) {
            if (in_order != nullptr)
                std::memcpy(columns[c], in_order[c] + first, count * sizeof(float));
            else
                gather(input, c, block.index, 0, input.single ? padded : count, columns[c]);
            std::fill(columns[c] + count, columns[c] + padded, columns[c][0]);
        }
    };
    fill(request_.eye, block.eye, eyes);
    if (const float* records = index_.forward_records(); records != nullptr) {
        std::fill(block.index + count, block.index + padded, block.index[0]);
        float* const forward[] = {block.forward[0], block.forward[1], block.forward[2]};
        request_.kernels->gather_records(records, block.index, padded, forward);
    } else {
        fill(request_.forward, block.forward);
    }
    fill(request_.cone, block.cone);
    if (request_.shaped) {
        fill(request_.vertical_fov_degrees, &block.vertical_fov_degrees);
        fill(request_.up, block.up);
    }
    block.skips_by_index = request_.same_index ? block.own_first_slot == kernels::ObserverBlock::no_slot
                                               : !request_.self.single || request_.self.at(0, 0) != no_index;
    if (block.skips_by_index && request_.same_index)
        std::copy_n(block.index, count, block.self);
    else if (block.skips_by_index)
        fill(request_.self, &block.self);

    // An observer that wants none of the layers there are is left out of the search.
    gather(request_.sees_layers, 0, block.index, 0, count, block.sees_layers);
    std::fill(block.sees_layers + count, block.sees_layers + padded, 0U);
    if (const std::uint32_t present = request_.layers.at(0, 0); request_.layers.single && present != ~0U)
        for (std::uint32_t& wanted : std::span(block.sees_layers, count))
            wanted &= present;
    for (std::uint32_t i = 0; request_.where != nullptr && i < count; ++i)
        block.sees_layers[i] &= request_.takes_part(block.index[i]) ? ~0U : 0U;

    if (fill_singles || !request_.cone.single) {
        for (float& range : std::span(block.cone[1], padded))
            range = range > most_range ? most_range : range;
        block.count = padded;
        request_.kernels->prepare_cones(block);
        block.count = count;
    }
    singles_filled_ = std::max(singles_filled_, padded);
    request_.kernels->prepare(block);
}

void ConeTest::flush(const kernels::SortedTargets& targets, ObserverSet present,
                     ObserverSet finished) noexcept {
    const kernels::ObserverBlock& block = scratch_.block;
    kernels::Probes& probes = scratch_.probes;
    assert(probes.count <= collector_.queue_size && (finished & ~present) == 0);
    (block.screenable ? request_.screen_probes : request_.kernels->test)(targets, block, probes);
    const std::uint32_t count = request_.kernels->collect(targets, block, probes);
    collector_.add({block, probes, targets, scratch_.probe_ends, count, present, finished}, rows_);
    probes.count = 0;
}

} // namespace sightlane::search
