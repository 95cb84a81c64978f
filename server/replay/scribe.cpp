#include "replay/scribe.h"

#include <utility>

#include "replay/spool.h"

namespace sortie::replay {

Scribe::Scribe() : thread_([this] { run(); }) {}

Scribe::~Scribe() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  called_.notify_one();
  thread_.join();
}

void Scribe::tend(std::shared_ptr<Spool> spool) {
  const std::scoped_lock lock(mutex_);
  tended_.push_back(std::move(spool));
}

void Scribe::hurry(std::shared_ptr<Spool> spool) {
  const std::scoped_lock lock(mutex_);
  urgent_.push_back(std::move(spool));
  called_.notify_one();
}

void Scribe::run() {
  auto next_round = std::chrono::steady_clock::now() + kRound;
  std::unique_lock lock(mutex_);
  for (bool last = false; !last;) {
    called_.wait_until(lock, next_round, [&] { return stopping_ || !urgent_.empty(); });
    last = stopping_;
    std::vector<std::shared_ptr<Spool>> spools = std::exchange(urgent_, {});
    if (const auto now = std::chrono::steady_clock::now(); last || now >= next_round) {
      next_round = now + kRound;
      std::erase_if(tended_, [](const auto& spool) { return spool->is_closed(); });
      spools.insert(spools.end(), tended_.begin(), tended_.end());
    }
    lock.unlock();
    for (const auto& spool : spools) {
      spool->end_run();
      spool->empty();
    }
    spools.clear();
    lock.lock();
  }
}

}  // namespace sortie::replay
