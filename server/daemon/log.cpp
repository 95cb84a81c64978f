#include "daemon/log.h"

#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "text/text.h"

namespace sortie::daemon {
namespace {

spdlog::level::level_enum level_of(const net::LogEntry& entry) {
  if (entry.level == net::LogEntry::Level::Info) return spdlog::level::info;
  return entry.level == net::LogEntry::Level::Warning ? spdlog::level::warn : spdlog::level::err;
}

std::string as_text(const net::LogEntry& entry) {
  return (entry.match.empty() ? "" : "match " + text::quote(entry.match) + ": ") + entry.message +
         (entry.address.empty() ? "" : " (from " + entry.address + ")");
}

// All but the opening brace: the pattern has that, the time and the level.
std::string as_json_members(const net::LogEntry& entry) {
  nlohmann::json members{{"message", entry.message}};
  if (!entry.match.empty()) members["match"] = entry.match;
  if (!entry.address.empty()) members["address"] = entry.address;
  return members.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).substr(1);
}

}  // namespace

net::Log make_log(LogFormat format) {
  const bool json = format == LogFormat::Json;
  const auto logger =
      std::make_shared<spdlog::logger>("sortied", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern(
      json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)" : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
      spdlog::pattern_time_type::utc);
  return [logger, json](const net::LogEntry& entry) {
    logger->log(level_of(entry), json ? as_json_members(entry) : as_text(entry));
  };
}

}  // namespace sortie::daemon
