// Threads that wait between the steps of a batch, since starting one would take a tenth of a step.
#pragma once

#include <functional>
#include <memory>

#include <sys/types.h>

namespace sortie::python {

class ThreadPool {
 public:
  // The caller's thread is one of them.
  explicit ThreadPool(int threads) : threads_(threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Calls `work(0)`, and `work(thread)` on each other thread that wakes before that returns. So any one call
  // must be able to do it all. Throws what any of them threw.
  void run(const std::function<void(int)>& work);

 private:
  struct Shared;

  void start();

  int threads_;
  std::shared_ptr<Shared> shared_;
  pid_t process_ = 0;  // That has the threads. A forked child starts its own.
};

}  // namespace sortie::python
