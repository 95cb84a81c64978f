#include "match/seat_inputs.h"

#include <algorithm>
#include <utility>

namespace sortie::match {
namespace {

// Between two ticks.
constexpr int kMaxPreviewsOfASeat = 3;
constexpr int kMaxPreviewsOfAMatch = 16;
// A client that aims at the very last moment for a tick may come just before the one ahead of it is sealed.
constexpr sim::Tick kMaxPreviewTicks = 2;

}  // namespace

SeatInputs::SeatInputs(const Settings& settings, const Seating& seating, sim::Tick next)
    : seating_(seating),
      lockstep_(settings.pacing == wire::Pacing::Lockstep),
      skill_(settings.skill),
      seats_(settings.stage->seats(), {.queue = InputQueue(next)}) {
  sealed_.inputs.resize(seats_.size());
}

void SeatInputs::reset(int seat, sim::Tick next) {
  seats_[seat].queue = InputQueue(next);
  seats_[seat].timed_out = false;
}

void SeatInputs::add(int seat, sim::Tick tick, sim::Input keys, sim::Tick next) {
  seats_[seat].timed_out = false;
  // In lockstep only a player who timed out can be late, and the autopilot has flown those ticks.
  if (!lockstep_ || tick >= next) seats_[seat].queue.add(tick, keys);
}

void SeatInputs::release_all_keys() {
  for (Seat& seat : seats_) seat.queue.release_all_keys();
}

std::vector<sim::Input> SeatInputs::preview_keys(int seat, sim::Tick tick, sim::Tick next) {
  const sim::Tick ahead = std::max(tick, next) - next;
  if (lockstep_ || ahead >= kMaxPreviewTicks || seats_[seat].previews == kMaxPreviewsOfASeat ||
      previews_ == kMaxPreviewsOfAMatch) {
    return {};
  }
  ++seats_[seat].previews;
  ++previews_;
  InputQueue queue = seats_[seat].queue;
  std::vector<sim::Input> keys(ahead + 1);
  for (sim::Input& each : keys) each = queue.seal();
  return keys;
}

sim::SeatSet SeatInputs::awaited() const {
  sim::SeatSet seats;
  for (int seat = 0; seat < std::ssize(seats_); ++seat)
    if (seating_[seat].occupant() == v1::OCCUPANT_PLAYER && !seats_[seat].timed_out)
      seats |= sim::SeatSet::of(seat);
  return seats;
}

sim::SeatSet SeatInputs::missing() const {
  sim::SeatSet seats;
  for (const int seat : awaited())
    if (!seats_[seat].queue.ready()) seats |= sim::SeatSet::of(seat);
  return seats;
}

const recording::TickInputs& SeatInputs::seal(const sim::World& world, sim::SeatSet forfeited) {
  sealed_.late = sealed_.autopilot = {};
  previews_ = 0;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    seats_[seat].previews = 0;
    sim::Input bits = keys_for(world, seat);
    const v1::Occupant occupant = seating_[seat].occupant();
    const bool taken = occupant == v1::OCCUPANT_PLAYER || occupant == v1::OCCUPANT_BOT;
    const bool changed_hands = std::exchange(seats_[seat].changed_hands, false);
    if (world.seats[seat].present && (!taken || changed_hands)) bits |= sim::input::kLeave;
    if (!world.seats[seat].present && taken) bits |= sim::input::kJoin;
    if (forfeited.contains(seat) && !world.seats[seat].gave_up) bits |= sim::input::kGiveUp;
    sealed_.inputs[seat] = bits;
  }
  return sealed_;
}

sim::Input SeatInputs::keys_for(const sim::World& world, int seat) {
  const v1::Occupant occupant = seating_[seat].occupant();
  if (occupant == v1::OCCUPANT_PLAYER) {
    InputQueue& queue = seats_[seat].queue;
    if (!queue.ready()) sealed_.late |= sim::SeatSet::of(seat);
    const sim::Input keys = queue.seal();
    if (!seats_[seat].timed_out) return pilot::assist(world, seat, keys);
  }
  sealed_.autopilot |= sim::SeatSet::of(seat);
  return occupant == v1::OCCUPANT_BOT ? pilot::fly(world, seat, skill_) : pilot::fly_home(world, seat);
}

}  // namespace sortie::match
