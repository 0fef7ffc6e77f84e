#include "src/tracking/tickets.hpp"

#include "src/core/refuse.hpp"

namespace sightlane::tracking {

bool Tickets::reserve_rays(std::size_t rays) noexcept {
    return rays == 0 || std::all_of(batches_, batches_ + batch_count, [&](RayBatch& each) {
               return each.pairs.reserve(rays) && each.positions.reserve(rays);
           });
}

bool Tickets::reserve(const Frame& next) noexcept {
    return sightings.reserve(next.sighting.size()) && reserve_rays(next.ray_observer.size());
}

void Tickets::carry_sightings(const Frame& former, Frame& next, const Edits& edits) noexcept {
    if (former.has_occlusion() && next.has_occlusion()) {
        for (const std::uint32_t pair : edits.departures)
            sightings.release(former.sighting[pair]);
        return;
    }
    sightings.clear();
    std::fill(next.sighting.begin(), next.sighting.end(), 0U);
    PairFollower follower(edits);
    for (std::uint32_t was = 0; next.has_occlusion() && was < former.pair_count(); ++was)
        if (const std::uint32_t pair = follower.next_pair(was); pair != no_index)
            sightings.set(next.sighting[pair], former.last_look(was));
}

void Tickets::commit(const Frame& former, Frame& next, const Edits& edits, const Indices& chosen,
                     const Indices& at_the_eye) noexcept {
    carry_sightings(former, next, edits);
    // As if a clear ray had come back at once.
    for (const std::uint32_t pair : at_the_eye) {
        mark_asked(next.state[pair]);
        sightings.set(next.sighting[pair], next.last_look(pair));
    }
    for (std::uint64_t ticket = first_open_ticket(next); ticket < next.number; ++ticket) {
        PairFollower follower(edits);
        for (std::uint32_t& pair : batch(ticket).pairs)
            if (pair != no_index)
                pair = follower.next_pair(pair);
    }
    open(next, chosen.view());
}

void Tickets::open(const Frame& next, std::span<const std::uint32_t> pairs) noexcept {
    RayBatch& issued = batch(next.number);
    issued.seconds = next.seconds;
    issued.pairs.refill(pairs);
    issued.positions.set_size(pairs.size());
    std::transform(next.ray_target_index.begin(), next.ray_target_index.end(), issued.positions.begin(),
                   [positions = next.positions.data()](std::uint32_t target) { return positions[target]; });
}

Status Tickets::answer(Frame& frame, std::uint64_t ticket, MaskView clear) noexcept {
    if (ticket > frame.number)
        return refuse(
            Status::invalid_argument,
            "ticket has not been issued yet; after a rollback or a load, discard the answers to later rays");
    if (ticket == last_answered)
        return refuse(Status::invalid_argument, "ticket has been answered already; answer each once");
    if (ticket < last_answered)
        return refuse(Status::invalid_argument,
                      "ticket is older than one that has been answered; answer them in order");
    if (ticket < first_open_ticket(frame))
        return refuse(Status::invalid_argument,
                      "ticket is more than max_answer_delay updates old; answer sooner, or skip it");
    const RayBatch& answered = batch(ticket);
    if (clear.size() != answered.pairs.size())
        return refuse(Status::size_mismatch,
                      "clear differs in length from the ticket's rays; give one bit for each");
    if (clear.words() == nullptr && !clear.empty())
        return refuse(Status::invalid_argument,
                      "clear is null but has a length; point it at the mask's words");
    for (std::size_t i = 0; i < clear.size(); ++i) {
        const auto ahead = [&](std::size_t steps) {
            return answered.pairs[std::min(i + steps, clear.size() - 1)];
        };
        if (ahead(16) != no_index && frame.has_occlusion()) {
            SIGHTLANE_PREFETCH(&frame.state[ahead(16)]);
            SIGHTLANE_PREFETCH(&frame.sighting[ahead(16)]);
        }
        if (ahead(8) != no_index && frame.has_occlusion())
            sightings.prefetch(frame.sighting[ahead(8)]);
        const std::uint32_t pair = answered.pairs[i];
        if (pair == no_index)
            continue;
        frame.state[pair] = (frame.state[pair] & ~(pair_state::clear | pair_state::blocked)) |
                            (clear[i] ? pair_state::clear : pair_state::blocked);
        // Since an earlier ticket, the target may have been at the eye.
        if (clear[i] && ticket > frame.last_open &&
            (ticket == frame.number || sightings[frame.sighting[pair]].seconds <= answered.seconds))
            sightings.set(frame.sighting[pair], {answered.seconds, answered.positions[i]});
    }
    last_answered = ticket;
    return Status::ok;
}

void Tickets::shift_origin(Frame& frame, Vec3 offset) noexcept {
    for (std::uint32_t& number : frame.sighting) {
        Sighting last = sightings[number];
        shift(last.position, offset);
        sightings.set(number, last);
    }
    for (std::uint64_t ticket = first_open_ticket(frame); ticket <= frame.number; ++ticket)
        for (Vec3& position : batch(ticket).positions)
            shift(position, offset);
}

bool Tickets::reserve_for(const Tickets& other, const Frame& frame) noexcept {
    return sightings.reserve(std::max(other.sightings.count(), frame.sighting.size())) &&
           std::all_of(other.batches_, other.batches_ + batch_count,
                       [&](const RayBatch& each) { return reserve_rays(each.pairs.size()); });
}

void Tickets::assign(const Tickets& other) noexcept {
    for (std::size_t i = 0; i < batch_count; ++i) {
        batches_[i].pairs.refill(other.batches_[i].pairs.view());
        batches_[i].positions.refill(other.batches_[i].positions.view());
        batches_[i].seconds = other.batches_[i].seconds;
    }
    sightings.assign(other.sightings);
    last_answered = other.last_answered;
}

} // namespace sightlane::tracking
