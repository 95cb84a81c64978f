// `sortie replay verify`: plays files again from their inputs, several at once, and reports in the order
// given.
#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/batch.h"
#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "recording/file.h"
#include "recording/reader.h"
#include "recording/result.h"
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

Verdict verify_file(const std::filesystem::path& path, const VerifySettings& settings, Batch& batch) {
  const bool several = batch.files().size() > 1;
  recording::Playback playback = recording::open_playback(path);
  batch.play_through(playback);

  codec::Json more = codec::Json::object();
  if (several) more["file"] = path.string();
  if (!playback.reader().header().from_setup) more["from_snapshot"] = playback.first_tick();
  add_condition(playback, more);
  std::string finding = playback.flaw() ? playback.flaw()->message : "";
  if (settings.sha256) {
    const std::string actual = recording::sha256_of(path);
    const bool matches = text::equal_ignoring_case(actual, *settings.sha256);
    more["sha256_matches"] = matches;
    if (!matches && finding.empty()) finding = "it is another file: its SHA-256 is " + actual;
  }

  Verdict verdict{.status = finding.empty() ? ExitCode::Fine : ExitCode::Found};
  const std::string line =
      disk::about_file(path, finding.empty() ? soundness_text(playback) : finding) + '\n';
  if (settings.json) {
    verdict.errors = finding.empty() && playback.finished() ? "" : line;
    verdict.out = codec::result_line(recording::make_scoreboard(playback), codec::to_line(more)) + '\n';
  } else {
    verdict.out = (!several ? codec::scoreboard_text(recording::make_scoreboard(playback)) : "") + line;
  }
  return verdict;
}

ExitCode verify_files(const VerifySettings& settings) {
  Batch batch(settings.files);
  const std::vector<std::filesystem::path>& files = batch.files();
  if (settings.sha256 && files.size() > 1) throw std::invalid_argument("--sha256 is for one file at a time");
  if (settings.sha256) expect_sha256(*settings.sha256);

  std::vector<Verdict> verdicts(files.size());
  const auto work = [&](std::size_t index) {
    try {
      verdicts[index] = verify_file(files[index], settings, batch);
    } catch (const std::exception& error) {
      verdicts[index] = {.status = ExitCode::BadInput, .errors = fmt::format("sortie: {}\n", error.what())};
      if (settings.json && files.size() > 1) {
        verdicts[index].out =
            codec::to_line({{"file", files[index].string()}, {"error", error.what()}}) + '\n';
      }
    }
  };
  ExitCode status = ExitCode::Fine;
  int sound = 0;
  batch.run(settings.jobs, work, [&](std::size_t index) {
    const Verdict verdict = std::move(verdicts[index]);
    std::cerr << verdict.errors;
    std::cout << verdict.out << std::flush;
    status = std::max(status, verdict.status);
    sound += verdict.status == ExitCode::Fine ? 1 : 0;
  });
  if (files.size() > 1) std::cerr << fmt::format("{} of {} files verified\n", sound, files.size());
  return status;
}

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
      .options = {recordings_argument(settings->files), jobs_option(settings->jobs),
                  option("--sha256", settings->sha256,
                         "Also check that it is the file that the server announced")
                      .value_name("HEX"),
                  command_line::flag("--json", settings->json,
                                     "Print the line {\"ticks\",\"hash\",\"scores\",...} for each file")},
      .run = [settings] { return verify_files(*settings); }};
}

}  // namespace sortie::cli
