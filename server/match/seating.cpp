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
    : chairs_(settings.stage->seats()),
      player_seats_(settings.stage->seats() - settings.bots),
      fills_(settings.fill),
      lockstep_(settings.pacing == wire::Pacing::Lockstep),
      skill_(settings.skill) {
  lineup_.names.resize(chairs_.size());
  lineup_.late_ticks.resize(chairs_.size());
  turn_.inputs.resize(chairs_.size());
  for (int seat = player_seats_; seat < std::ssize(chairs_); ++seat) seat_bot(seat);
}

void Seating::restore(recording::Lineup lineup, const Claims& claims) {
  lineup_ = std::move(lineup);
  lineup_.names.resize(chairs_.size());
  lineup_.late_ticks.resize(chairs_.size());
  for (std::string& name : lineup_.names) name = sanitize(name, wire::kMaxPlayerNameBytes);
  for (int seat = 0; seat < player_seats_ && seat < std::ssize(claims); ++seat)
    if (claims[seat] == kAddedBotClaim)
      chairs_[seat] = {.occupant = v1::OCCUPANT_BOT, .added = true};
    else if (!claims[seat].empty())
      chairs_[seat] = {.occupant = v1::OCCUPANT_AWAY, .claim = claims[seat]};
  fill();
}

void Seating::start_over() {
  started_ = false;
  std::ranges::fill(lineup_.late_ticks, 0);
  for (int seat = 0; seat < player_seats_; ++seat) {
    Chair& chair = chairs_[seat];
    if (chair.occupant == v1::OCCUPANT_PLAYER)
      chair = {.occupant = v1::OCCUPANT_PLAYER, .claim = chair.claim, .held_over = true};
    else if (!chair.added)
      vacate(seat);
  }
}

void Seating::fill() {
  started_ = true;
  for (int seat = 0; seat < player_seats_; ++seat)
    if (fills_ && chairs_[seat].occupant == v1::OCCUPANT_NOBODY) seat_bot(seat);
}

bool Seating::add_bot() {
  for (int seat = player_seats_ - 1; seat >= 0; --seat) {
    if (chairs_[seat].occupant != v1::OCCUPANT_NOBODY) continue;
    seat_bot(seat);
    chairs_[seat].added = true;
    return true;
  }
  return false;
}

void Seating::seat_bot(int seat) {
  chairs_[seat].occupant = v1::OCCUPANT_BOT;
  lineup_.names[seat] = fmt::format("{} {}", sim::name_of(skill_), seat);
}

// An empty seat first, then a stand-in bot's, then that of a player who dropped out of the lobby.
int Seating::choose_seat(const v1::Hello& hello) const {
  const auto is_open = [&](int seat) {
    const Chair& chair = chairs_[seat];
    const bool kept = chair.occupant == v1::OCCUPANT_AWAY && started_;
    return chair.occupant != v1::OCCUPANT_PLAYER && !kept;
  };
  if (hello.has_seat()) {
    if (hello.seat() >= chairs_.size()) {
      throw wire::ProtocolError(v1::Error::INVALID, fmt::format("there is no seat {}: the seats are 0 to {}",
                                                                hello.seat(), chairs_.size() - 1));
    }
    const int seat = static_cast<int>(hello.seat());
    if (seat < player_seats_ && is_open(seat)) return seat;
    throw wire::ProtocolError(v1::Error::TAKEN, fmt::format("seat {} is taken", seat));
  }
  for (const v1::Occupant occupant : {v1::OCCUPANT_NOBODY, v1::OCCUPANT_BOT, v1::OCCUPANT_AWAY}) {
    for (int seat = 0; seat < player_seats_; ++seat)
      if (chairs_[seat].occupant == occupant && is_open(seat)) return seat;
  }
  throw wire::ProtocolError(v1::Error::TAKEN, "the match is full: every seat is taken, but you can watch");
}

int Seating::seat_newcomer(const v1::Hello& hello, const std::string& token, sim::Tick next) {
  const int seat = choose_seat(hello);
  chairs_[seat] = {.occupant = v1::OCCUPANT_PLAYER,
                   .claim = claim_of(token),
                   .easy = hello.easy(),
                   .changed_hands = true,
                   .inputs = InputQueue(next)};
  const std::string name = sanitize(hello.name(), wire::kMaxPlayerNameBytes);
  lineup_.names[seat] = name.empty() ? fmt::format("{} {}", hello.easy() ? "bot" : "player", seat) : name;
  return seat;
}

int Seating::seat_returner(const std::string& token, sim::Tick next) {
  const std::string claim = claim_of(token);
  const auto chair =
      std::ranges::find_if(chairs_, [&](const Chair& each) { return same_claim(each.claim, claim); });
  if (chair == chairs_.end())
    throw wire::ProtocolError(v1::Error::WRONG_TOKEN, "the token is for no seat of this match");
  chair->occupant = v1::OCCUPANT_PLAYER;
  chair->silent = false;
  chair->inputs = InputQueue(next);
  return static_cast<int>(chair - chairs_.begin());
}

