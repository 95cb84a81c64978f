// A match's own time, which stands still while it is paused. The timeouts of the game run by it.
#pragma once

#include <optional>

#include "wire/protocol.h"

namespace sortie::match {

class PausableClock {
 public:
  void set_paused(bool paused, wire::Time real) {
    time_paused_ = time_paused(real);
    paused_at_ = paused ? std::optional(real) : std::nullopt;
  }

  [[nodiscard]] bool paused() const { return paused_at_.has_value(); }
  [[nodiscard]] wire::Duration time_paused(wire::Time real) const {
    return time_paused_ + (real - paused_at_.value_or(real));
  }
  [[nodiscard]] wire::Time read(wire::Time real) const { return real - time_paused(real); }
  // When it will read `time`, as things stand.
  [[nodiscard]] wire::Time real_time_of(wire::Time time) const {
    return paused() || time == wire::kNever ? wire::kNever : time + time_paused_;
  }

 private:
  std::optional<wire::Time> paused_at_;
  wire::Duration time_paused_{};  // Before `paused_at_`.
};

}  // namespace sortie::match
