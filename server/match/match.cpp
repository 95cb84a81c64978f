// A match's phases and its ticks.
#include "match/match.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "codec/scoreboard.h"
#include "text/text.h"

namespace sortie::match {
namespace {

// A server that was held up for longer than this gives the time up, rather than race through it unplayed.
constexpr wire::Duration kMaxCatchUp = std::chrono::milliseconds(500);
constexpr wire::Duration kBacklogCheckInterval = std::chrono::milliseconds(20);
constexpr wire::RateLimiter kChatLimit(2, std::chrono::seconds(1), 20);

}  // namespace

Match::Match(std::string name, Settings settings, Services services, Origin origin, wire::Time now)
    : name_(std::move(name)),
      id_(services.make_secret()),
      settings_(std::move(settings)),
      services_(std::move(services)),
      period_(wire::tick_period(settings_.tick_rate)),
      timeline_(sim::make_world(settings_.stage)),
      seating_(settings_),
      chat_(1 + settings_.stage->seats(), kChatLimit),
      empty_since_(now),
      lobby_patience_(origin == Origin::Created ? settings_.timeouts.unvisited : settings_.timeouts.empty) {}

Match::Match(std::string name, Settings settings, Services services, Unfinished unfinished, wire::Time now)
    : Match(std::move(name), std::move(settings), std::move(services), Origin::Created, now) {
  id_ = std::move(unfinished.id);
  step_ = Step::Regrouping;
  timeline_.emplace(std::move(unfinished.world));
  seating_.restore(std::move(unfinished.lineup), unfinished.claims);
  writer_ = std::move(unfinished.writer);
}

wire::Time Match::advance(wire::Time now) {
  wire::Time next = wire::kNever;
  for (auto peer = peers_.begin(); peer != peers_.end();) next = std::min(next, look_after(*peer++, now));
  if (step_ == Step::Lobby || step_ == Step::Regrouping) next = std::min(next, gather(now));
  publish_roster(now);
  if (step_ == Step::Running && !paused_) next = std::min(next, run(now));
  next = std::min(next, mind_emptiness(now));
  if (step_ == Step::Recording && now >= deadline_) recorded("", "", now);
  if (step_ == Step::Recording) next = std::min(next, deadline_);
  publish_roster(now);
  // Nothing tells us when a backlog has drained.
  const bool anyone_behind = std::ranges::count(peers_, Peer::Flow::Behind, &Peer::flow) > 0;
  return anyone_behind ? std::min(next, now + kBacklogCheckInterval) : next;
}

wire::Time Match::gather(wire::Time now) {
  if (step_ == Step::Lobby) {
    if (!seating_.can_start()) return wire::kNever;
    if (!starts_.take(now)) return starts_.ready_at();
    start(now);
    return wire::kNever;
  }
  if (seating_.count(v1::OCCUPANT_PLAYER) > 0)
    deadline_ = std::min(deadline_, now + settings_.timeouts.regroup);
  if (seating_.count(v1::OCCUPANT_AWAY) > 0 && now < deadline_ && !world().over()) return deadline_;
  start(now);
  return wire::kNever;
}

void Match::start(wire::Time now) {
  const bool fresh = step_ == Step::Lobby;
  step_ = Step::Running;
  last_seal_ = now;
  empty_since_ = wire::kNever;
  ++roster_serial_;
  seating_.fill();
  services_.log(fmt::format("{} with {} of {} seats taken by players", fresh ? "starts" : "goes on",
                            seating_.count(v1::OCCUPANT_PLAYER), settings_.stage->seats()));
  if (fresh && services_.open_recording) open_recording(now);
}

void Match::open_recording(wire::Time now) {
  recording::Label label = make_label(settings_);
  label.match = name_;
  label.match_id = id_;
  try {
    writer_ = services_.open_recording(world(), seating_.lineup(), std::move(label));
    note_seats();
  } catch (const recording::FileError& error) {
    services_.log(fmt::format("is not recorded: {}", error.what()));
    announce("This match is not being recorded: the server cannot write the file.", now);
  }
}

void Match::note_seats() {
  if (!writer_) return;
  const std::vector<std::string>& names = seating_.lineup().names;
  for (int seat = 0; seat < std::ssize(names); ++seat)
    if (writer_->lineup().names[seat] != names[seat]) writer_->rename(seat, names[seat]);
  services_.save_claims(seating_.claims());
}

// One tick at most, so that a match which is behind, or needs to wait for nobody, shares its thread.
wire::Time Match::run(wire::Time now) {
  if (!world().over()) {
    const wire::Time due = next_seal(now);
    if (due > now) return due;
    const bool realtime = settings_.pacing == wire::Pacing::Realtime;
    if (realtime) services_.note_lateness(now - due);
    last_seal_ = realtime && now - due <= kMaxCatchUp ? due : now;
    seal(now);
  }
  if (!world().over()) return next_seal(now);
  end("", now);
  return wire::kNever;
}

// Times out the seats that a lockstep match has waited for long enough.
wire::Time Match::next_seal(wire::Time now) {
  if (settings_.pacing == wire::Pacing::Realtime) return last_seal_ + period_;
  if (seating_.bots_only() && settings_.stage->game().time_limit > 0) return now;
  // With nobody to wait for, it would be over before anyone could come back.
  if (seating_.awaited().empty()) return last_seal_ + period_;

  const sim::SeatSet missing = seating_.missing();
  const wire::Time limit = last_seal_ + settings_.timeouts.input;
  if (!missing.empty() && now < limit) return limit;
  for (const int seat : missing) {
    seating_.time_out(seat);
    const std::string text = fmt::format(
        "{} (seat {}) timed out: no input for tick {} in {:g} s. The autopilot flies until one comes.",
        seating_.lineup().names[seat], seat, world().tick,
        std::chrono::duration<double>(settings_.timeouts.input).count());
    services_.log(text);
    announce(text, now, seat);
  }
  return now;
}

void Match::seal(wire::Time now) {
  const recording::TickInputs& turn = seating_.seal(world());
  timeline_->play(turn, std::ranges::any_of(peers_, [](const Peer& peer) { return peer.interest.view; }));
  for (Peer& peer : peers_)
    if (peer.flow == Peer::Flow::Following && peer.send(timeline_->latest(peer.interest), now))
      ++peer.next_tick;
  if (writer_) writer_->add(turn, world(), timeline_->hash());
}

// Clients hear of the end only once the recording is closed, so that they can fetch and verify it at once.
void Match::end(const std::string& reason, wire::Time now) {
  v1::Finish& finish = *finish_.mutable_finish();
  finish.set_ticks(world().tick);
  finish.set_hash(timeline_->hash());
  finish.set_reason(reason);
  codec::encode_scoreboard(world(), seating_.lineup().names, seating_.lineup().late_ticks,
                           *finish.mutable_scoreboard());
  services_.log(fmt::format("ends after {} ticks with hash {}{}{}", world().tick,
                            codec::hash_text(finish.hash()), reason.empty() ? "" : ": ", reason));
  step_ = Step::Recording;
  paused_ = false;
  deadline_ = now + settings_.timeouts.peer;
  if (const std::unique_ptr<recording::Writer> writer = std::move(writer_))
    services_.close_recording(*writer, world(), reason);
  else
    recorded("", "", now);
}

void Match::recorded(const std::string& name, const std::string& sha256, wire::Time now) {
  if (step_ != Step::Recording) return;
  step_ = Step::Ended;
  empty_since_ = now;
  ++roster_serial_;
  publish_roster(now);
  finish_.mutable_finish()->set_recording(name);
  finish_.mutable_finish()->set_sha256(sha256);
  const Frames frames = frames_of(finish_);
  for (Peer& peer : peers_)
    if (peer.flow == Peer::Flow::Following) peer.send(frames, now);
  if (!closing_reason_.empty()) abandon({v1::Error::CLOSED, closing_reason_});
}

void Match::start_over(wire::Time now) {
  if (!closing_reason_.empty()) throw wire::ProtocolError(v1::Error::CLOSED, closing_reason_);
  id_ = services_.make_secret();
  step_ = Step::Lobby;
  empty_since_ = now;
  timeline_.emplace(sim::make_world(settings_.stage));
  seating_.start_over();
  ++roster_serial_;
  for (Peer& peer : peers_) {
    peer.resume_from = 0;
    if (peer.flow != Peer::Flow::Behind) welcome(peer);
  }
}

// Spectators keep a lobby or a scoreboard open, but not a match that its players have left.
wire::Time Match::mind_emptiness(wire::Time now) {
  if (step_ == Step::Recording || step_ == Step::Closed) return wire::kNever;
  const bool played = step_ == Step::Running || step_ == Step::Regrouping;
  if (played && !seating_.bots_only() ? seating_.count(v1::OCCUPANT_PLAYER) > 0 : !peers_.empty()) {
    empty_since_ = wire::kNever;
    return wire::kNever;
  }
  empty_since_ = std::min(empty_since_, now);

  wire::Duration patience = lobby_patience_;
  if (step_ == Step::Ended) patience = settings_.timeouts.linger;
  if (step_ == Step::Running && !seating_.bots_only())
    patience = seating_.count(v1::OCCUPANT_AWAY) > 0 ? settings_.timeouts.empty : wire::Duration{};
  if (now < empty_since_ + patience) return empty_since_ + patience;
  if (played)
    end("everyone has left", now);
  else
    step_ = Step::Closed;
  return now;
}

void Match::stop(const std::string& reason, wire::Time now) {
  wind_down(reason);
  if (step_ == Step::Running || step_ == Step::Regrouping) end(reason, now);
}

void Match::wind_down(const std::string& reason) {
  closing_reason_ = reason;
  if (step_ == Step::Lobby || step_ == Step::Ended) abandon({v1::Error::CLOSED, reason});
}

void Match::give_way() {
  closing_reason_ = "a new match has taken this one's name";
  if (step_ == Step::Lobby) wind_down(closing_reason_);  // A rematch was asked for just before.
}

void Match::suspend(const std::string& reason, wire::Time now) {
  if (!writer_) return stop(reason, now);
  services_.log(fmt::format("is left at tick {}, to be resumed", world().tick));
  abandon({v1::Error::RESTARTING, reason});
}

void Match::pause(bool paused, wire::Time now) {
  if (step_ != Step::Running) throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "the match is not running");
  if (std::exchange(paused_, paused) == paused) return;
  last_seal_ = now;
  ++roster_serial_;
  announce(paused ? "An admin has paused the match." : "The match goes on.", now);
}

