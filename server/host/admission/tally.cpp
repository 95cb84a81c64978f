#include "host/admission/tally.h"

namespace sortie::net {

std::int64_t Tally::add(const std::string& holder, std::int64_t amount, wire::Time now) {
  const std::scoped_lock lock(mutex_);
  if (now - forgotten_ >= std::chrono::minutes(1)) {
    sums_.clear();
    forgotten_ = now;
  }
  return sums_[holder] += amount;
}

}  // namespace sortie::net
