#include "thread_pool.h"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include <unistd.h>

namespace sortie::python {

struct ThreadPool::Shared {
  std::mutex mutex;
  std::condition_variable changed;
  const std::function<void(int)>* work = nullptr;
  std::uint64_t round = 0;
  bool closed = false;
  std::exception_ptr error;
  std::atomic<int> busy = 0;

  void call(const std::function<void(int)>& each, int thread) {
    try {
      each(thread);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      error = std::current_exception();
    }
  }

  void serve(int thread) {
    for (std::uint64_t served = 0;;) {
      std::unique_lock lock(mutex);
      changed.wait(lock, [&] { return closed || (work != nullptr && round != served); });
      if (closed) return;
      served = round;
      ++busy;
      const std::function<void(int)>& each = *work;
      lock.unlock();
      call(each, thread);
      --busy;
    }
  }
};

ThreadPool::~ThreadPool() {
  if (process_ != ::getpid()) return;
  const std::scoped_lock lock(shared_->mutex);
  shared_->closed = true;
  shared_->changed.notify_all();
}

// They are detached because a forked child could never join them.
void ThreadPool::start() {
  shared_ = std::make_shared<Shared>();
  process_ = ::getpid();
  for (int thread = 1; thread < threads_; ++thread) std::thread(&Shared::serve, shared_, thread).detach();
}

void ThreadPool::run(const std::function<void(int)>& work) {
  if (threads_ == 1) return work(0);
  if (process_ != ::getpid()) start();
  Shared& shared = *shared_;
  const auto offer = [&](const std::function<void(int)>* next) {
    const std::scoped_lock lock(shared.mutex);
    shared.work = next;
    ++shared.round;
  };
  offer(&work);
  shared.changed.notify_all();
  shared.call(work, 0);
  offer(nullptr);
  // The others have one world left at most, which takes less time than going to sleep would.
  while (shared.busy > 0) std::this_thread::yield();
  if (shared.error) std::rethrow_exception(std::exchange(shared.error, nullptr));
}

}  // namespace sortie::python
