#include "replay/scribe.h"

#include <utility>

#include "replay/spool.h"

namespace sortie::replay {

Scribe::Scribe()
    : closer_([this](const std::stop_token& stop) { put_away(stop); }),
      writer_([this](const std::stop_token& stop) { write(stop); }) {}

void Scribe::tend(std::shared_ptr<Spool> spool) {
  const std::scoped_lock lock(mutex_);
  tended_.push_back(std::move(spool));
}

void Scribe::hurry(std::shared_ptr<Spool> spool) {
  const std::scoped_lock lock(mutex_);
  urgent_.push_back(std::move(spool));
  has_urgent_.notify_one();
}

void Scribe::write(const std::stop_token& stop) {
  auto next_round = std::chrono::steady_clock::now() + kRound;
  std::unique_lock lock(mutex_);
  for (bool last = false; !last;) {
    has_urgent_.wait_until(lock, stop, next_round, [&] { return !urgent_.empty(); });
    last = stop.stop_requested();
    Spools spools = std::exchange(urgent_, {});
    if (const auto now = std::chrono::steady_clock::now(); last || now >= next_round) {
      next_round = now + kRound;
      std::erase_if(tended_, [](const auto& spool) { return spool->is_closed(); });
      spools.insert(spools.end(), tended_.begin(), tended_.end());
    }
    lock.unlock();
    for (const auto& spool : spools) {
      spool->end_run();
      if (!spool->empty()) continue;
      const std::scoped_lock handing_over(mutex_);
      written_.push_back(spool);
      has_written_.notify_one();
    }
    spools.clear();
    lock.lock();
  }
}

void Scribe::put_away(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_written_.wait(lock, stop, [&] { return !written_.empty(); })) {
    Spools spools = std::exchange(written_, {});
    lock.unlock();
    for (const auto& spool : spools) spool->put_away();
    spools.clear();
    lock.lock();
  }
}

}  // namespace sortie::replay
