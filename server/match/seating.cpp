#include "match/seating.h"

#include <algorithm>
#include <iterator>
#include <random>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <fmt/format.h>

namespace sortie::match {

v1::Occupant Seating::Slot::occupant() const {
  if (player != nullptr) return player->playing ? v1::OCCUPANT_PLAYER : v1::OCCUPANT_AWAY;
  return bot == Bot::None ? v1::OCCUPANT_NOBODY : v1::OCCUPANT_BOT;
}

int Seating::count(v1::Occupant occupant) const {
  return static_cast<int>(std::ranges::count(slots_, occupant, &Slot::occupant));
}

int Seating::people_on(int team) const {
  int people = 0;
  for (const int seat : sim::SeatSet::first(size()))
    people += slots_[seat].player != nullptr && team_of(seat) == team ? 1 : 0;
  return people;
}

// A cooperative crew has the first seats, and is filled before its enemies.
int Seating::best_seat(const auto& allowed) const {
  const bool balanced = stage_->game().mode == sim::Mode::Teams;
  std::optional<std::tuple<bool, int, bool, int>> best;
  for (int seat = 0; seat < size(); ++seat) {
    if (!allowed(seat)) continue;
    const Slot& slot = slots_[seat];
    const std::tuple rank(slot.player != nullptr, balanced ? people_on(team_of(seat)) : 0,
                          slot.bot != Bot::None, seat);
    best = std::min(best.value_or(rank), rank);
  }
  return best ? std::get<3>(*best) : sim::kNone;
}

int Seating::last_empty_seat() const {
  for (int seat = size() - 1; seat >= 0; --seat)
    if (slots_[seat].occupant() == v1::OCCUPANT_NOBODY) return seat;
  return sim::kNone;
}

// Every change of a seat goes through here, so that a member and its slot always name each other.
void Seating::place(const Slot& slot, int seat) {
  if (Member* const old = slots_[seat].player; old != nullptr && old->seat == seat) old->seat = sim::kNone;
  for (Slot& other : slots_)
    if (other.wants == seat) other.wants = sim::kNone;
  slots_[seat] = slot;
  slots_[seat].wants = sim::kNone;
  if (slot.player == nullptr) return;
  slot.player->seat = seat;
  if (has_teams()) slot.player->team = team_of(seat);
}

void Seating::put(Member& member, int seat) {
  if (member.seated()) vacate(member.seat);
  place({.player = &member}, seat);
}

void Seating::put(Bot bot, int seat) { place({.bot = bot}, seat); }

void Seating::put_with_team(Member& member, int open_seat) {
  const std::optional<int> team = member.team;
  put(member, open_seat);
  if (!has_teams() || team == team_of(open_seat)) return;
  const int seat =
      best_seat([&](int each) { return slots_[each].player == nullptr && team == team_of(each); });
  if (seat != sim::kNone) move(member, seat);
}

void Seating::arrange(const Settings& settings) {
  stage_ = settings.stage;
  fixed_bots_ = settings.bots;
  fills_ = settings.fill;
  const std::vector<Slot> before = std::exchange(slots_, std::vector<Slot>(stage_->seats()));

  std::vector<int> players;  // By their old seats, those who are away last.
  for (const v1::Occupant occupant : {v1::OCCUPANT_PLAYER, v1::OCCUPANT_AWAY}) {
    for (int seat = 0; seat < std::ssize(before); ++seat) {
      if (before[seat].occupant() != occupant) continue;
      before[seat].player->seat = sim::kNone;
      players.push_back(seat);
    }
  }
  players.resize(std::min<std::size_t>(players.size(), capacity()));

  const auto place_where = [&](const auto& suits) {
    for (const int old : players) {
      const Member& member = *before[old].player;
      if (member.seated()) continue;
      const int seat =
          best_seat([&](int each) { return slots_[each].player == nullptr && suits(member, old, each); });
      if (seat != sim::kNone) place(before[old], seat);
    }
  };
  place_where([&](const Member& member, int old, int seat) {
    return seat == old && (!has_teams() || member.team == team_of(seat));
  });
  place_where([&](const Member& member, int /*old*/, int seat) {
    return has_teams() && member.team == team_of(seat);
  });
  place_where([](const Member& /*member*/, int /*old*/, int /*seat*/) { return true; });
  place_bots(before);
}

// Each goes back to its old seat if that is empty, and otherwise to the last that is.
void Seating::place_bots(const std::vector<Slot>& before) {
  for (const Bot bot : {Bot::Fixed, Bot::Added}) {
    std::ptrdiff_t left = bot == Bot::Fixed ? fixed_bots_ : std::ranges::count(before, bot, &Slot::bot);
    for (int seat = std::min<int>(size(), std::ssize(before)) - 1; seat >= 0 && left > 0; --seat) {
      if (before[seat].bot != bot || slots_[seat].occupant() != v1::OCCUPANT_NOBODY) continue;
      put(bot, seat);
      --left;
    }
    for (; left > 0 && last_empty_seat() != sim::kNone; --left) put(bot, last_empty_seat());
  }
}

void Seating::shuffle(std::uint32_t seed) {
  const std::vector<Slot> before = std::exchange(slots_, std::vector<Slot>(slots_.size()));
  std::vector<Slot> dealt = before;
  std::ranges::shuffle(dealt, std::mt19937(seed));
  for (const Slot& slot : dealt)
    if (slot.player != nullptr)
      place(slot, best_seat([&](int seat) { return slots_[seat].player == nullptr; }));
  place_bots(before);
}

void Seating::fill() {
  while (fills_ && last_empty_seat() != sim::kNone) put(Bot::Filler, last_empty_seat());
}

bool Seating::add_bot() {
  const int seat = last_empty_seat();
  if (seat != sim::kNone) put(Bot::Added, seat);
  return seat != sim::kNone;
}

void Seating::remove_added_bots() {
  for (int seat = 0; seat < size(); ++seat)
    if (slots_[seat].bot == Bot::Added) vacate(seat);
}

int Seating::check_seat(std::uint32_t seat) const {
  if (seat < slots_.size()) return static_cast<int>(seat);
  throw wire::ProtocolError(v1::Error::INVALID,
                            fmt::format("there is no seat {}: the seats are 0 to {}", seat, size() - 1));
}

int Seating::choose_seat(std::optional<std::uint32_t> wanted, bool started) const {
  const auto is_open = [&](int seat) {
    const Slot& slot = slots_[seat];
    return slot.player == nullptr ? slot.bot != Bot::Fixed : !started && !slot.player->playing;
  };
  if (wanted) {
    if (const int seat = check_seat(*wanted); is_open(seat)) return seat;
    throw wire::ProtocolError(v1::Error::TAKEN, fmt::format("seat {} is taken", *wanted));
  }
  if (const int seat = best_seat(is_open); seat != sim::kNone) return seat;
  throw wire::ProtocolError(v1::Error::TAKEN, "the match is full: every seat is taken, but you can watch");
}

int Seating::team_named(std::string_view name) const try {
  std::set<int> teams;
  for (int seat = 0; has_teams() && seat < size(); ++seat) teams.insert(team_of(seat));
  std::vector<std::string> names(teams.size());
  std::ranges::transform(teams, names.begin(), [](int team) { return codec::team_style(team).name; });
  return *std::next(teams.begin(), static_cast<int>(codec::find_team(names, name)));
} catch (const std::invalid_argument& error) {
  throw wire::ProtocolError(v1::Error::INVALID, error.what());
}

int Seating::choose_seat_on(std::uint32_t team) const {
  const auto is_on_team = [&](int seat) { return std::cmp_equal(team_of(seat), team); };
  const int seat = best_seat(is_on_team);
  if (seat == sim::kNone)
    throw wire::ProtocolError(v1::Error::INVALID, fmt::format("there is no team {}", team));
  if (slots_[seat].player == nullptr) return seat;
  throw wire::ProtocolError(v1::Error::TAKEN, "that team is full: ask one of its players to swap seats");
}

void Seating::move(Member& member, int seat) {
  const Slot displaced = slots_[seat];
  int room = member.seated() ? member.seat : last_empty_seat();
  if (room == sim::kNone && displaced.bot == Bot::Fixed) {
    room = best_seat([&](int each) { return slots_[each].bot == Bot::Added; });
    if (room == sim::kNone)
      throw wire::ProtocolError(v1::Error::TAKEN, "the match is full: the host can take a bot out");
  }
  const Slot moved = member.seated() ? slots_[member.seat] : Slot{.player = &member};
  if (room != sim::kNone) place(displaced, room);
  place(moved, seat);
}

bool Seating::request_move(Member& member, int seat) {
  const Slot& other = slots_[seat];
  if (other.player != nullptr && !member.seated())
    throw wire::ProtocolError(v1::Error::TAKEN, fmt::format("seat {} is taken", seat));
  if (other.player != nullptr && other.player != &member && other.wants != member.seat) {
    slots_[member.seat].wants = seat;
    return false;
  }
  move(member, seat);
  return true;
}

void Seating::set_ready(int seat, bool ready) {
  slots_[seat].ready = ready;
  if (ready) slots_[seat].held_over = false;
}

}  // namespace sortie::match
