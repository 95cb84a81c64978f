#include "daemon/token.h"

#include <cerrno>
#include <fstream>
#include <iomanip>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "net/secrets.h"
#include "text/text.h"

namespace sortie::daemon {
namespace {

constexpr std::size_t kMinTokenBytes = 16;
constexpr std::size_t kMaxTokenBytes = 256;

[[noreturn]] void fail_to(std::string_view deed, const std::filesystem::path& file) {
  const int code = errno;
  throw std::system_error(code, std::generic_category(),
                          fmt::format("cannot {} {}", deed, text::quote(file.string())));
}

void make_if_missing(const std::filesystem::path& file) {
  const std::string line = net::make_secret() + '\n';
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0 && errno == EEXIST) return;
  if (descriptor < 0) fail_to("make", file);
  const bool written = ::write(descriptor, line.data(), line.size()) == std::ssize(line);
  if (::close(descriptor) != 0 || !written) fail_to("write", file);
}

std::string read_token(const std::filesystem::path& file) {
  make_if_missing(file);
  std::ifstream stream(file);
  if (!stream) fail_to("read", file);
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string token;
  stream >> std::setw(2 * kMaxTokenBytes) >> token;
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

}  // namespace sortie::daemon
