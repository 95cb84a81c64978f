#include <sstream>

#include "mission/load.h"
#include "pilot/pilot.h"
#include "recorded.h"
#include "recording/format/run.h"
#include "recording/writer_thread.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"

namespace sortie::recording {
namespace {

using Format = RecordingTest;

std::string annotated_bytes() {
  const std::string page = support::read_file(SORTIE_SOURCE_DIR "/docs/recordings.md");
  const std::size_t start = page.find('\n', page.find("```hex"));
  std::istringstream lines(page.substr(start, page.find("```", start) - start));
  std::string bytes;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream digits(line.substr(0, line.find('#')));
    for (int byte = 0; digits >> std::hex >> byte;) bytes.push_back(static_cast<char>(byte));
  }
  return bytes;
}

// As the page describes it.
recording::Run annotated_run() {
  recording::Run run{.seats = 2, .chat = {{2, 1, "Bob", "lag"}}};
  run.add({.inputs = {1, 0}});
  run.add({.inputs = {1, 256}, .late = sim::SeatSet::of(1)});
  run.add({.inputs = {33, 0}, .late = sim::SeatSet::of(1)});
  run.seal_with({1, 2, 3});
  return run;
}

TEST_F(Format, TheAnnotatedBytesAreRead) {
  support::write_file(path, annotated_bytes());
  const recording::Run run = decode_run(chunks_of(path).at(0), 0, 2);
  const recording::Run expected = annotated_run();
  EXPECT_EQ(run.inputs, expected.inputs);
  EXPECT_EQ(run.late, expected.late);
  EXPECT_EQ(run.autopilot, expected.autopilot);
  EXPECT_EQ(run.checks, expected.checks);
  EXPECT_EQ(run.seal, expected.seal);
  EXPECT_EQ(run.chat, expected.chat);
  EXPECT_TRUE(is_finished(path));
}

// How zstd packs a message is its own affair, so the message and the frame around it are checked apart.
TEST_F(Format, TheAnnotatedBytesAreWritten) {
  support::write_file(path, annotated_bytes());
  const std::string payload = chunks_of(path).at(0).payload;
  v1::RecordedTicks message;
  encode(annotated_run(), message);
  constexpr std::size_t kZstdHeaderBytes = 9;
  EXPECT_EQ(message.SerializeAsString(), payload.substr(kZstdHeaderBytes));

  ChunkEncoder encoder;
  encoder.add_payload(ChunkKind::Ticks, 3, payload);
  encoder.add_payload(ChunkKind::End, 3, "");
  EXPECT_EQ(encoder.take(), annotated_bytes());
}

// A server's file is the largest, since it ends a chunk on each of the writer_thread's rounds.
TEST_F(Format, AnHourOfFourBotsIsUnder500Kilobytes) {
  constexpr sim::Tick kHour = 36'000;
  constexpr sim::Tick kFlushTicks = WriterThread::kFlushPeriod.count() / sim::kTickMilliseconds;
  sim::World world = sim::make_world(
      sim::make_stage(sim::make_setup(mission::load("dogfight").mission, sim::Ruleset::Fair, 4, 1)));
  Writer writer(new_file(path), world, {.names = {"Ann", "Bob", "Cy", "Di"}});
  sim::Scratch scratch;
  sim::Events events;
  TickInputs inputs{.inputs = std::vector<sim::Input>(4), .autopilot = sim::SeatSet::first(4)};
  while (world.tick < kHour) {
    for (int seat = 0; seat < 4; ++seat) inputs.inputs[seat] = pilot::fly(world, seat);
    sim::step(world, inputs.inputs, {}, scratch, events);
    writer.add(inputs, world, sim::state_hash(world));
    if (world.tick % kFlushTicks == 0) writer.flush();
  }
  writer.finish(world);
  EXPECT_GT(world.seats[0].kills, 10) << "they must be fighting";
  EXPECT_LT(std::filesystem::file_size(path), 500'000U);
  RecordProperty("bytes", std::to_string(std::filesystem::file_size(path)));
}

}  // namespace
}  // namespace sortie::recording
