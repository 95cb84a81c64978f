#include "host/storage/recording_metadata.h"

#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "host/storage/private_file.h"

namespace sortie::host {
namespace {

std::istringstream read_metadata(const std::filesystem::path& path) {
  return std::istringstream(disk::read_file(path, /*max_mebibytes=*/1));
}

}  // namespace

std::filesystem::path claims_path(std::filesystem::path recording) { return recording += ".seats"; }

// One line for each seat.
void save_claims(const std::filesystem::path& recording, const match::Claims& claims) {
  save_private_file(claims_path(recording), fmt::format("{}\n", fmt::join(claims, "\n")));
}

match::Claims load_claims(const std::filesystem::path& recording) {
  std::istringstream lines = read_metadata(claims_path(recording));
  match::Claims claims;
  for (std::string line; claims.size() < sim::kMaxSeats && std::getline(lines, line);) claims.push_back(line);
  return claims;
}

void remove_claims(const std::filesystem::path& recording) {
  std::error_code ignored;
  std::filesystem::remove(claims_path(recording), ignored);
}

std::filesystem::path password_path(std::filesystem::path recording) { return recording += ".lock"; }

void save_password_digest(const std::filesystem::path& recording, const std::string& password_digest) {
  save_private_file(password_path(recording), password_digest + '\n');
}

// A digest that is there and cannot be read must not pass for none.
std::string load_password_digest(const std::filesystem::path& recording) {
  try {
    if (std::string password_digest; read_metadata(password_path(recording)) >> password_digest)
      return password_digest;
  } catch (const disk::FileError& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return "";
    throw;
  }
  throw disk::FileError(disk::about_file(password_path(recording), "it is empty"));
}

}  // namespace sortie::host
