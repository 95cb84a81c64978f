// Shows the progress of a running campaign, and stops it when time is up or on Ctrl-C.
#pragma once

#include <chrono>
#include <optional>

#include "fuzz/campaign/campaign.h"

namespace sortie::cli {

// While one exists, the first SIGINT or SIGTERM only asks the campaign to stop.
class ProgressMonitor {
 public:
  explicit ProgressMonitor(std::optional<double> seconds);
  ProgressMonitor(const ProgressMonitor&) = delete;
  ProgressMonitor& operator=(const ProgressMonitor&) = delete;
  ~ProgressMonitor();

  bool keep_going(const fuzz::Progress& progress);
  // Replaces the progress line with the totals.
  void finish(const fuzz::Results& results);

 private:
  using Seconds = std::chrono::duration<double>;

  [[nodiscard]] double elapsed() const { return Seconds(std::chrono::steady_clock::now() - start_).count(); }
  void show(const fuzz::Progress& progress, const char* end);

  std::optional<double> limit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_shown_ = 0;
  bool on_terminal_;
  bool stopping_ = false;
};

}  // namespace sortie::cli
