#include "client-cli/net/desync_report.h"

#include <system_error>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "text/text.h"

namespace sortie::client {
namespace {

// A replica that goes wrong on every tick must not fill the folder.
constexpr int kMaxReports = 100;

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

std::string save_desync_report(const Desync& desync, const std::string& report,
                               const std::filesystem::path& folder) {
  return fmt::format("Out of step with the server on tick {}, and put right ({}). {}.", desync.tick,
                     desync.difference, save_new_file(report, folder));
}

}  // namespace sortie::client
