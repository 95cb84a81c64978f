#include "host/daemon/token.h"

#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "disk/file.h"
#include "host/admission/secrets.h"
#include "text/text.h"

namespace sortie::host {
namespace {

constexpr std::size_t kMinTokenBytes = 16;
constexpr std::size_t kMaxTokenBytes = 256;

void make_if_missing(const std::filesystem::path& path) {
  try {
    disk::File file(path, disk::File::OpenMode::Private);
    file.write(make_secret() + '\n');
    file.commit();
  } catch (const disk::FileError& error) {
    if (error.code()) throw;  // With none, the name is taken.
  }
}

std::string read_token(const std::filesystem::path& file) {
  make_if_missing(file);
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string token;
  std::istringstream(disk::File(file, disk::File::OpenMode::Read).read(2 * kMaxTokenBytes)) >> token;
  return token.substr(token.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

}  // namespace

std::string choose_token(const std::string& option, const std::string& given,
                         const std::filesystem::path& file) {
  if (given.empty() && file.empty()) return "";
  std::string token = given.empty() ? read_token(file) : given;
  if (token.size() >= kMinTokenBytes && token.size() <= kMaxTokenBytes && text::is_printable(token))
    return token;
  throw std::invalid_argument(
      fmt::format("{} must be {} to {} printable bytes; {}-file with a new path makes one",
                  given.empty() ? "the token in " + text::quote(file.string()) : option, kMinTokenBytes,
                  kMaxTokenBytes, option));
}

}  // namespace sortie::host
