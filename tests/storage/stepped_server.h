// One life of a server's process: real matches over the real storage code and a fake disk, with a player in
// each. In place of threads and a clock it has steps, which a test takes in any order.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fake_disk.h"
#include "host/storage/library.h"
#include "host/storage/recovery.h"
#include "recording/write_queue.h"

namespace sortie::host {

inline constexpr const char* kFolder = "recordings";
inline constexpr int kRoundTicks = 12;

// What outlasts a process.
struct Machine {
  explicit Machine(std::uint32_t seed) : disk(seed) {}

  FakeDisk disk;
  // SQLite has its own files, so the index is in memory, where this connection keeps it.
  static constexpr const char* kIndex = "file:/storm?vfs=memdb";
  RecordingIndex index{kIndex};
  wire::Time now{std::chrono::hours(1000)};
  int secrets = 0;
  std::vector<LogEntry> log;
  std::map<std::string, std::string>
      announced;  // The SHA-256 of each recording whose name a player was told.
};

class Player final : public wire::Link {
 public:
  explicit Player(Machine& machine) : machine_(machine) {}

  void send(const wire::Frames& frames) override;
  [[nodiscard]] std::size_t backlog() const override { return 0; }
  void close() override {}

  int seat = sim::kNone;
  std::vector<std::string> notices;
  std::vector<v1::Finish> results;

 private:
  Machine& machine_;
};

class SteppedServer final : private recording::WriteScheduler {
 public:
  struct Hosted {
    std::shared_ptr<MatchStore> store;
    std::optional<match::Match> match;
    std::shared_ptr<Player> player;
  };

  // Takes up what is on the disk. Throws disk::FileError if it cannot start, and any step may throw Crash.
  explicit SteppedServer(Machine& machine);
  ~SteppedServer() override;

  // Its player takes seat 1. One whose name starts with "private" has a password.
  Hosted& create(const std::string& name);
  // It may be refused.
  void order(Hosted& hosted, v1::Order::Kind kind);
  void suspend_all();

  // The steps of the threads that play ticks, of the check's, and of the three that wait for the disk.
  void play(wire::Duration time);
  void check();
  void run_job();
  void drain_one();
  void commit_one();
  // All that those three have waiting.
  void work();
  // Time for whatever has failed to be tried again, with no tick played.
  void settle();

  [[nodiscard]] Metrics& metrics() const { return *options_.metrics; }
  [[nodiscard]] Library& library() { return library_; }
  using WriteScheduler::backlog;

  std::map<std::string, Hosted> matches;
  std::map<std::string, sim::Tick> resumed;  // By the round's id.

 private:
  using Queue = std::shared_ptr<recording::WriteQueue>;

  void add(Queue queue) override { queues_.push_back(std::move(queue)); }
  void drain_now(Queue /*queue*/) override {}
  [[nodiscard]] std::uint64_t progress() const override { return drains_; }

  std::string make_secret();
  match::Services services(Hosted& hosted);
  void join(Hosted& hosted, std::optional<int> seat);
  void act(Hosted& hosted, const std::function<void(match::Match&)>& action);
  void shut_down();

  Machine& machine_;
  ServerOptions options_;
  Storage storage_;
  Library library_;
  std::deque<Queue> queues_;
  std::deque<Queue> commits_;
  std::deque<std::function<void()>> jobs_;
  std::uint64_t drains_ = 0;
};

}  // namespace sortie::host
