#include "host/admission/quota.h"

namespace sortie::net {

Ticket Quota::take(const std::string& holder, int limit) {
  {
    const std::scoped_lock lock(ledger_->mutex);
    int& count = ledger_->held[holder];
    if (limit > 0 && count >= limit) return nullptr;
    ++count;
  }
  return {ledger_.get(), [ledger = ledger_, holder](void* /*not owned*/) {
            const std::scoped_lock lock(ledger->mutex);
            if (--ledger->held[holder] == 0) ledger->held.erase(holder);
          }};
}

}  // namespace sortie::net
