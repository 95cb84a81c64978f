#include "match/round.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "codec/scoreboard.h"
#include "recording/file.h"

namespace sortie::match {
namespace {

// A server that was held up for longer than this gives the time up, rather than race through it unplayed.
constexpr wire::Duration kMaxCatchUp = std::chrono::milliseconds(500);

}  // namespace

Round::Round(Context context, std::string id)
    : match_(context), id_(std::move(id)), timeline_(sim::make_world(context.settings.stage)) {}

Round::Round(Context context, std::string id, sim::World resumed, std::unique_ptr<recording::Writer> writer)
    : match_(context),
      id_(std::move(id)),
      state_(State::Resuming),
      timeline_(std::move(resumed)),
      writer_(std::move(writer)) {}

void Round::start(const std::string& match_name, wire::Time now) {
  const bool fresh = std::exchange(state_, State::Running) == State::Waiting;
  last_seal_ = now;
  match_.seating.fill();
  match_.services.log(fmt::format("{} with {} of {} seats taken by players", fresh ? "starts" : "goes on",
                                  match_.seating.count(v1::OCCUPANT_PLAYER), world().stage->seats()));
  if (fresh && match_.services.open_recording) open_recording(match_name, now);
}

void Round::open_recording(const std::string& match_name, wire::Time now) {
  recording::Label label = make_label(match_.settings);
  label.match = match_name;
  label.match_id = id_;
  try {
    writer_ = match_.services.open_recording(world(), match_.seating.lineup(), std::move(label));
    record_seats();
  } catch (const recording::FileError& error) {
    match_.services.log(fmt::format("is not recorded: {}", error.what()));
    match_.connections.announce("This match is not being recorded: the server cannot write the file.", now);
  }
}

void Round::record_seats() {
  if (!writer_) return;
  const std::vector<std::string>& names = match_.seating.lineup().names;
  for (int seat = 0; seat < std::ssize(names); ++seat)
    if (writer_->lineup().names[seat] != names[seat]) writer_->rename(seat, names[seat]);
  match_.services.save_claims(match_.seating.claims());
}

void Round::record_chat(int seat, const std::string& name, const std::string& text) {
  if (writer_) writer_->chat(seat, name, text);
}

wire::Time Round::run(wire::Time now) {
  if (state_ != State::Running || paused_) return wire::kNever;
  if (!world().over()) {
    const wire::Time due = next_seal(now);
    if (due > now) return due;
    const bool realtime = match_.settings.pacing == wire::Pacing::Realtime;
    if (realtime) match_.services.note_lateness(now - due);
    last_seal_ = realtime && now - due <= kMaxCatchUp ? due : now;
    seal(now);
  }
  if (!world().over()) return next_seal(now);
  end("", now);
  return wire::kNever;
}

// Times out the seats that a lockstep round has waited for long enough.
wire::Time Round::next_seal(wire::Time now) {
  const Settings& settings = match_.settings;
  Seating& seating = match_.seating;
  const wire::Time paced = last_seal_ + wire::tick_period(settings.tick_rate);
  if (settings.pacing == wire::Pacing::Realtime) return paced;
  if (seating.bots_only() && settings.stage->game().time_limit > 0) return now;
  // With nobody to wait for, it would be over before anyone could come back.
  if (seating.awaited().empty()) return paced;

  const sim::SeatSet missing = seating.missing();
  const wire::Time limit = last_seal_ + settings.timeouts.input;
  if (!missing.empty() && now < limit) return limit;
  for (const int seat : missing) {
    seating.time_out(seat);
    const std::string text = fmt::format(
        "{} (seat {}) timed out: no input for tick {} in {:g} s. The autopilot flies until one comes.",
        seating.lineup().names[seat], seat, world().tick,
        std::chrono::duration<double>(settings.timeouts.input).count());
    match_.services.log(text);
    match_.connections.announce(text, now, seat);
  }
  return now;
}

void Round::seal(wire::Time now) {
  const recording::TickInputs& sealed = match_.seating.seal(world());
  const auto wants_view = [](const Connection& connection) { return connection.subscription().view; };
  timeline_.play(sealed, std::ranges::any_of(match_.connections, wants_view));
  for (Connection& connection : match_.connections) connection.send_tick(timeline_, now);
  if (writer_) writer_->add(sealed, world(), timeline_.hash());
}

bool Round::pause(bool paused, wire::Time now) {
  if (std::exchange(paused_, paused) == paused) return false;
  last_seal_ = now;
  return true;
}

void Round::note_newcomer(wire::Time now) {
  if (match_.settings.pacing == wire::Pacing::Lockstep) last_seal_ = now;
}

// Clients hear of the end only once the recording is closed, so that they can fetch and verify it at once.
void Round::end(const std::string& reason, wire::Time now) {
  v1::Finish& finish = *result_.mutable_finish();
  finish.set_ticks(world().tick);
  finish.set_hash(timeline_.hash());
  finish.set_reason(reason);
  const recording::Lineup& lineup = match_.seating.lineup();
  codec::encode_scoreboard(world(), lineup.names, lineup.late_ticks, *finish.mutable_scoreboard());
  match_.services.log(fmt::format("ends after {} ticks with hash {}{}{}", world().tick,
                                  codec::hash_text(finish.hash()), reason.empty() ? "" : ": ", reason));
  state_ = State::Saving;
  paused_ = false;
  save_deadline_ = writer_ ? now + match_.settings.timeouts.peer : now;
  if (const std::unique_ptr<recording::Writer> writer = std::move(writer_))
    match_.services.close_recording(*writer, world(), reason);
}

void Round::finish(const std::string& recording, const std::string& sha256) {
  state_ = State::Ended;
  save_deadline_ = wire::kNever;
  result_.mutable_finish()->set_recording(recording);
  result_.mutable_finish()->set_sha256(sha256);
}

}  // namespace sortie::match
