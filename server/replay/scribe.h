// One thread that compresses and writes for any number of writers, so that no tick waits for a disk.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace sortie::replay {

class Spool;

class Scribe {
 public:
  // How often every recording is brought up to date. Each round costs a chunk, so it is as near to the
  // promised second as leaves time for the writing.
  static constexpr std::chrono::milliseconds kRound{900};

  Scribe();
  Scribe(const Scribe&) = delete;
  Scribe& operator=(const Scribe&) = delete;
  // Waits until all that its writers gave it is written.
  ~Scribe();

 private:
  friend class Writer;

  // Empties the spool on every round, until it is closed.
  void tend(std::shared_ptr<Spool> spool);
  // Empties it now.
  void hurry(std::shared_ptr<Spool> spool);
  void run();

  std::mutex mutex_;
  std::condition_variable called_;
  std::vector<std::shared_ptr<Spool>> tended_;
  std::vector<std::shared_ptr<Spool>> urgent_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace sortie::replay
