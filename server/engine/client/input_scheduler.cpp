#include "client/input_scheduler.h"

#include <algorithm>
#include <utility>

namespace sortie::client {
namespace {

// With no news from the server for this long, the plane waits for it.
constexpr wire::Duration kMaxPrediction = std::chrono::seconds(3);

}  // namespace

void InputScheduler::restart(int seat, const Roster& roster, sim::Tick next, wire::Time now) {
  seat_ = seat;
  pacing_ = roster.pacing;
  clock_.restart(next, wire::tick_period(roster.tick_rate), now);
  prediction_.forget();
  next_input_ = next;
  last_sent_ = now - clock_.period();
  forget_guesses();
}

void InputScheduler::on_world(wire::Time now) {
  prediction_.forget_before(replica_.world().tick);
  last_seen_ = now;
  forget_guesses();
}

wire::Time InputScheduler::send_inputs(wire::Time now, std::string& out) {
  if (seat_ == sim::kNone || replica_.world().over()) return wire::kNever;
  return pacing_ == wire::Pacing::Lockstep ? send_in_lockstep(now, out) : send_in_realtime(now, out);
}

// A person is held to the tick rate, or the match would be over in a blink.
wire::Time InputScheduler::send_in_lockstep(wire::Time now, std::string& out) {
  if (replica_.desynced() || next_input_ > replica_.world().tick) return wire::kNever;
  const wire::Time due = last_sent_ + clock_.period();
  if (!options_.pilot && now < due) return due;
  next_input_ = replica_.world().tick;
  send(now, out);
  return wire::kNever;
}

// Keys are read as late as is safe. A pilot has nothing to wait for once it has the very world of its tick.
wire::Time InputScheduler::send_in_realtime(wire::Time now, std::string& out) {
  const sim::Tick sealed = replica_.world().tick;
  const auto reach =
      std::min<std::int64_t>(kMaxPrediction / clock_.period() + 1, wire::kInputHorizonTicks / 2);
  const sim::Tick furthest = sealed + static_cast<sim::Tick>(reach);
  sim::Tick tick = std::max(next_input_, std::min(clock_.first_reachable(sealed, now), furthest));
  for (; tick <= furthest; ++tick) {
    const bool has_its_world = options_.pilot && tick == sealed;
    if (!has_its_world && now < clock_.departure(tick)) return clock_.departure(tick);
    next_input_ = tick;
    send(now, out);
  }
  return wire::kNever;
}

void InputScheduler::send(wire::Time now, std::string& out) {
  sim::Input keys = 0;
  if (!options_.pilot) {
    keys = keys_.take();
  } else if (next_input_ == replica_.world().tick) {
    keys = options_.pilot(replica_.world(), seat_);
  } else {
    to_ = replica_.world();
    prediction_.roll(to_, next_input_, seat_, replica_.inputs());
    keys = options_.pilot(to_, seat_);
  }
  v1::Envelope message;
  message.mutable_control()->set_tick(next_input_);
  message.mutable_control()->set_keys(keys);
  out += wire::encode(message);
  prediction_.sent(next_input_++, keys);
  last_sent_ = now;
  forget_guesses();
}

Interpolation InputScheduler::interpolation(wire::Time now) {
  const sim::World& sealed = replica_.world();
  // A replica that is still catching up has sent nothing to predict by.
  const bool ahead = next_input_ > sealed.tick && !prediction_.empty() && !sealed.over();
  if (!ahead) {
    const bool answered = seat_ != sim::kNone && next_input_ == sealed.tick;
    return {replica_.previous(), sealed, fraction_since(answered ? last_sent_ : last_seen_, now)};
  }
  if (!predicted_) predict();
  return {from_, to_, fraction_since(last_sent_, now)};
}

Interpolation InputScheduler::preview(wire::Time now) {
  const sim::World& sealed = replica_.world();
  const bool catching_up = next_input_ > sealed.tick && prediction_.empty();
  if (seat_ == sim::kNone || seat_ >= sealed.stage->seats() || sealed.over() || catching_up)
    return interpolation(now);
  if (const sim::Input keys = keys_.peek(); std::exchange(previewed_keys_, keys) != keys) {
    const sim::Tick tick = std::max(next_input_, sealed.tick);
    Prediction with_keys = prediction_;
    with_keys.sent(tick, keys);
    const auto round_trip_ticks =
        static_cast<sim::Tick>((clock_.arrival(0) - clock_.departure(0)) / clock_.period());
    preview_.predict(
        sealed, seat_, tick,
        [&](const sim::World& world) { return with_keys.inputs_for(world, seat_, replica_.inputs()); },
        pacing_ == wire::Pacing::Realtime ? round_trip_ticks : 0);
  }
  return preview_.at(fraction_since(last_sent_, now));
}

double InputScheduler::fraction_since(wire::Time then, wire::Time now) const {
  return std::clamp(std::chrono::duration<double>(now - then) / clock_.period(), 0.0, 1.0);
}

void InputScheduler::forget_guesses() {
  predicted_ = false;
  previewed_keys_.reset();
}

void InputScheduler::predict() {
  from_ = replica_.world();
  prediction_.roll(from_, next_input_ - 1, seat_, replica_.inputs());
  to_ = from_;
  prediction_.roll(to_, next_input_, seat_, replica_.inputs());
  predicted_ = true;
}

}  // namespace sortie::client