void Match::abandon(const wire::ProtocolError& error) {
  for (const Peer& peer : peers_) peer.link->refuse(error);
  peers_.clear();
  writer_.reset();
  step_ = Step::Closed;
}

v1::Roster Match::roster() const {
  const sim::Stage& stage = *settings_.stage;
  v1::Roster roster;
  roster.set_match(name_);
  roster.set_match_id(id_);
  roster.set_phase(step_ < Step::Running ? v1::PHASE_LOBBY
                   : step_ < Step::Ended ? v1::PHASE_RUNNING
                                         : v1::PHASE_ENDED);
  roster.set_pacing(wire::encode(settings_.pacing));
  roster.set_tick_rate(settings_.tick_rate);
  roster.set_mission(sanitize(stage.mission().name, wire::kMaxMatchNameBytes));
  roster.set_rules(std::string(sim::rules_name(stage.setup)));
  roster.set_mode(std::string(sim::name_of(stage.game().mode)));
  roster.set_seed(stage.setup.seed);
  roster.set_tick(world().tick);
  roster.set_paused(paused_);
  roster.set_time_limit(stage.game().time_limit);
  roster.set_spectators(std::ranges::count(peers_, sim::kNone, &Peer::seat));
  seating_.write_places(roster);
  return roster;
}

}  // namespace sortie::match
