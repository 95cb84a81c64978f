#include "host/metrics/metrics.h"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "sortie/v1/wire.pb.h"
#include "text/text.h"

namespace sortie::host {
namespace {

static_assert(v1::Error::Code_MAX < std::tuple_size_v<decltype(Metrics::refusals)>);

std::string metric_head(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

std::string metric(std::string_view name, auto value, std::string_view help) {
  return fmt::format("{}{} {}\n", metric_head(name, name.ends_with("_total") ? "counter" : "gauge", help),
                     name, value);
}

std::string lateness_metrics(const Metrics& metrics) {
  constexpr std::string_view kName = "sortie_tick_lateness_seconds";
  std::string text = metric_head(kName, "histogram", "How long after its time each realtime tick started.");
  std::uint64_t count = 0;
  for (std::size_t bucket = 0; bucket < metrics.ticks_by_lateness.size(); ++bucket) {
    count += metrics.ticks_by_lateness[bucket];
    const bool bounded = bucket < Metrics::kLatenessBounds.size();
    text += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", kName,
                        bounded ? fmt::to_string(Metrics::kLatenessBounds[bucket] / 1000.0) : "+Inf", count);
  }
  return text + fmt::format("{0}_sum {1}\n{0}_count {2}\n", kName, 1e-6 * metrics.late_microseconds, count);
}

// Under the names that Prometheus's own clients use. What cannot be read is left out.
std::string process_metrics() {
  std::string text =
      metric("process_cpu_seconds_total", 1.0 * std::clock() / CLOCKS_PER_SEC, "CPU time used.") +
      metric("process_max_fds", ::sysconf(_SC_OPEN_MAX), "The limit on open file descriptors.");
  if (long size = 0, resident = 0; std::ifstream("/proc/self/statm") >> size >> resident)
    text += metric("process_resident_memory_bytes", resident * ::sysconf(_SC_PAGESIZE), "Resident memory.");
  std::error_code error;
  const auto descriptors = std::distance(std::filesystem::directory_iterator("/proc/self/fd", error), {});
  return error ? text : text + metric("process_open_fds", descriptors, "Open file descriptors.");
}

}  // namespace

void Metrics::note_lateness(wire::Duration lateness) {
  const auto bound = std::ranges::find_if(
      kLatenessBounds, [&](int most) { return lateness <= std::chrono::milliseconds(most); });
  ++ticks_by_lateness[bound - kLatenessBounds.begin()];
  late_microseconds += std::chrono::duration_cast<std::chrono::microseconds>(lateness).count();
}

std::string Metrics::refusal_reason() const {
  if (draining) return "the server is draining";
  return disk_full ? "the server's space for recordings is full" : "";
}

std::string Metrics::unready_reason() const {
  std::string reason = refusal_reason();
  return reason.empty() && storage_faults > 0 ? "the server cannot write to its disk: see its log" : reason;
}

std::string Metrics::to_prometheus() const {
  std::string text =
      metric("sortie_ready", unready_reason().empty() ? 1 : 0,
             "Whether the server takes new matches, and can record them.") +
      metric("sortie_connections", connections.load(), "Open connections.") +
      metric("sortie_connections_accepted_total", connections_accepted.load(), "Connections accepted.") +
      metric("sortie_accept_failures_total", accept_failures.load(),
             "Times that no connection could be accepted.") +
      metric("sortie_http_requests_refused_total", http_requests_refused.load(),
             "HTTP requests over their address's limit.") +
      metric("sortie_tls_handshakes_refused_total", tls_handshakes_refused.load(),
             "TLS handshakes over their address's limit.") +
      metric("sortie_reloads_failed_total", reloads_failed.load(),
             "Certificates and files of bans that could not be read again.") +
      metric("sortie_matches", matches.load(), "Open matches, in any phase.") +
      metric("sortie_matches_opened_total", matches_opened.load(), "Matches created or resumed.") +
      metric("sortie_matches_failed_total", matches_failed.load(),
             "Matches ended by an error in the server.") +
      metric("sortie_matches_in_background", matches_in_background.load(),
             "Open matches that run at a low priority: uploaded or heavy.") +
      metric("sortie_matches_slowed_total", matches_slowed.load(),
             "Times that a match was slowed for the cost of its ticks.") +
      metric("sortie_matches_overrun_total", matches_overrun.load(),
             "Matches ended for the cost of their ticks.") +
      metric("sortie_ticks_total", ticks.load(), "Ticks played.") + lateness_metrics(*this) +
      metric("sortie_match_busy_seconds_total", 1e-9 * match_nanoseconds,
             "Time that threads spent on matches.") +
      metric("sortie_recording_bytes", recording_bytes.load(), "Size of the recordings on disk.") +
      metric("sortie_recordings_failed_total", recordings_failed.load(),
             "Times that a recording has stopped, for a while or for good.") +
      metric("sortie_recordings_lost_total", recordings_lost.load(), "Recordings that will never be whole.") +
      metric("sortie_storage_failures_total", storage_failures.load(),
             "Failures to record, save or resume a match, or to write in the folder.") +
      metric("sortie_storage_faults", storage_faults.load(), "Those failures that still last.") +
      metric("sortie_recordings_deleted_total", recordings_deleted.load(),
             "Recordings deleted by retention.") +
      metric_head("sortie_refusals_total", "counter", "Connections closed with an error, by its code.");
  for (int code = 1; code <= v1::Error::Code_MAX; ++code) {
    if (!v1::Error::Code_IsValid(code)) continue;
    text += fmt::format("sortie_refusals_total{{code=\"{}\"}} {}\n",
                        text::lower_case(v1::Error::Code_Name(code)), refusals[code].load());
  }
  return text + process_metrics();
}

}  // namespace sortie::host
