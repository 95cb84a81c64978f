// Who was flying each seat, and so what each player has earned and who has won. The simulation knows only
// seats. A live match, a writer and a playback each feed a ledger the same things, and so agree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "recording/recording.h"
#include "sim/world/world.h"

namespace sortie::v1 {
class PlayerScore;
class RecordedLedger;
}  // namespace sortie::v1

namespace sortie::recording {

// Past this many, players who have gone are added up in one row.
inline constexpr std::size_t kMaxPlayers = 256;

struct Totals {
  std::int64_t score = 0;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  std::uint32_t shots_fired = 0;
  std::uint32_t shots_hit = 0;

  bool operator==(const Totals&) const = default;
};

// One person or bot, in however many seats. A row with no ticks holds what nobody earned.
struct Player {
  std::string name;
  std::string id;
  bool bot = false;
  int seat = 0;  // Its latest.
  std::uint32_t ticks = 0;
  Totals totals;

  bool operator==(const Player&) const = default;
};

// All but its team and whether it won.
void encode(const Player& player, v1::PlayerScore& out);

// A seat is flown while the world has someone present in it, or its inputs are not the autopilot's. Whoever
// has no id and starts under the autopilot without being late is one of the server's bots. What a seat earns
// while nobody flies it goes to whoever did last.
class Ledger {
 public:
  Ledger() = default;
  // What the seats of `start` have earned already goes to those whom the lineup names.
  Ledger(const sim::World& start, const Lineup& lineup);
  // The one that was stored with this world. Throws sim::InvalidData.
  Ledger(const sim::World& world, const v1::RecordedLedger& message);

  // For every tick: its inputs, the lineup as they were sealed, and the world that they left.
  void add(const TickInputs& inputs, const Lineup& lineup, const sim::World& after);

  // By seat, for the events of that tick: so a seat's `leave` has the name of the one who left.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  // In the order in which they came. With `others`, their totals add up to the seats'.
  [[nodiscard]] const std::vector<Player>& players() const { return players_; }
  [[nodiscard]] const Totals& others() const { return others_; }
  // Whoever had the seat last, or null.
  [[nodiscard]] const Player* holder(int seat) const;
  // The seats that are flown, or kept for a player who is away.
  [[nodiscard]] sim::SeatSet taken() const { return taken_; }
  // Those of them that have planes left, or that were the last to.
  [[nodiscard]] sim::SeatSet survivors() const { return survivors_; }

  void encode(v1::RecordedLedger& out) const;

  bool operator==(const Ledger&) const = default;

 private:
  void start_stint(Player newcomer);
  [[nodiscard]] int find(const Player& newcomer) const;
  int insert(Player player);
  void credit(const sim::World& world);
  void update_names();

  std::vector<Player> players_;
  Totals others_;
  std::vector<int> holders_;  // By seat, as are the next two: an index of `players_`, or kNone.
  std::vector<Totals> credited_;
  std::vector<std::string> names_;
  sim::SeatSet flown_;  // On the last tick.
  sim::SeatSet taken_;
  sim::SeatSet survivors_;
};

}  // namespace sortie::recording
