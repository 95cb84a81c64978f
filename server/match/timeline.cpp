#include "match/timeline.h"

#include <algorithm>
#include <utility>

#include "codec/event.h"
#include "codec/state.h"
#include "sim/world/hash.h"
#include "view/view.h"

namespace sortie::match {

Timeline::Timeline(sim::World start)
    : world_(std::move(start)), hash_(sim::state_hash(world_)), history_(world_) {}

void Timeline::play(const recording::TickInputs& sealed, bool viewed) {
  if (viewed) changes_.begin_tick(world_, events_);
  sim::step(world_, sealed.inputs, sealed.schedule, scratch_, events_);
  hash_ = sim::state_hash(world_);
  history_.add({sealed.inputs, hash_, sealed.late}, world_);
  std::erase_if(encoded_, [](const Encoded& each) { return !each.current; });
  for (Encoded& each : encoded_) each.current = false;
}

wire::Frames Timeline::latest(const Subscription& subscription, std::span<const std::string> names) {
  const auto known = std::ranges::find(encoded_, subscription, &Encoded::subscription);
  Encoded& encoded = known != encoded_.end() ? *known : encoded_.emplace_back(Encoded{subscription});
  if (std::exchange(encoded.current, true)) return encoded.frames;

  v1::SealedTick& tick = *message_.mutable_tick();
  write_past(world_.tick - 1, subscription.inputs, tick);
  for (int index = 0; index < events_.size(); ++index) {
    const sim::Event& event = events_[index];
    if (!subscription.events.test(static_cast<std::size_t>(event.type))) continue;
    codec::encode(*world_.stage, events_, index, *tick.add_events());
    if (!subscription.scores) continue;
    const bool plane_lost = event.type == sim::EventType::Kill && event.seat != sim::kNone &&
                            event.thing == world_.seats[event.seat].plane;
    tick.add_sentences(plane_lost ? codec::sentence(*world_.stage, events_, index, names) : "");
  }
  if (subscription.view) changes_.write(world_, events_, *tick.mutable_changes());
  if (subscription.explosions) view::write_explosions(world_, events_, tick);
  // A slow reader may still hold the last tick's.
  if (encoded.frames.use_count() != 1) encoded.frames = std::make_shared<std::string>();
  encoded.frames->clear();
  wire::encode(message_, *encoded.frames);
  return encoded.frames;
}

Timeline::CatchUp Timeline::catch_up(const Subscription& subscription, std::optional<sim::Tick> from,
                                     bool with_setup) const {
  // Only inputs are remembered, so only a client that wants nothing else can be given the past.
  const bool replica = subscription == Subscription{.inputs = true, .scores = subscription.scores};
  const sim::Tick first = replica && from ? std::clamp(*from, history_.oldest(), world_.tick) : world_.tick;
  std::optional<sim::World> past;
  const sim::World& shown = first == world_.tick ? world_ : past.emplace(history_.world_before(first));

  v1::Envelope message;
  v1::Keyframe& keyframe = *message.mutable_keyframe();
  keyframe.set_tick(first);
  keyframe.set_hash(sim::state_hash(shown));
  keyframe.set_live_tick(world_.tick);
  if (with_setup && (subscription.inputs || subscription.view))
    codec::encode(shown.stage->setup, *keyframe.mutable_setup());
  if (subscription.inputs) codec::encode(shown.state(), *keyframe.mutable_state());
  if (subscription.view) view::write_view(shown, *keyframe.mutable_view());

  std::string bytes = wire::encode(message);
  for (sim::Tick tick = first; tick < world_.tick; ++tick) {
    write_past(tick, true, *message.mutable_tick());
    bytes += wire::encode(message);
  }
  return {std::make_shared<const std::string>(std::move(bytes)), first};
}

void Timeline::write_past(sim::Tick tick, bool with_inputs, v1::SealedTick& out) const {
  const PastTick past = history_.at(tick);
  out.Clear();
  out.set_tick(tick);
  out.set_hash(past.hash);
  out.set_late(past.late.bits);
  if (with_inputs) out.mutable_inputs()->Add(past.inputs.begin(), past.inputs.end());
}

}  // namespace sortie::match
