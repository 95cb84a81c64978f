#include "recording/ledger.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "sim/mission/validate.h"
#include "sim/scoring/ending.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

// Of a name or an id. A server allows far less; a file may hold anything, and they are compared on each tick.
constexpr std::size_t kMaxIdentityBytes = 256;

std::string_view entry_for(const std::vector<std::string>& by_seat, int seat) {
  const std::string_view entry = seat < std::ssize(by_seat) ? std::string_view(by_seat[seat]) : "";
  return entry.size() > kMaxIdentityBytes ? text::truncate(entry, kMaxIdentityBytes) : entry;
}

Player named_by(const Lineup& lineup, int seat) {
  return {.name = std::string(entry_for(lineup.names, seat)),
          .id = std::string(entry_for(lineup.ids, seat)),
          .seat = seat};
}

Totals totals_of(const sim::Seat& seat) {
  const auto count = [](int value) { return static_cast<std::uint32_t>(value); };
  return {seat.score, count(seat.kills), count(seat.deaths), count(seat.shots_fired), count(seat.shots_hit)};
}

void add_difference(Totals& sum, const Totals& now, const Totals& before) {
  sum.score += now.score - before.score;
  sum.kills += now.kills - before.kills;
  sum.deaths += now.deaths - before.deaths;
  sum.shots_fired += now.shots_fired - before.shots_fired;
  sum.shots_hit += now.shots_hit - before.shots_hit;
}

void encode_totals(const Totals& totals, v1::PlayerScore& out) {
  out.set_score(totals.score);
  out.set_kills(totals.kills);
  out.set_deaths(totals.deaths);
  out.set_shots_fired(totals.shots_fired);
  out.set_shots_hit(totals.shots_hit);
}

Totals decode_totals(const v1::PlayerScore& row) {
  constexpr std::int64_t kMaxScore = std::int64_t{1} << 48;  // So that no sum overflows.
  if (row.score() < -kMaxScore || row.score() > kMaxScore)
    throw sim::InvalidData({"ledger", "has a score that no match can give"});
  return {row.score(), row.kills(), row.deaths(), row.shots_fired(), row.shots_hit()};
}

}  // namespace

void encode(const Player& player, v1::PlayerScore& out) {
  encode_totals(player.totals, out);
  out.set_name(text::utf8_or_latin1(player.name));
  out.set_id(text::utf8_or_latin1(player.id));
  out.set_bot(player.bot);
  out.set_seat(player.seat);
  out.set_ticks(player.ticks);
}

Ledger::Ledger(const sim::World& start, const Lineup& lineup)
    : holders_(start.seats.size(), sim::kNone), credited_(start.seats.size()) {
  for (int seat = 0; seat < start.stage->seats(); ++seat)
    if (start.seats[seat].present || totals_of(start.seats[seat]) != Totals{})
      holders_[seat] = insert(named_by(lineup, seat));
  credit(start);
  update_names();
}

Ledger::Ledger(const sim::World& world, const v1::RecordedLedger& message)
    : others_(decode_totals(message.others())),
      holders_(message.holders().begin(), message.holders().end()),
      flown_{message.flown()},
      taken_{message.taken()},
      survivors_{message.survivors()} {
  const int seats = world.stage->seats();
  const auto require = [](bool holds) {
    if (!holds) throw sim::InvalidData({"ledger", "does not fit the match's seats, or is over a limit"});
  };
  require(std::ssize(holders_) == seats && std::cmp_less_equal(message.players_size(), kMaxPlayers));
  require(((flown_ | taken_ | survivors_) - sim::SeatSet::first(seats)).empty());
  for (const v1::PlayerScore& row : message.players()) {
    require(std::cmp_less(row.seat(), seats) &&
            std::max(row.name().size(), row.id().size()) <= kMaxIdentityBytes);
    players_.push_back(
        {row.name(), row.id(), row.bot(), static_cast<int>(row.seat()), row.ticks(), decode_totals(row)});
  }
  for (int seat = 0; seat < seats; ++seat) {
    const int lowest = (flown_ | taken_).contains(seat) ? 0 : sim::kNone;
    require(holders_[seat] >= lowest && holders_[seat] < std::ssize(players_));
    credited_.push_back(totals_of(world.seats[seat]));
  }
  update_names();
}

void Ledger::encode(v1::RecordedLedger& out) const {
  for (const Player& player : players_) recording::encode(player, *out.add_players());
  if (others_ != Totals{}) encode_totals(others_, *out.mutable_others());
  out.mutable_holders()->Assign(holders_.begin(), holders_.end());
  out.set_flown(flown_.bits);
  out.set_taken(taken_.bits);
  out.set_survivors(survivors_.bits);
}

