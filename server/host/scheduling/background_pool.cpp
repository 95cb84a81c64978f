#include "host/scheduling/background_pool.h"

#include <exception>
#include <system_error>

#include <sys/resource.h>

#include "text/text.h"

namespace sortie::host {
namespace {

// Beside a busy ordinary thread this still gets a tenth of a core, so a cheap tick is never starved.
constexpr int kExtraNiceness = 10;

}  // namespace

BackgroundPool::BackgroundPool(Log log)
    : log_(std::move(log)), niceness_(::getpriority(PRIO_PROCESS, 0) + kExtraNiceness) {
  threads_.emplace_back([this] { run(); });
}

void BackgroundPool::shutdown() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
  }
  context_.stop();
  threads_.clear();
  context_.shutdown();
}

void BackgroundPool::expect_task() {
  const std::scoped_lock lock(mutex_);
  if (stopped_ || ++tasks_ <= threads_.size() || threads_.size() == kMaxBackgroundThreads) return;
  try {
    threads_.emplace_back([this] { run(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the task waits for one that there is.
  }
}

void BackgroundPool::run() {
  ::setpriority(PRIO_PROCESS, 0, niceness_);  // On Linux each thread has its own.
  while (!context_.stopped()) {
    try {
      context_.run_one();
    } catch (const std::exception& error) {
      log_({"a connection has failed: " + text::printable(error.what()), LogEntry::Level::Error});
    }
    const std::scoped_lock lock(mutex_);
    --tasks_;
  }
}

}  // namespace sortie::host
