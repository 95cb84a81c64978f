// Counts what each of many holders has at once, such as connections by address.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace sortie::net {

// One unit of a quota, given back when its last copy goes. It may outlive the quota.
using Ticket = std::shared_ptr<void>;

class Quota {
 public:
  // Null if the holder has `limit` already; 0 is no limit. From any thread.
  Ticket take(const std::string& holder, int limit);

 private:
  struct Ledger {
    std::mutex mutex;
    std::map<std::string, int> held;
  };
  std::shared_ptr<Ledger> ledger_ = std::make_shared<Ledger>();
};

}  // namespace sortie::net