const Player* Ledger::holder(int seat) const {
  return holders_[seat] == sim::kNone ? nullptr : &players_[holders_[seat]];
}

void Ledger::add(const TickInputs& inputs, const Lineup& lineup, const sim::World& after) {
  sim::SeatSet continuing = std::exchange(flown_, {});
  for (int seat = 0; seat < std::ssize(holders_); ++seat) {
    const sim::Input bits = seat < std::ssize(inputs.inputs) ? inputs.inputs[seat] : 0;
    const bool by_hand = !inputs.autopilot.contains(seat) && !sim::pressed(bits, sim::input::kLeave);
    if (after.seats[seat].present || by_hand) flown_ |= sim::SeatSet::of(seat);
    if (sim::pressed(bits, sim::input::kJoin)) continuing = continuing - sim::SeatSet::of(seat);
  }

  for (const int seat : flown_) {
    if (!continuing.contains(seat) || holder(seat)->id != entry_for(lineup.ids, seat)) {
      Player newcomer = named_by(lineup, seat);
      newcomer.bot = newcomer.id.empty() && (inputs.autopilot - inputs.late).contains(seat);
      start_stint(std::move(newcomer));
    }
    Player& player = players_[holders_[seat]];
    ++player.ticks;
    if (const std::string_view name = entry_for(lineup.names, seat); !player.bot && player.name != name) {
      player.name = name;
      update_names();
    }
  }
  credit(after);

  taken_ = flown_;
  for (const int seat : lineup.away& sim::SeatSet::first(after.stage->seats()))
    if (holder(seat) != nullptr && holder(seat)->ticks > 0) taken_ |= sim::SeatSet::of(seat);
  sim::SeatSet with_planes;
  for (const int seat : taken_)
    if (sim::has_planes_left(after, seat)) with_planes |= sim::SeatSet::of(seat);
  if (!with_planes.empty()) survivors_ = with_planes;
}

void Ledger::start_stint(Player newcomer) {
  const int seat = newcomer.seat;
  const auto is_namesake = [&](const Player& other) {
    return !other.bot && other.ticks > 0 && other.name == newcomer.name;
  };
  // An older server left a player's name on the seat when a bot took over.
  if (newcomer.bot && std::ranges::any_of(players_, is_namesake)) newcomer.name = fmt::format("bot {}", seat);

  const int known = find(newcomer);
  holders_[seat] = known == sim::kNone ? insert(newcomer) : known;
  players_[holders_[seat]].seat = seat;
  players_[holders_[seat]].bot = newcomer.bot;
  update_names();
}

// Without an id a player is known by name, though two who fly at once are two.
int Ledger::find(const Player& newcomer) const {
  const auto is_same = [&](int index) {
    const Player& known = players_[index];
    if (!newcomer.id.empty() || !known.id.empty()) return known.id == newcomer.id;
    if (known.name != newcomer.name) return false;
    if (known.ticks == 0) return known.seat == newcomer.seat;
    const bool elsewhere =
        known.seat != newcomer.seat && flown_.contains(known.seat) && holders_[known.seat] == index;
    return known.bot == newcomer.bot && !elsewhere;
  };
  if (const int last = holders_[newcomer.seat]; last != sim::kNone && is_same(last)) return last;
  for (int index = 0; index < std::ssize(players_); ++index)
    if (is_same(index)) return index;
  return sim::kNone;
}

int Ledger::insert(Player player) {
  static_assert(kMaxPlayers > sim::kMaxSeats);
  if (players_.size() == kMaxPlayers) {
    int gone = 0;
    while (std::ranges::find(holders_, gone) != holders_.end()) ++gone;
    add_difference(others_, players_[gone].totals, {});
    players_.erase(players_.begin() + gone);
    for (int& index : holders_) index -= index > gone ? 1 : 0;
  }
  players_.push_back(std::move(player));
  return static_cast<int>(players_.size()) - 1;
}

void Ledger::credit(const sim::World& world) {
  for (int seat = 0; seat < std::ssize(holders_); ++seat) {
    const Totals now = totals_of(world.seats[seat]);
    if (now == credited_[seat]) continue;
    if (holders_[seat] == sim::kNone) holders_[seat] = insert({.seat = seat});
    add_difference(players_[holders_[seat]].totals, now, std::exchange(credited_[seat], now));
  }
}

void Ledger::update_names() {
  names_.resize(holders_.size());
  for (int seat = 0; seat < std::ssize(holders_); ++seat)
    names_[seat] = holder(seat) == nullptr ? "" : holder(seat)->name;
}

}  // namespace sortie::recording
