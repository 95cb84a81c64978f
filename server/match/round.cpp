#include "match/round.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "codec/league.h"
#include "codec/scoreboard.h"
#include "recording/result.h"
#include "view/view.h"

namespace sortie::match {
namespace {

// A server that was held up for longer than this gives the time up, rather than race through it unplayed.
constexpr wire::Duration kMaxCatchUp = std::chrono::milliseconds(500);
// From a player who has not answered since the round before, an input further ahead was meant for that one.
constexpr sim::Tick kMaxFirstInputLead = 32;
constexpr int kMaxStandings = 1000;
// A restart plays the ticks since the last snapshot again, while every other match waits.
constexpr wire::Duration kMostCostBetweenSnapshots = std::chrono::seconds(1);

}  // namespace

Round::Round(Context context, std::string id)
    : Round(context, std::move(id), sim::make_world(context.settings.stage), {}, nullptr, State::Waiting) {}

Round::Round(Context context, std::string id, sim::World resumed, recording::Lineup lineup,
             std::unique_ptr<recording::Writer> writer)
    : Round(context, std::move(id), std::move(resumed), std::move(lineup), std::move(writer),
            State::Resuming) {}

Round::Round(Context context, std::string id, sim::World start, recording::Lineup lineup,
             std::unique_ptr<recording::Writer> writer, State state)
    : match_(context),
      id_(std::move(id)),
      state_(state),
      timeline_(std::move(start)),
      inputs_(context.settings, context.seating, world().tick),
      lineup_(std::move(lineup)),
      writer_(std::move(writer)) {
  const int seats = world().stage->seats();
  lineup_.names.resize(seats);
  lineup_.late_ticks.resize(seats);
  lineup_.ids.resize(seats);
  for (std::string& name : lineup_.names) name = sanitize(name, wire::kMaxPlayerNameBytes);
  update_lineup();
  occupants_ = list_occupants();
  ledger_ = writer_ ? writer_->ledger() : recording::Ledger(world(), lineup_);
}

void Round::start(const std::string& match_name, wire::Time now) {
  const bool fresh = std::exchange(state_, State::Running) == State::Waiting;
  last_seal_ = now;
  note_seating(now);
  match_.services.log(fmt::format("{} with {} of {} seats taken by players", fresh ? "starts" : "goes on",
                                  match_.seating.count(v1::OCCUPANT_PLAYER), world().stage->seats()));
  if (fresh && match_.services.open_recording) open_recording(match_name);
}

void Round::open_recording(const std::string& match_name) {
  recording::Label label = make_label(match_.settings);
  label.match = match_name;
  label.match_id = id_;
  writer_ = match_.services.open_recording(world(), lineup_, std::move(label),
                                           world().tick == 0 ? std::nullopt : std::optional(ledger_));
  saved_claims_.clear();
  record_seats();
}

Claims Round::list_occupants() const {
  Claims occupants;
  for (const Seating::Slot& slot : match_.seating) {
    occupants.emplace_back(slot.player != nullptr           ? slot.player->key
                           : slot.bot == Seating::Bot::None ? ""
                                                            : kAddedBotClaim);
  }
  return occupants;
}

// Once the round has started an empty seat keeps its last name, for the scoreboard.
void Round::update_lineup() {
  lineup_.away = {};
  for (int seat = 0; seat < match_.seating.size(); ++seat) {
    const Seating::Slot& slot = match_.seating[seat];
    std::string& name = lineup_.names[seat];
    if (slot.player != nullptr)
      name = slot.player->name;
    else if (slot.bot != Seating::Bot::None)
      name = fmt::format("{} {}", sim::name_of(match_.settings.skill), seat);
    else if (state_ == State::Waiting)
      name.clear();
    // An id made from a token would be another in each match, so such a player goes by its name.
    lineup_.ids[seat] = slot.player != nullptr && slot.player->has_secret ? slot.player->id() : "";
    if (slot.occupant() == v1::OCCUPANT_AWAY) lineup_.away |= sim::SeatSet::of(seat);
    if (slot.player != nullptr && state_ == State::Running) slot.player->flew = true;
  }
}

void Round::note_seating(wire::Time now) {
  update_lineup();
  const Claims before = std::exchange(occupants_, list_occupants());
  for (int seat = 0; seat < std::ssize(before); ++seat) {
    if (before[seat] == occupants_[seat]) continue;
    inputs_.note_new_occupant(seat);
    // A newcomer to a lockstep round has the whole timeout for its first input.
    if (match_.settings.pacing == wire::Pacing::Lockstep && match_.seating[seat].player != nullptr)
      last_seal_ = now;
  }
  forfeited_ = forfeited_seats();
  published_totals_.clear();
  record_seats();
}

// Where lives are limited, an empty seat would outlive everyone. Those of the other teams stay if only one
// team has flown, which is practice.
sim::SeatSet Round::forfeited_seats() const {
  if (world().stage->lives == 0) return {};
  const Seating& seating = match_.seating;
  std::set<int> teams;
  for (int seat = 0; seat < seating.size(); ++seat)
    if (!lineup_.names[seat].empty()) teams.insert(seating.team_of(seat));
  sim::SeatSet seats;
  for (int seat = 0; seat < seating.size(); ++seat) {
    if (seating[seat].occupant() == v1::OCCUPANT_NOBODY && world().stage->loadouts[seat].lives > 0 &&
        (teams.size() > 1 || teams.contains(seating.team_of(seat)))) {
      seats |= sim::SeatSet::of(seat);
    }
  }
  return seats;
}

void Round::record_seats() {
  if (!writer_) return;
  writer_->set_lineup(lineup_);
  Claims claims = occupants_;
  for (int seat = 0; seat < std::ssize(claims); ++seat)
    if (match_.seating[seat].player == nullptr && match_.seating[seat].bot != Seating::Bot::Added)
      claims[seat].clear();
  if (std::exchange(saved_claims_, claims) != claims) match_.services.save_claims(claims);
}

void Round::record_chat(int seat, const std::string& name, const std::string& text) {
  if (writer_) writer_->chat(seat, name, text);
}

// In a pause an input still counts as sent, or a lockstep client would have to send it again.
wire::Frames Round::add_input(int seat, const v1::Control& control, bool paused) {
  const sim::Tick next = world().tick;
  if (state_ > State::Running) return nullptr;
  if (match_.seating[seat].held_over) {
    if (state_ != State::Running || control.tick() > next + kMaxFirstInputLead) return nullptr;
    match_.seating.set_held_over(seat, false);
  }
  inputs_.add(seat, control.tick(), paused ? 0 : static_cast<sim::Input>(control.keys()), next);
  if (!control.preview() || paused || state_ != State::Running) return nullptr;
  const std::vector<sim::Input> keys = inputs_.preview_keys(seat, control.tick(), next);
  return keys.empty() ? nullptr : wire::frames_of(view::preview_of(world(), seat, keys));
}

wire::Time Round::run(wire::Time now) {
  if (world().over()) return wire::kNever;
  const wire::Time due = std::max(next_seal(now), match_.budget.rest_end());
  if (due > now) return due;
  const bool realtime = match_.settings.pacing == wire::Pacing::Realtime;
  if (realtime) match_.services.note_lateness(now - due);
  last_seal_ = realtime && now - due <= kMaxCatchUp ? due : now;
  seal(now);
  return world().over() ? wire::kNever : next_seal(now);
}

// Times out the seats that a lockstep round has waited for long enough.
wire::Time Round::next_seal(wire::Time now) {
  const Settings& settings = match_.settings;
  const wire::Time paced = last_seal_ + wire::tick_period(settings.tick_rate);
  if (settings.pacing == wire::Pacing::Realtime) return paced;
  if (match_.seating.capacity() == 0 && settings.stage->game().time_limit > 0) return now;
  // With nobody to wait for, it would be over before anyone could come back.
  if (inputs_.awaited().empty()) return paced;

  const sim::SeatSet missing = inputs_.missing();
  const wire::Time limit = last_seal_ + settings.timeouts.input;
  if (!missing.empty() && now < limit) return limit;
  for (const int seat : missing) {
    inputs_.time_out(seat);
    const std::string text = fmt::format(
        "{} (seat {}) timed out: no input for tick {} in {:g} s. The autopilot flies until one comes.",
        lineup_.names[seat], seat, world().tick,
        std::chrono::duration<double>(settings.timeouts.input).count());
    match_.services.log(text);
    match_.connections.announce(text, now, seat);
  }
  return now;
}

// Only the pilots and the simulation are charged for, so that nothing a spectator asks for can end a match.
void Round::seal(wire::Time now) {
  const wire::Duration cpu_before = match_.services.cpu_time();
  const recording::TickInputs& sealed = inputs_.seal(world(), forfeited_);
  for (const int seat : sealed.late) ++lineup_.late_ticks[seat];
  const auto wants_view = [](const Connection& connection) { return connection.subscription().view; };
  timeline_.play(sealed, std::ranges::any_of(match_.connections, wants_view));
  const wire::Duration cost = match_.services.cpu_time() - cpu_before;
  match_.budget.charge(now, cost);
  ledger_.add(sealed, lineup_, world());
  for (Connection& connection : match_.connections) connection.send_tick(timeline_, ledger_.names(), now);
  publish_scores(now);
  if (writer_) writer_->add(sealed, world(), timeline_.hash());
  cost_since_snapshot_ += cost;
  if (cost_since_snapshot_ < kMostCostBetweenSnapshots) return;
  cost_since_snapshot_ = {};
  if (writer_) writer_->add_snapshot(world());
}

void Round::publish_scores(wire::Time now) {
  const auto wants_scores = [](const Connection& connection) { return connection.subscription().scores; };
  if (std::ranges::none_of(match_.connections, wants_scores)) return;
  const auto totals_of = [](const sim::Seat& seat) {
    return SeatTotals{seat.score, seat.kills, seat.deaths, seat.present};
  };
  if (std::ranges::equal(world().seats, published_totals_, {}, totals_of)) return;
  published_totals_.resize(world().seats.size());
  std::ranges::transform(world().seats, published_totals_.begin(), totals_of);
  const wire::Frames frames = scores();
  for (Connection& connection : match_.connections)
    if (wants_scores(connection)) connection.send(frames, now);
}

wire::Frames Round::scores() const {
  v1::Envelope message;
  *message.mutable_scores() = recording::make_scoreboard(world(), lineup_, ledger_);
  message.mutable_scores()->clear_standings();  // They grow with the square of the seats.
  return wire::frames_of(message);
}

void Round::restart_clock(wire::Time now) {
  last_seal_ = now;
  inputs_.release_all_keys();
}

v1::Finish Round::end(const std::string& reason, const v1::League& standings_before) {
  state_ = State::Saving;
  v1::Finish finish;
  finish.set_ticks(world().tick);
  finish.set_hash(timeline_.hash());
  finish.set_reason(reason);
  *finish.mutable_scoreboard() = recording::make_scoreboard(world(), lineup_, ledger_);
  v1::League& standings = *finish.mutable_standings() = standings_before;
  codec::add_match(standings, finish.scoreboard());
  while (standings.players_size() > kMaxStandings) standings.mutable_players()->RemoveLast();
  match_.services.log(fmt::format("ends after {} ticks with hash {}{}{}", world().tick,
                                  codec::hash_text(finish.hash()), reason.empty() ? "" : ": ", reason));
  return finish;
}

// Clients hear of the end only once the recording is closed, so that they can fetch and verify it at once.
void Round::close_recording(const std::string& reason, wire::Time now) {
  save_deadline_ = writer_ ? now + match_.settings.timeouts.peer : now;
  if (writer_) match_.services.close_recording(std::move(writer_), world(), reason);
}

void Round::finish() {
  state_ = State::Ended;
  save_deadline_ = wire::kNever;
}

}  // namespace sortie::match
