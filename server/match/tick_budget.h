// Holds a round's ticks to an average cost in CPU time. What they take beyond the budget is a debt, which
// cheaper ticks pay off: a small one slows the round, and a large one ends it.
#pragma once

#include <cstdint>
#include <string>

#include "wire/protocol.h"

namespace sortie::match {

// The debts that slow and end a match, in budgets.
inline constexpr int kDebtThatSlows = 20;
inline constexpr int kDebtThatEnds = 200;

class TickBudget {
 public:
  enum class Verdict : std::uint8_t { Fine, Slowed, Ended };

  // 0 is no limit.
  explicit TickBudget(wire::Duration per_tick) : per_tick_(per_tick) {}

  void charge(wire::Time start, wire::Duration cost);

  [[nodiscard]] Verdict verdict() const { return verdict_; }
  // A slowed match rests between its ticks, and so takes a quarter of a core at most.
  [[nodiscard]] wire::Time rest_end() const { return rest_end_; }
  // For people, once it is not fine.
  [[nodiscard]] std::string reason() const;

 private:
  wire::Duration per_tick_;
  wire::Duration debt_{};
  wire::Duration last_cost_{};
  wire::Time rest_end_;
  Verdict verdict_ = Verdict::Fine;
};

}  // namespace sortie::match
