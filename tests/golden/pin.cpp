#include "pin.h"

#include <sstream>
#include <stdexcept>

#include <gtest/gtest.h>
#include <zstd.h>

#include "disk/whole_file.h"

namespace sortie::recording {
namespace {

constexpr std::size_t kMaxPinnedMebibytes = 16;
constexpr int kSmallestFile = 19;  // as a level of zstd

std::string through_zstd(const std::string& bytes, auto function, auto... level) {
  std::string result(kMaxPinnedMebibytes << 20, '\0');
  const std::size_t size = function(result.data(), result.size(), bytes.data(), bytes.size(), level...);
  if (ZSTD_isError(size)) throw std::runtime_error(ZSTD_getErrorName(size));
  return result.substr(0, size);
}

testing::AssertionResult same_lines(const std::string& pinned, const std::string& present) {
  std::istringstream pinned_lines(pinned);
  std::istringstream present_lines(present);
  for (int number = 1; pinned_lines || present_lines; ++number) {
    std::string before;
    std::string now;
    if (!std::getline(pinned_lines, before)) before = "no more lines";
    if (!std::getline(present_lines, now)) now = "no more lines";
    if (before != now) {
      return testing::AssertionFailure()
             << "first differs at line " << number << "\n  pinned: " << before << "\n  now:    " << now;
    }
  }
  return testing::AssertionSuccess();
}

TEST(Pin, NamesTheFirstLineThatIsChangedOrMissing) {
  EXPECT_STREQ(same_lines("a\nb\nc\n", "a\nx\ny\n").message(),
               "first differs at line 2\n  pinned: b\n  now:    x");
  EXPECT_STREQ(same_lines("a\nb\n", "a\n").message(),
               "first differs at line 2\n  pinned: b\n  now:    no more lines");
}

}  // namespace

void expect_as_pinned(const std::filesystem::path& pin, const std::string& lines) {
  const bool compressed = pin.extension() == ".zst";
  if (!exists(pin)) {
    disk::create_file(pin, compressed ? through_zstd(lines, ZSTD_compress, kSmallestFile) : lines);
    FAIL() << pin << " was missing, and has been written: read it, and commit it";
  }
  const std::string bytes = disk::read_file(pin, kMaxPinnedMebibytes);
  EXPECT_TRUE(same_lines(compressed ? through_zstd(bytes, ZSTD_decompress) : bytes, lines)) << pin;
}

}  // namespace sortie::recording
