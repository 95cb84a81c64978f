// `sortie replay verify`: plays files again from their inputs, several at once, and reports in the order
// given.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <iostream>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "recording/file.h"
#include "recording/reader.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

using command_line::ExitCode;

struct VerifySettings {
  std::vector<std::filesystem::path> files;
  std::optional<unsigned> jobs;
  std::optional<std::string> sha256;
  bool json = false;
};

// What to print for one file.
struct Verdict {
  ExitCode status = ExitCode::Fine;
  std::string out;
  std::string errors;
};

// A folder stands for the recordings in it.
std::vector<std::filesystem::path> recordings_among(const std::vector<std::filesystem::path>& paths) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& path : paths) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) {
      files.push_back(path);
      continue;
    }
    const std::ptrdiff_t before = std::ssize(files);
    for (const auto& entry : std::filesystem::directory_iterator(path))
      if (entry.path().extension() == recording::kExtension) files.push_back(entry.path());
    if (std::ssize(files) == before)
      throw recording::FileError(disk::about_file(path, "it has no .sortie files"));
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

// Half a digest, pasted by mistake, must not get an honest file called a forgery.
void expect_sha256(const std::string& digest) {
  constexpr std::size_t kDigits = 64;
  if (digest.size() != kDigits || digest.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw std::invalid_argument(
        fmt::format("--sha256 must be {} hexadecimal digits, not {}", kDigits, text::quote(digest)));
  }
}

std::string soundness_text(const recording::Playback& playback) {
  std::string text = fmt::format("verified {} ticks", playback.last_tick() - playback.first_tick());
  if (!playback.reader().header().from_setup)
    text += fmt::format(", from a snapshot of tick {} that is taken on trust", playback.first_tick());
  return playback.finished() ? text : text + "; unfinished, so it claims no result";
}

class Verification {
 public:
  explicit Verification(const VerifySettings& settings)
      : settings_(settings), files_(recordings_among(settings.files)), verdicts_(files_.size()) {}

  ExitCode run() {
    if (settings_.sha256 && files_.size() > 1)
      throw std::invalid_argument("--sha256 is for one file at a time");
    if (settings_.sha256) expect_sha256(*settings_.sha256);
    std::vector<std::future<Verdict>> futures;
    futures.reserve(verdicts_.size());
    for (std::promise<Verdict>& verdict : verdicts_) futures.push_back(verdict.get_future());
    const std::size_t jobs = settings_.jobs.value_or(std::max(std::thread::hardware_concurrency(), 1U));
    std::vector<std::jthread> workers;
    while (workers.size() < std::min(jobs, files_.size())) workers.emplace_back([this] { work(); });

    ExitCode status = ExitCode::Fine;
    int sound = 0;
    for (std::future<Verdict>& future : futures) {
      const Verdict verdict = await(future);
      std::cerr << verdict.errors;
      std::cout << verdict.out << std::flush;
      status = std::max(status, verdict.status);
      sound += verdict.status == ExitCode::Fine ? 1 : 0;
    }
    if (files_.size() > 1) std::cerr << fmt::format("{} of {} files verified\n", sound, files_.size());
    return status;
  }

 private:
  // A terminal gets a line that is rewritten, and a log a new line now and then.
  Verdict await(std::future<Verdict>& future) {
    const bool terminal = isatty(STDERR_FILENO) != 0;
    const std::chrono::milliseconds period(terminal ? 200 : 5000);
    bool shown = false;
    for (; future.wait_until(last_progress_ + period) != std::future_status::ready; shown = true) {
      last_progress_ = std::chrono::steady_clock::now();
      std::cerr << fmt::format("verifying: {} of {} files done, {} ticks played{}", done_.load(),
                               files_.size(), ticks_.load(), terminal ? '\r' : '\n');
    }
    if (shown && terminal) std::cerr << "\x1b[K";
    return future.get();
  }

  void work() {
    for (std::size_t index = next_++; index < files_.size(); index = next_++) {
      Verdict verdict;
      try {
        verdict = judge(files_[index]);
      } catch (const std::exception& error) {
        verdict = {.status = ExitCode::BadInput, .errors = fmt::format("sortie: {}\n", error.what())};
        if (settings_.json && files_.size() > 1)
          verdict.out = codec::to_line({{"file", files_[index].string()}, {"error", error.what()}}) + '\n';
      }
      ++done_;
      verdicts_[index].set_value(std::move(verdict));
    }
  }

  Verdict judge(const std::filesystem::path& path) {
    constexpr sim::Tick kProgressTicks = 100;
    recording::Playback playback = recording::open_playback(path);
    while (playback.step())
      if (playback.world().tick % kProgressTicks == 0) ticks_ += kProgressTicks;

    codec::Json more = codec::Json::object();
    if (files_.size() > 1) more["file"] = path.string();
    if (!playback.reader().header().from_setup) more["from_snapshot"] = playback.first_tick();
    add_condition(playback, more);
    std::string finding = playback.flaw() ? playback.flaw()->message : "";
    if (settings_.sha256) {
      const std::string actual = recording::sha256_of(path);
      const bool matches = text::equal_ignoring_case(actual, *settings_.sha256);
      more["sha256_matches"] = matches;
      if (!matches && finding.empty()) finding = "it is another file: its SHA-256 is " + actual;
    }

    Verdict verdict{.status = finding.empty() ? ExitCode::Fine : ExitCode::Found};
    const std::string line =
        disk::about_file(path, finding.empty() ? soundness_text(playback) : finding) + '\n';
    if (settings_.json) {
      verdict.errors = finding.empty() && playback.finished() ? "" : line;
      verdict.out = codec::result_line(scoreboard_of(playback), codec::to_line(more)) + '\n';
    } else {
      verdict.out = (files_.size() == 1 ? codec::scoreboard_text(scoreboard_of(playback)) : "") + line;
    }
    return verdict;
  }

  const VerifySettings& settings_;
  const std::vector<std::filesystem::path> files_;
  std::vector<std::promise<Verdict>> verdicts_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::uint64_t> ticks_ = 0;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

}  // namespace

command_line::Command replay_verify_command() {
  using command_line::option;
  auto settings = std::make_shared<VerifySettings>();
  return {
      .name = "verify",
      .summary = "Play recordings again from their inputs, and check all that they claim",
      .details =
          "Every tick's hash, every snapshot and the final scoreboard are worked out again. The exit\n"
          "status is 1, and the first tick that differs is named, if any is not as recorded.",
      .examples = {"sortie replay verify match.sortie", "sortie replay verify recordings/ --jobs 8 --json"},
      .options = {option("FILE", settings->files, "A .sortie file, or a folder of them").required(),
                  option("-j,--jobs", settings->jobs, "How many files at once (default: one for each core)")
                      .range(1, 1024),
                  option("--sha256", settings->sha256,
                         "Also check that it is the file that the server announced")
                      .value_name("HEX"),
                  command_line::flag("--json", settings->json,
                                     "Print the line {\"ticks\",\"hash\",\"scores\",...} for each file")},
      .run = [settings] { return Verification(*settings).run(); }};
}

}  // namespace sortie::cli
