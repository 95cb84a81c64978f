#include "host/storage/recording_metadata.h"

#include <optional>
#include <sstream>
#include <system_error>
#include <vector>

#include <fmt/format.h>

#include "disk/whole_file.h"

namespace sortie::host {
namespace {

// Up to the first that is cut short, or is zeros. Empty if there is no such file.
std::optional<std::vector<std::string>> read_whole_lines(disk::Disk& disk,
                                                         const std::filesystem::path& path) {
  try {
    const std::string contents = disk::read_file(path, /*max_mebibytes=*/1, disk);
    std::istringstream stream(contents.substr(0, contents.find('\0')));
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line) && !stream.eof();) lines.push_back(line);
    return lines;
  } catch (const disk::FileError& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    throw;
  }
}

}  // namespace

std::filesystem::path claims_path(std::filesystem::path recording) { return recording += kClaimsExtension; }

// One line for each seat.
void save_claims(disk::Disk& disk, const std::filesystem::path& recording, const match::Claims& claims) {
  save_private_file(claims_path(recording), fmt::format("{}\n", fmt::join(claims, "\n")), Durability::Kill,
                    disk);
}

match::Claims load_claims(disk::Disk& disk, const std::filesystem::path& recording) {
  return read_whole_lines(disk, claims_path(recording)).value_or(match::Claims());
}

std::filesystem::path password_path(std::filesystem::path recording) {
  return recording += kPasswordExtension;
}

void save_password_digest(disk::Disk& disk, const std::filesystem::path& recording,
                          const std::string& password_digest, Durability durability) {
  save_private_file(password_path(recording), password_digest + '\n', durability, disk);
}

// A digest that is there and cannot be read must not pass for none.
std::string load_password_digest(disk::Disk& disk, const std::filesystem::path& recording) {
  const auto lines = read_whole_lines(disk, password_path(recording));
  if (!lines) return "";
  if (lines->empty() || lines->front().empty())
    throw disk::FileError(disk::about_file(password_path(recording), "it holds no digest"));
  return lines->front();
}

}  // namespace sortie::host
