#include "client-cli/fuzz/progress.h"

#include <atomic>
#include <csignal>
#include <iostream>

#include <fmt/core.h>
#include <unistd.h>

namespace sortie::cli {
namespace {

constexpr double kRedrawSeconds = 0.2;
constexpr double kLogSeconds = 5;

std::atomic<bool> campaign_interrupted = false;

void note_interruption(int signal) {
  campaign_interrupted = true;
  std::signal(signal, SIG_DFL);
}

void handle_interruptions(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
}

}  // namespace

ProgressMonitor::ProgressMonitor(std::optional<double> seconds)
    : limit_(seconds), on_terminal_(isatty(STDERR_FILENO) != 0) {
  campaign_interrupted = false;
  handle_interruptions(note_interruption);
}

ProgressMonitor::~ProgressMonitor() { handle_interruptions(SIG_DFL); }

bool ProgressMonitor::keep_going(const fuzz::Progress& progress) {
  if (campaign_interrupted && !stopping_)
    show(progress, "\nInterrupted: shrinking and saving what was found. Interrupt again to give it up.\n");
  else if (!stopping_ && elapsed() - last_shown_ >= (on_terminal_ ? kRedrawSeconds : kLogSeconds))
    show(progress, on_terminal_ ? "" : "\n");
  stopping_ = stopping_ || campaign_interrupted || (limit_ && elapsed() >= *limit_);
  return !stopping_;
}

void ProgressMonitor::finish(const fuzz::Results& results) {
  show({results.runs, results.stats.schedules(), results.cases.size()}, "\n");
}

void ProgressMonitor::show(const fuzz::Progress& progress, const char* end) {
  last_shown_ = elapsed();
  std::cerr << fmt::format("{}{:.1f} s: {} runs, {} schedules ({:.0f} a second), {} signatures{}",
                           on_terminal_ ? "\r\x1b[K" : "", last_shown_, progress.runs, progress.schedules,
                           static_cast<double>(progress.schedules) / last_shown_, progress.signatures, end);
}

}  // namespace sortie::cli
