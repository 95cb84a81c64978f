#include "client/desync_report.h"

#include <system_error>

#include <fmt/format.h>

#include "codec/scoreboard.h"
#include "disk/whole_file.h"
#include "text/text.h"

namespace sortie::client {
namespace {

// A replica that goes wrong on every tick must not fill the folder.
constexpr int kMaxReports = 100;

std::string report_text(const Desync& desync, const Client& client) {
  const sim::Setup& setup = client.world()->stage->setup;
  return fmt::format(
      "match: {}\nmission: {}\nrules: {}, version {}\nseed: {}\nseat: {}\ntick: {}\n"
      "this client's hash: {}\nthe server's hash: {}\nfirst difference, this client against the server: {}\n",
      client.roster().match, client.roster().mission, client.roster().rules, sim::kRulesVersion, setup.seed,
      client.seat() == sim::kNone ? "none" : std::to_string(client.seat()), desync.tick,
      codec::hash_text(desync.our_hash), codec::hash_text(desync.server_hash), desync.difference);
}

// Returns where it went, or why it did not.
std::string save_new_file(const std::string& contents, const std::filesystem::path& folder) {
  for (int number = 1; number <= kMaxReports; ++number) {
    const std::filesystem::path path = folder / fmt::format("sortie-desync-{}.txt", number);
    try {
      disk::create_file(path, contents);
      return "The report is " + text::printable(path.string());
    } catch (const disk::FileError& error) {
      if (error.code() != std::errc::file_exists) return fmt::format("No report was saved: {}", error.what());
    }
  }
  return fmt::format("No report was saved, since there are {} already", kMaxReports);
}

}  // namespace

std::string save_desync_report(const Desync& desync, const Client& client,
                               const std::filesystem::path& folder) {
  return fmt::format("Out of step with the server on tick {}, and put right ({}). {}.", desync.tick,
                     desync.difference, save_new_file(report_text(desync, client), folder));
}

}  // namespace sortie::client
