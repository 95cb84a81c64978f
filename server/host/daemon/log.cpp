#include "host/daemon/log.h"

#include <memory>
#include <mutex>
#include <utility>

#include <nlohmann/json.hpp>
#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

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

// Matches log between their ticks, so a reader of the log that has stopped would otherwise stop them all.
class LogSink {
 public:
  explicit LogSink(LogFormat format) : json_(format == LogFormat::Json) {
    logger_.set_pattern(
        json_ ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)" : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
        spdlog::pattern_time_type::utc);
  }

  void log(const LogEntry& entry) {
    const std::scoped_lock lock(mutex_);
    pollfd writable{.fd = STDERR_FILENO, .events = POLLOUT};
    if (::poll(&writable, 1, lost_ == 0 ? kWaitMilliseconds : 0) == 0) {
      ++lost_;
      return;
    }
    if (const std::uint64_t lost = std::exchange(lost_, 0); lost > 0)
      write({std::to_string(lost) + " lines are lost: the log was not being read", LogEntry::Level::Warning});
    write(entry);
  }

 private:
  static constexpr int kWaitMilliseconds = 50;

  void write(const LogEntry& entry) {
    logger_.log(level_of(entry), json_ ? as_json_members(entry) : as_text(entry));
  }

  bool json_;
  std::mutex mutex_;
  spdlog::logger logger_{"sortied", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  std::uint64_t lost_ = 0;
};

}  // namespace

Log make_log(LogFormat format) { return std::bind_front(&LogSink::log, std::make_shared<LogSink>(format)); }

}  // namespace sortie::host
