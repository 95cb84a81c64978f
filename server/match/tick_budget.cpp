#include "match/tick_budget.h"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

namespace sortie::match {

void TickBudget::charge(wire::Time start, wire::Duration cost) {
  constexpr int kSlowdown = 4;
  if (per_tick_ == wire::Duration{}) return;
  last_cost_ = cost;
  debt_ = std::max(debt_ + cost - per_tick_, wire::Duration{});
  if (debt_ == wire::Duration{}) verdict_ = Verdict::Fine;
  if (debt_ > kDebtThatSlows * per_tick_) verdict_ = Verdict::Slowed;
  if (debt_ > kDebtThatEnds * per_tick_) verdict_ = Verdict::Ended;
  if (verdict_ == Verdict::Slowed) rest_end_ = start + kSlowdown * cost;
}

std::string TickBudget::reason() const {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  return fmt::format(
      "its ticks cost too much: the last took {:.1f} ms, and this server allows {:g} on average",
      Milliseconds(last_cost_).count(), Milliseconds(per_tick_).count());
}

}  // namespace sortie::match
