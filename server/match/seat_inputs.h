// What is sealed for each seat on each tick of a round: a player's keys, the autopilot's or a bot's, and the
// joins, leaves and forfeits that only the server may send.
#pragma once

#include <vector>

#include "match/input_queue.h"
#include "match/seating.h"
#include "match/settings.h"
#include "recording/recording.h"

namespace sortie::match {

// `next` is always the next tick to be sealed.
class SeatInputs {
 public:
  SeatInputs(const Settings& settings, const Seating& seating, sim::Tick next);

  // Forgets what was sent for the seat, since another connection has it now.
  void reset(int seat, sim::Tick next);
  // Whoever the world has in the seat must leave it before the next can join.
  void note_new_occupant(int seat) { seats_[seat].changed_hands = true; }
  // Throws wire::ProtocolError.
  void add(int seat, sim::Tick tick, sim::Input keys, sim::Tick next);
  void release_all_keys();
  // For a preview: the seat's keys as they stand for each tick from `next` to `tick`, or for `next` alone if
  // `tick` is past. Empty if no preview is to be had; each costs a tick's work, so they are limited.
  std::vector<sim::Input> preview_keys(int seat, sim::Tick tick, sim::Tick next);

  // In lockstep: the players who have not timed out, and those of them whose input has not come.
  [[nodiscard]] sim::SeatSet awaited() const;
  [[nodiscard]] sim::SeatSet missing() const;
  // The autopilot flies the seat, and it is not waited for, until its player sends an input again.
  void time_out(int seat) { seats_[seat].timed_out = true; }

  // Decides the next tick's inputs. The seats in `forfeited` give up.
  const recording::TickInputs& seal(const sim::World& world, sim::SeatSet forfeited);

 private:
  struct Seat {
    InputQueue queue;
    bool timed_out = false;
    bool changed_hands = false;
    int previews = 0;  // Since the last tick.
  };

  sim::Input keys_for(const sim::World& world, int seat);

  const Seating& seating_;
  bool lockstep_;
  pilot::Skill skill_;
  std::vector<Seat> seats_;
  int previews_ = 0;  // Since the last tick.
  recording::TickInputs sealed_;
};

}  // namespace sortie::match
