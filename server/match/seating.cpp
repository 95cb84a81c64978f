#include "match/seating.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <openssl/crypto.h>

#include "match/hello.h"
#include "recording/sha256.h"

namespace sortie::match {
namespace {

constexpr std::string_view kAddedBotClaim = "bot";
// Between two ticks.
constexpr int kMaxPreviewsOfASeat = 3;
constexpr int kMaxPreviewsOfAMatch = 16;
// A client that aims at the very last moment for a tick may come just before the one ahead of it is sealed.
constexpr sim::Tick kMaxPreviewTicks = 2;

std::string claim_of(const std::string& token) {
  recording::Sha256 digest;
  digest.add(token);
  return digest.finish();
}

bool same_claim(const std::string& a, const std::string& b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace

Seating::Seating(const Settings& settings)
    : slots_(settings.stage->seats()),
      player_seats_(settings.stage->seats() - settings.bots),
      fills_(settings.fill),
      lockstep_(settings.pacing == wire::Pacing::Lockstep),
      skill_(settings.skill) {
  lineup_.names.resize(slots_.size());
  lineup_.late_ticks.resize(slots_.size());
  sealed_.inputs.resize(slots_.size());
  for (int seat = player_seats_; seat < std::ssize(slots_); ++seat) seat_bot(seat);
}

void Seating::restore(recording::Lineup lineup, const Claims& claims) {
  lineup_ = std::move(lineup);
  lineup_.names.resize(slots_.size());
  lineup_.late_ticks.resize(slots_.size());
  for (std::string& name : lineup_.names) name = sanitize(name, wire::kMaxPlayerNameBytes);
  for (int seat = 0; seat < player_seats_ && seat < std::ssize(claims); ++seat)
    if (claims[seat] == kAddedBotClaim)
      slots_[seat] = {.occupant = v1::OCCUPANT_BOT, .added = true};
    else if (!claims[seat].empty())
      slots_[seat] = {.occupant = v1::OCCUPANT_AWAY, .claim = claims[seat]};
  fill();
}

void Seating::start_over() {
  started_ = false;
  std::ranges::fill(lineup_.late_ticks, 0);
  for (int seat = 0; seat < player_seats_; ++seat) {
    Slot& slot = slots_[seat];
    if (slot.occupant == v1::OCCUPANT_PLAYER)
      slot = {.occupant = v1::OCCUPANT_PLAYER, .claim = slot.claim, .held_over = true};
    else if (!slot.added)
      vacate(seat);
  }
}

void Seating::fill() {
  started_ = true;
  for (int seat = 0; seat < player_seats_; ++seat)
    if (fills_ && slots_[seat].occupant == v1::OCCUPANT_NOBODY) seat_bot(seat);
}

bool Seating::add_bot() {
  for (int seat = player_seats_ - 1; seat >= 0; --seat) {
    if (slots_[seat].occupant != v1::OCCUPANT_NOBODY) continue;
    seat_bot(seat);
    slots_[seat].added = true;
    return true;
  }
  return false;
}

void Seating::seat_bot(int seat) {
  slots_[seat].occupant = v1::OCCUPANT_BOT;
  lineup_.names[seat] = fmt::format("{} {}", sim::name_of(skill_), seat);
}

// An empty seat first, then a stand-in bot's, then that of a player who dropped out of the lobby.
int Seating::choose_seat(const v1::Hello& hello) const {
  const auto is_open = [&](int seat) {
    const Slot& slot = slots_[seat];
    const bool kept = slot.occupant == v1::OCCUPANT_AWAY && started_;
    return slot.occupant != v1::OCCUPANT_PLAYER && !kept;
  };
  if (hello.has_seat()) {
    if (hello.seat() >= slots_.size()) {
      throw wire::ProtocolError(v1::Error::INVALID, fmt::format("there is no seat {}: the seats are 0 to {}",
                                                                hello.seat(), slots_.size() - 1));
    }
    const int seat = static_cast<int>(hello.seat());
    if (seat < player_seats_ && is_open(seat)) return seat;
    throw wire::ProtocolError(v1::Error::TAKEN, fmt::format("seat {} is taken", seat));
  }
  for (const v1::Occupant occupant : {v1::OCCUPANT_NOBODY, v1::OCCUPANT_BOT, v1::OCCUPANT_AWAY}) {
    for (int seat = 0; seat < player_seats_; ++seat)
      if (slots_[seat].occupant == occupant && is_open(seat)) return seat;
  }
  throw wire::ProtocolError(v1::Error::TAKEN, "the match is full: every seat is taken, but you can watch");
}

int Seating::seat_newcomer(const v1::Hello& hello, const std::string& token, sim::Tick next) {
  const int seat = choose_seat(hello);
  slots_[seat] = {.occupant = v1::OCCUPANT_PLAYER,
                  .claim = claim_of(token),
                  .easy = hello.easy(),
                  .changed_hands = true,
                  .inputs = InputQueue(next)};
  const std::string name = sanitize(hello.name(), wire::kMaxPlayerNameBytes);
  lineup_.names[seat] = name.empty() ? fmt::format("{} {}", hello.easy() ? "bot" : "player", seat) : name;
  return seat;
}

int Seating::seat_returning_player(const std::string& token, sim::Tick next) {
  const std::string claim = claim_of(token);
  const auto slot =
      std::ranges::find_if(slots_, [&](const Slot& each) { return same_claim(each.claim, claim); });
  if (slot == slots_.end())
    throw wire::ProtocolError(v1::Error::WRONG_TOKEN, "the token is for no seat of this match");
  slot->occupant = v1::OCCUPANT_PLAYER;
  slot->timed_out = false;
  slot->inputs = InputQueue(next);
  return static_cast<int>(slot - slots_.begin());
}

void Seating::keep(int seat) { slots_[seat].occupant = v1::OCCUPANT_AWAY; }

// Once the match has started the name stays, for the scoreboard.
void Seating::vacate(int seat) {
  slots_[seat] = {.changed_hands = true};
  if (!started_) lineup_.names[seat].clear();
  if (started_ && fills_) slots_[seat].occupant = v1::OCCUPANT_BOT;
}

void Seating::set_ready(int seat, bool ready) {
  slots_[seat].ready = ready;
  if (ready) slots_[seat].held_over = false;
}

void Seating::add_input(int seat, sim::Tick tick, sim::Input bits, sim::Tick next) {
  Slot& slot = slots_[seat];
  if (slot.held_over) return;  // It was meant for the match before.
  slot.timed_out = false;
  // In lockstep only a player who timed out can be late, and the autopilot has flown those ticks.
  if (!lockstep_ || tick >= next) slot.inputs.add(tick, bits);
}

std::vector<sim::Input> Seating::preview_keys(int seat, sim::Tick tick, sim::Tick next) {
  Slot& slot = slots_[seat];
  const sim::Tick ahead = std::max(tick, next) - next;
  if (!started_ || lockstep_ || ahead >= kMaxPreviewTicks || slot.previews == kMaxPreviewsOfASeat ||
      previews_ == kMaxPreviewsOfAMatch) {
    return {};
  }
  ++slot.previews;
  ++previews_;
  InputQueue inputs = slot.inputs;
  std::vector<sim::Input> keys(ahead + 1);
  for (sim::Input& each : keys) each = inputs.seal();
  return keys;
}

bool Seating::can_start() const {
  bool asked = false;
  bool held_up = false;
  for (const Slot& slot : slots_) {
    if (slot.occupant != v1::OCCUPANT_PLAYER) continue;
    if (slot.held_over) return false;
    asked |= slot.ready;
    held_up |= !slot.ready && !slot.easy;
  }
  return count(v1::OCCUPANT_PLAYER) == player_seats_ || (asked && !held_up);
}

int Seating::count(v1::Occupant occupant) const {
  return static_cast<int>(std::ranges::count(slots_, occupant, &Slot::occupant));
}

sim::SeatSet Seating::awaited() const {
  sim::SeatSet seats;
  for (int seat = 0; seat < player_seats_; ++seat)
    if (slots_[seat].occupant == v1::OCCUPANT_PLAYER && !slots_[seat].timed_out)
      seats |= sim::SeatSet::of(seat);
  return seats;
}

sim::SeatSet Seating::missing() const {
  sim::SeatSet seats;
  for (const int seat : awaited())
    if (!slots_[seat].inputs.ready()) seats |= sim::SeatSet::of(seat);
  return seats;
}

const recording::TickInputs& Seating::seal(const sim::World& world) {
  sealed_.late = sealed_.autopilot = {};
  previews_ = 0;
  for (int seat = 0; seat < std::ssize(slots_); ++seat) {
    Slot& slot = slots_[seat];
    slot.previews = 0;
    sim::Input bits = input_for(world, seat);
    const bool taken = slot.occupant == v1::OCCUPANT_PLAYER || slot.occupant == v1::OCCUPANT_BOT;
    const bool changed_hands = std::exchange(slot.changed_hands, false);
    if (world.seats[seat].present && (!taken || changed_hands)) bits |= sim::input::kLeave;
    if (!world.seats[seat].present && taken) bits |= sim::input::kJoin;
    sealed_.inputs[seat] = bits;
  }
  return sealed_;
}

sim::Input Seating::input_for(const sim::World& world, int seat) {
  Slot& slot = slots_[seat];
  if (slot.occupant == v1::OCCUPANT_PLAYER) {
    if (!slot.inputs.ready()) {
      sealed_.late |= sim::SeatSet::of(seat);
      ++lineup_.late_ticks[seat];
    }
    const sim::Input keys = slot.inputs.seal();
    if (!slot.timed_out) return pilot::assist(world, seat, keys);
  }
  sealed_.autopilot |= sim::SeatSet::of(seat);
  return slot.occupant == v1::OCCUPANT_BOT ? pilot::fly(world, seat, skill_) : pilot::fly_home(world, seat);
}

Claims Seating::claims() const {
  Claims claims;
  for (const Slot& slot : slots_) claims.emplace_back(slot.added ? kAddedBotClaim : slot.claim);
  return claims;
}

void Seating::write_places(v1::Roster& out) const {
  out.set_fill(fills_);
  for (std::size_t seat = 0; seat < slots_.size(); ++seat) {
    v1::Place& place = *out.add_places();
    place.set_occupant(slots_[seat].occupant);
    place.set_name(lineup_.names[seat]);
    place.set_ready(slots_[seat].ready);
    place.set_late_ticks(lineup_.late_ticks[seat]);
  }
}

}  // namespace sortie::match
