// Who has each seat of a match, and so who is on which team: players, the server's bots, or nobody.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "codec/teams.h"
#include "match/members.h"
#include "match/settings.h"
#include "wire/framing.h"

namespace sortie::match {

class Seating {
 public:
  enum class Bot : std::uint8_t {
    None,
    Fixed,   // One of the settings' `bots`. It moves over for a player, but never makes room for one.
    Added,   // A player asked for it. It stays from round to round, until its seat is needed.
    Filler,  // It flies an empty seat for one round.
  };

  struct Slot {
    Member* player = nullptr;
    Bot bot = Bot::None;
    bool ready = false;
    bool held_over = false;  // Its player has not answered since the round before.
    int wants = sim::kNone;  // The seat that its player has asked to swap with.

    [[nodiscard]] v1::Occupant occupant() const;
  };

  explicit Seating(const Settings& settings) { arrange(settings); }

  // For new settings. Players keep their teams and, where they can, their seats; those for whom there is no
  // room lose theirs. Fillers go.
  void arrange(const Settings& settings);
  // Deals the players out to the teams, at random and evenly.
  void shuffle(std::uint32_t seed);
  // As a round starts, and whenever a seat falls empty in it: bots take the empty seats, if the settings say
  // so.
  void fill();
  // A bot takes the last empty seat. False if there is none.
  bool add_bot();
  void remove_added_bots();

  // The seat for a newcomer: on the team with the fewest people, an empty one before a bot's. Before the
  // round has started, the last resort is that of a player who is away. Throws wire::ProtocolError.
  [[nodiscard]] int choose_seat(std::optional<std::uint32_t> wanted, bool started) const;
  // Throws wire::ProtocolError, naming the teams that there are.
  [[nodiscard]] int team_named(std::string_view name) const;
  // An empty seat of the team, or else a bot's. Throws wire::ProtocolError.
  [[nodiscard]] int choose_seat_on(std::uint32_t team) const;
  // Throws wire::ProtocolError unless there is such a seat.
  [[nodiscard]] int check_seat(std::uint32_t seat) const;
  // Whoever had the seat loses it.
  void put(Member& member, int seat);
  void put(Bot bot, int seat);
  // Into the open seat, and from there to its `team` if it has one with a seat that no player has.
  void put_with_team(Member& member, int open_seat);
  // Whoever had the seat gets the member's old one. Throws wire::ProtocolError if a fixed bot has nowhere to
  // go.
  void move(Member& member, int seat);
  // Moves at once unless a player has the seat who has not asked for the member's in turn. Returns whether it
  // did.
  bool request_move(Member& member, int seat);
  void vacate(int seat) { put(Bot::None, seat); }

  void set_ready(int seat, bool ready);
  void set_held_over(int seat, bool held_over) { slots_[seat].held_over = held_over; }

  [[nodiscard]] const Slot& operator[](int seat) const { return slots_[seat]; }
  [[nodiscard]] int size() const { return static_cast<int>(slots_.size()); }
  [[nodiscard]] auto begin() const { return slots_.begin(); }
  [[nodiscard]] auto end() const { return slots_.end(); }
  [[nodiscard]] int team_of(int seat) const { return stage_->setup.berths[seat].team; }
  [[nodiscard]] int count(v1::Occupant occupant) const;
  // How many players there is room for. With none, no player can ever come.
  [[nodiscard]] int capacity() const { return size() - fixed_bots_; }
  [[nodiscard]] bool has_room() const {
    return count(v1::OCCUPANT_PLAYER) + count(v1::OCCUPANT_AWAY) < capacity();
  }

 private:
  [[nodiscard]] bool has_teams() const { return codec::has_teams(*stage_); }
  [[nodiscard]] int people_on(int team) const;
  // The best for a newcomer of the seats that `allowed` takes, or sim::kNone.
  [[nodiscard]] int best_seat(const auto& allowed) const;
  [[nodiscard]] int last_empty_seat() const;
  void place(const Slot& slot, int seat);
  void place_bots(const std::vector<Slot>& before);

  std::shared_ptr<const sim::Stage> stage_;
  int fixed_bots_ = 0;
  bool fills_ = false;
  std::vector<Slot> slots_;
};

}  // namespace sortie::match
