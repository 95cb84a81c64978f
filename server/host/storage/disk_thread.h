// Does the matches' work on small files, in the order given, so that no thread that plays ticks waits for a
// disk.
#pragma once

#include <functional>
#include <future>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "host/metrics/log.h"
#include "text/text.h"

namespace sortie::host {

class DiskThread {
 public:
  explicit DiskThread(Log log) : log_(std::move(log)) {}
  DiskThread(const DiskThread&) = delete;
  DiskThread& operator=(const DiskThread&) = delete;
  // Finishes every job first.
  ~DiskThread() { thread_.join(); }

  // From any thread. What a job throws is logged.
  void post(std::function<void()> job) {
    boost::asio::post(thread_, [this, job = std::move(job)] {
      try {
        job();
      } catch (const std::exception& error) {
        log_({text::printable(error.what()), LogEntry::Level::Error});
      }
    });
  }

  // Waits for the jobs so far.
  void drain() {
    std::promise<void> done;
    const std::future<void> future = done.get_future();
    boost::asio::post(thread_, [done = std::move(done)]() mutable { done.set_value(); });
    future.wait();
  }

 private:
  Log log_;
  boost::asio::thread_pool thread_{1};
};

}  // namespace sortie::host
