#include "host/daemon/log.h"

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "text/text.h"

namespace sortie::host {
namespace {

spdlog::level::level_enum level_of(const LogEntry& entry) {
  if (entry.level == LogEntry::Level::Info) return spdlog::level::info;
  return entry.level == LogEntry::Level::Warning ? spdlog::level::warn : spdlog::level::err;
}

std::string as_text(const LogEntry& entry) {
  return (entry.match.empty() ? "" : "match " + text::quote(entry.match) + ": ") + entry.message +
         (entry.address.empty() ? "" : " (from " + entry.address + ")");
}

// All but the opening brace: the pattern has that, the time and the level.
std::string as_json_members(const LogEntry& entry) {
  nlohmann::json members{{"message", entry.message}};
  if (!entry.match.empty()) members["match"] = entry.match;
  if (!entry.address.empty()) members["address"] = entry.address;
  return members.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).substr(1);
}

// Matches log between their ticks, so a reader that has stopped, or a disk, would otherwise stop them all. A
// thread writes the lines. Whoever logs waits for its line, but briefly, and not at all behind a late one.
class LogSink {
 public:
  explicit LogSink(LogFormat format) : json_(format == LogFormat::Json) {
    logger_.set_pattern(
        json_ ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)" : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
        spdlog::pattern_time_type::utc);
  }

  void log(const LogEntry& entry) {
    std::unique_lock lock(mutex_);
    if (waiting_.size() >= kMaxWaitingLines) {
      ++lost_;
      return;
    }
    if (const std::uint64_t lost = std::exchange(lost_, 0); lost > 0)
      add({std::to_string(lost) + " lines are lost: the log was not being read", LogEntry::Level::Warning});
    add(entry);
    const std::uint64_t wanted = written_ + waiting_.size();
    if (!late_ && !has_written_.wait_for(lock, kWait, [&] { return written_ >= wanted; })) late_ = true;
  }

  [[noreturn]] void write_lines() {
    std::unique_lock lock(mutex_);
    while (true) {
      has_lines_.wait(lock, [&] { return !waiting_.empty(); });
      const auto& [time, entry] = waiting_.front();
      lock.unlock();
      logger_.log(time, {}, level_of(entry), json_ ? as_json_members(entry) : as_text(entry));
      lock.lock();
      waiting_.pop_front();
      ++written_;
      late_ = late_ && !waiting_.empty();
      has_written_.notify_all();
    }
  }

 private:
  static constexpr auto kWait = std::chrono::milliseconds(50);
  static constexpr std::size_t kMaxWaitingLines = 200;

  void add(LogEntry entry) {
    waiting_.emplace_back(std::chrono::system_clock::now(), std::move(entry));
    has_lines_.notify_one();
  }

  bool json_;
  spdlog::logger logger_{"sortied", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  std::mutex mutex_;
  std::condition_variable has_lines_;
  std::condition_variable has_written_;
  std::deque<std::pair<std::chrono::system_clock::time_point, LogEntry>> waiting_;
  std::uint64_t written_ = 0;
  std::uint64_t lost_ = 0;
  bool late_ = false;
};

}  // namespace

// The thread is never joined, since it may be stuck, and takes none of the signals that stop the server.
Log make_log(LogFormat format) {
  const auto sink = std::make_shared<LogSink>(format);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  std::thread(&LogSink::write_lines, sink).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return std::bind_front(&LogSink::log, sink);
}

}  // namespace sortie::host
