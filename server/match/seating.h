// Who has each seat of a match, and so whose input is sealed for it: a player's, the autopilot's or a bot's.
#pragma once

#include <string>
#include <vector>

#include "match/input_queue.h"
#include "match/settings.h"
#include "recording/recording.h"
#include "wire/framing.h"

namespace sortie::match {

// By seat: the SHA-256 of its player's token, "bot" for one that a player added, or nothing. The tokens
// themselves are never stored.
using Claims = std::vector<std::string>;

class Seating {
 public:
  explicit Seating(const Settings& settings);

  // After a restart: every claimed seat is kept for its player, or goes back to its bot.
  void restore(recording::Lineup lineup, const Claims& claims);
  // For a rematch: added bots and the players who are here keep their seats, and the players must each say
  // that they are ready.
  void start_over();
  // As the match starts: bots take the empty seats, if the settings say so.
  void fill();
  // A bot takes the last empty seat. False if there is none.
  bool add_bot();

  // These two return the seat, or throw wire::ProtocolError. `next` is the next tick to be sealed.
  int seat_newcomer(const v1::Hello& hello, const std::string& token, sim::Tick next);
  int seat_returning_player(const std::string& token, sim::Tick next);
  // Its player has dropped, and may be back.
  void keep(int seat);
  void vacate(int seat);

  void set_ready(int seat, bool ready);
  // Throws wire::ProtocolError.
  void add_input(int seat, sim::Tick tick, sim::Input bits, sim::Tick next);
  // For a preview: the seat's keys as they stand for each tick from `next` to `tick`, or for `next` alone if
  // `tick` is past. Empty if no preview is to be had; each costs a tick's work, so they are limited.
  std::vector<sim::Input> preview_keys(int seat, sim::Tick tick, sim::Tick next);

  [[nodiscard]] bool can_start() const;
  [[nodiscard]] int count(v1::Occupant occupant) const;
  // Whether every seat is the server's own, so that no player can ever come.
  [[nodiscard]] bool bots_only() const { return player_seats_ == 0; }
  // In lockstep: the players who have not timed out, and those of them whose input has not come.
  [[nodiscard]] sim::SeatSet awaited() const;
  [[nodiscard]] sim::SeatSet missing() const;
  // The autopilot flies the seat, and it is not waited for, until its player sends an input again.
  void time_out(int seat) { slots_[seat].timed_out = true; }

  // Decides the next tick's inputs.
  const recording::TickInputs& seal(const sim::World& world);

  [[nodiscard]] const recording::Lineup& lineup() const { return lineup_; }
  [[nodiscard]] Claims claims() const;
  void write_places(v1::Roster& out) const;

 private:
  struct Slot {
    v1::Occupant occupant = v1::OCCUPANT_NOBODY;
    std::string claim;
    bool ready = false;
    bool easy = false;
    bool held_over = false;      // From the match before, and has not said yet that it wants another.
    bool timed_out = false;      // Timed out.
    bool changed_hands = false;  // Whoever the world has in the seat must leave before the next can join.
    bool added = false;          // A bot that a player asked for.
    int previews = 0;            // Since the last tick.
    InputQueue inputs;
  };

  void seat_bot(int seat);
  [[nodiscard]] int choose_seat(const v1::Hello& hello) const;
  sim::Input input_for(const sim::World& world, int seat);

  std::vector<Slot> slots_;
  int player_seats_;
  bool fills_;
  bool lockstep_;
  pilot::Skill skill_;
  bool started_ = false;
  int previews_ = 0;  // Since the last tick.
  recording::Lineup lineup_;
  recording::TickInputs sealed_;
};

}  // namespace sortie::match
