// Counts what each of many holders has at once, such as connections by address.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace sortie::host {

// One unit of a quota, given back when its last copy goes. It may outlive the quota.
using Permit = std::shared_ptr<void>;

class Quota {
 public:
  // Null if the holder has `limit` already; 0 is no limit. From any thread.
  Permit take(const std::string& holder, int limit);

 private:
  struct Counts {
    std::mutex mutex;
    std::map<std::string, int> by_holder;
  };
  std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace sortie::host
