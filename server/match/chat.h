// A match's chat: who may speak and who hears it, and the latest lines, for those who come later.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "match/connections.h"
#include "match/round.h"
#include "match/seat_limits.h"

namespace sortie::match {

class Chat {
 public:
  static constexpr std::size_t kRememberedLines = 50;

  void relay(Connection& speaker, const v1::Say& say, Connections& connections, Round& round, wire::Time now);
  // Sends the lines that it still has, from the one with this number on.
  void replay(Connection& listener, std::uint64_t first, wire::Time now) const;
  // The number of the next line.
  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  SeatLimits limits_{{2, std::chrono::seconds(1), 20}};
  std::deque<wire::Frames> latest_;
  std::uint64_t count_ = 0;
};

}  // namespace sortie::match
