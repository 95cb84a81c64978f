#include "client-cli/terminal/keys/controls.h"

#include <algorithm>

namespace sortie::terminal {

void Controls::press(const KeyEvent& event, sim::Input control, wire::Time now) {
  using namespace sim::input;
  const bool typed = event.state == KeyState::Typed;
  const bool repeated =
      typed ? last_typed_ && last_typed_->first == event.key && now - last_typed_->second < kKeyRepeatGap
            : event.state == KeyState::Repeat;
  last_typed_ = {event.key, now};
  if (repeated && (!typed || sim::pressed(control, kFlip | kHome))) return;
  if (control == kHome) {
    set_homing(!homing_);
    return;
  }
  if (sim::pressed(control, kPullUp | kPushDown | kFlip | kThrottleUp | kThrottleDown)) set_homing(false);
  if (!typed) {
    held_[event.physical] = control;
    keys_.press(control);
  } else if (control == kGun) {
    keys_.press(kGun);
    // Once the key repeats, the gaps are short, and the gun can stop soon after the key is let go.
    burst_ends_ = now + (repeated ? 2 * kKeyRepeatGap : kGunBurst);
  } else if (!repeated || sim::pressed(control, kThrottleUp | kThrottleDown) ||
             !sim::pressed(keys_.peek(), control)) {
    // A key that repeats must not pile up turns. The throttle stops at its end, so there no press is doubted.
    keys_.tap(control);
  }
}

void Controls::release(const KeyEvent& event) {
  const auto entry = held_.extract(event.physical);
  const auto holds_it_too = [&](const auto& other) { return other.second == entry.mapped(); };
  if (entry && std::ranges::none_of(held_, holds_it_too)) keys_.release(entry.mapped());
}

void Controls::release_all() {
  held_.clear();
  burst_ends_.reset();
  keys_.release(sim::input::kPlayerBits & ~sim::input::kHome);
}

void Controls::advance(wire::Time now) {
  if (burst_ends_ && now >= *burst_ends_) {
    burst_ends_.reset();
    keys_.release(sim::input::kGun);
  }
}

void Controls::set_homing(bool on) {
  if (on != homing_) on ? keys_.press(sim::input::kHome) : keys_.release(sim::input::kHome);
  homing_ = on;
}

}  // namespace sortie::terminal
