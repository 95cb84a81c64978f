// Adds up what each of many holders has used in the present minute, such as wrong guesses by address.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "wire/terms.h"

namespace sortie::net {

// From any thread. It forgets everything once a minute, so it holds only those who came in that time.
class Tally {
 public:
  // Returns the holder's new sum.
  std::int64_t add(const std::string& holder, std::int64_t amount, wire::Time now);
  std::int64_t sum(const std::string& holder, wire::Time now) { return add(holder, 0, now); }

 private:
  std::mutex mutex_;
  std::map<std::string, std::int64_t> sums_;
  wire::Time forgotten_;
};

}  // namespace sortie::net
