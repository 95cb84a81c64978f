// Threads of low priority, for work that may take seconds. It starts another whenever all are busy, so the
// system shares the cores out among the tasks and none waits for another to end.
#pragma once

#include <cstddef>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "host/metrics/log.h"

namespace sortie::host {

inline constexpr std::size_t kMaxBackgroundThreads = 256;

class BackgroundPool {
 public:
  explicit BackgroundPool(Log log);
  BackgroundPool(const BackgroundPool&) = delete;
  BackgroundPool& operator=(const BackgroundPool&) = delete;
  ~BackgroundPool() { shutdown(); }

  // From any thread. What a task throws is logged.
  void post(auto task) {
    expect_task();
    boost::asio::post(context_, std::move(task));
  }

  // Waits for the tasks that have begun, and drops the rest.
  void shutdown();

 private:
  struct Context : boost::asio::io_context {
    using boost::asio::io_context::shutdown;
  };

  void expect_task();
  void run();

  const Log log_;
  const int niceness_;
  Context context_;
  boost::asio::executor_work_guard<Context::executor_type> work_{context_.get_executor()};
  std::mutex mutex_;
  std::size_t tasks_ = 0;  // Waiting or running.
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace sortie::host
