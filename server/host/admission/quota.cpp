#include "host/admission/quota.h"

namespace sortie::host {

Permit Quota::take(const std::string& holder, int limit) {
  {
    const std::scoped_lock lock(counts_->mutex);
    int& count = counts_->by_holder[holder];
    if (limit > 0 && count >= limit) return nullptr;
    ++count;
  }
  return {counts_.get(), [counts = counts_, holder](void* /*not owned*/) {
            const std::scoped_lock lock(counts->mutex);
            if (--counts->by_holder[holder] == 0) counts->by_holder.erase(holder);
          }};
}

}  // namespace sortie::host