void Seating::keep(int seat) { chairs_[seat].occupant = v1::OCCUPANT_AWAY; }

// Once the match has started the name stays, for the scoreboard.
void Seating::vacate(int seat) {
  chairs_[seat] = {.changed_hands = true};
  if (!started_) lineup_.names[seat].clear();
  if (started_ && fills_) chairs_[seat].occupant = v1::OCCUPANT_BOT;
}

void Seating::set_ready(int seat, bool ready) {
  chairs_[seat].ready = ready;
  if (ready) chairs_[seat].held_over = false;
}

void Seating::add_input(int seat, sim::Tick tick, sim::Input bits, sim::Tick next) {
  Chair& chair = chairs_[seat];
  if (chair.held_over) return;  // It was meant for the match before.
  chair.silent = false;
  // In lockstep only a player who timed out can be late, and the autopilot has flown those ticks.
  if (!lockstep_ || tick >= next) chair.inputs.add(tick, bits);
}

std::vector<sim::Input> Seating::foresee(int seat, sim::Tick tick, sim::Tick next) {
  Chair& chair = chairs_[seat];
  const sim::Tick ahead = std::max(tick, next) - next;
  if (!started_ || lockstep_ || ahead >= kMaxPreviewTicks || chair.previews == kMaxPreviewsOfASeat ||
      previews_ == kMaxPreviewsOfAMatch) {
    return {};
  }
  ++chair.previews;
  ++previews_;
  InputQueue inputs = chair.inputs;
  std::vector<sim::Input> keys(ahead + 1);
  for (sim::Input& each : keys) each = inputs.seal();
  return keys;
}

bool Seating::can_start() const {
  bool asked = false;
  bool held_up = false;
  for (const Chair& chair : chairs_) {
    if (chair.occupant != v1::OCCUPANT_PLAYER) continue;
    if (chair.held_over) return false;
    asked |= chair.ready;
    held_up |= !chair.ready && !chair.easy;
  }
  return count(v1::OCCUPANT_PLAYER) == player_seats_ || (asked && !held_up);
}

int Seating::count(v1::Occupant occupant) const {
  return static_cast<int>(std::ranges::count(chairs_, occupant, &Chair::occupant));
}

sim::SeatSet Seating::awaited() const {
  sim::SeatSet seats;
  for (int seat = 0; seat < player_seats_; ++seat)
    if (chairs_[seat].occupant == v1::OCCUPANT_PLAYER && !chairs_[seat].silent)
      seats |= sim::SeatSet::of(seat);
  return seats;
}

sim::SeatSet Seating::missing() const {
  sim::SeatSet seats;
  for (const int seat : awaited())
    if (!chairs_[seat].inputs.ready()) seats |= sim::SeatSet::of(seat);
  return seats;
}

const recording::TickInputs& Seating::seal(const sim::World& world) {
  turn_.late = turn_.autopilot = {};
  previews_ = 0;
  for (int seat = 0; seat < std::ssize(chairs_); ++seat) {
    Chair& chair = chairs_[seat];
    chair.previews = 0;
    sim::Input bits = steer(world, seat);
    const bool taken = chair.occupant == v1::OCCUPANT_PLAYER || chair.occupant == v1::OCCUPANT_BOT;
    const bool changed_hands = std::exchange(chair.changed_hands, false);
    if (world.seats[seat].present && (!taken || changed_hands)) bits |= sim::input::kLeave;
    if (!world.seats[seat].present && taken) bits |= sim::input::kJoin;
    turn_.inputs[seat] = bits;
  }
  return turn_;
}

sim::Input Seating::steer(const sim::World& world, int seat) {
  Chair& chair = chairs_[seat];
  if (chair.occupant == v1::OCCUPANT_PLAYER) {
    if (!chair.inputs.ready()) {
      turn_.late |= sim::SeatSet::of(seat);
      ++lineup_.late_ticks[seat];
    }
    const sim::Input keys = chair.inputs.seal();
    if (!chair.silent) return pilot::assist(world, seat, keys);
  }
  turn_.autopilot |= sim::SeatSet::of(seat);
  return chair.occupant == v1::OCCUPANT_BOT ? pilot::fly(world, seat, skill_) : pilot::fly_home(world, seat);
}

Claims Seating::claims() const {
  Claims claims;
  for (const Chair& chair : chairs_) claims.emplace_back(chair.added ? kAddedBotClaim : chair.claim);
  return claims;
}

void Seating::write_places(v1::Roster& out) const {
  out.set_fill(fills_);
  for (std::size_t seat = 0; seat < chairs_.size(); ++seat) {
    v1::Place& place = *out.add_places();
    place.set_occupant(chairs_[seat].occupant);
    place.set_name(lineup_.names[seat]);
    place.set_ready(chairs_[seat].ready);
    place.set_late_ticks(lineup_.late_ticks[seat]);
  }
}

}  // namespace sortie::match
