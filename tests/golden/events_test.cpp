// Events are outside the state hash, so each golden recording has them pinned beside it, in NAME.events.zst:
// a line for each, which is the whole of its message in protobuf's text format.
#include <sstream>
#include <string>

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>
#include <zstd.h>

#include "codec/event.h"
#include "disk/whole_file.h"
#include "golden_files.h"
#include "recording/playback.h"
#include "sortie/v1/event.pb.h"

namespace sortie::recording {
namespace {

constexpr std::size_t kMaxPinnedMebibytes = 16;

std::string event_lines(const std::filesystem::path& recording) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string lines;
  for (Playback playback(recording); playback.step();) {
    for (int index = 0; index < playback.events().size(); ++index) {
      v1::Event event;
      codec::encode(*playback.world().stage, playback.events(), index, event);
      std::string line;
      printer.PrintToString(event, &line);
      lines += line + '\n';
    }
  }
  return lines;
}

std::string through_zstd(const std::string& bytes, auto function, auto... level) {
  std::string result(kMaxPinnedMebibytes << 20, '\0');
  const std::size_t size = function(result.data(), result.size(), bytes.data(), bytes.size(), level...);
  if (ZSTD_isError(size)) throw std::runtime_error(ZSTD_getErrorName(size));
  return result.substr(0, size);
}

testing::AssertionResult same_events(const std::string& pinned, const std::string& played) {
  std::istringstream pinned_lines(pinned);
  std::istringstream played_lines(played);
  for (int number = 1; pinned_lines || played_lines; ++number) {
    std::string before;
    std::string now;
    if (!std::getline(pinned_lines, before)) before = "no more events";
    if (!std::getline(played_lines, now)) now = "no more events";
    if (before != now) {
      return testing::AssertionFailure()
             << "first differs at line " << number << "\n  pinned: " << before << "\n  played: " << now;
    }
  }
  return testing::AssertionSuccess();
}

TEST(GoldenRecordings, GiveThePinnedEvents) {
  for (const auto& recording : golden_files()) {
    const auto pin = std::filesystem::path(recording).replace_extension(".events.zst");
    const std::string played = event_lines(recording);
    if (exists(pin)) {
      EXPECT_TRUE(
          same_events(through_zstd(disk::read_file(pin, kMaxPinnedMebibytes), ZSTD_decompress), played))
          << pin;
    } else {
      disk::create_file(pin, through_zstd(played, ZSTD_compress, 19));
      ADD_FAILURE() << pin << " was missing, and has been written: read it with zstdcat, and commit it";
    }
  }
}

TEST(GoldenRecordings, AChangedOrMissingEventIsNamed) {
  EXPECT_STREQ(same_events("a\nb\nc\n", "a\nx\ny\n").message(),
               "first differs at line 2\n  pinned: b\n  played: x");
  EXPECT_STREQ(same_events("a\nb\n", "a\n").message(),
               "first differs at line 2\n  pinned: b\n  played: no more events");
}

}  // namespace
}  // namespace sortie::recording
