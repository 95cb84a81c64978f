// Events are outside the state hash, so each golden recording has them pinned beside it, in NAME.events.zst:
// a line for each, which is the whole of its message in protobuf's text format.
#include <string>

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "codec/event.h"
#include "golden_files.h"
#include "pin.h"
#include "recording/file.h"
#include "sortie/v1/event.pb.h"

namespace sortie::recording {
namespace {

std::string event_lines(const std::filesystem::path& recording) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string lines;
  for (Playback playback = open_playback(recording); playback.step();) {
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

TEST(GoldenRecordings, GiveThePinnedEvents) {
  for (const auto& recording : golden_files()) {
    expect_as_pinned(std::filesystem::path(recording).replace_extension(".events.zst"),
                     event_lines(recording));
  }
}

}  // namespace
}  // namespace sortie::recording
