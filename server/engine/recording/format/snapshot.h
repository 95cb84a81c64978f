// Snapshots, and the header that starts a recording with its setup and its first snapshot.
#pragma once

#include <cstdint>
#include <memory>

#include "recording/ledger.h"
#include "recording/recording.h"
#include "sim/world/world.h"

namespace sortie::v1 {
class RecordedSnapshot;
class RecordingHeader;
}  // namespace sortie::v1

namespace sortie::recording {

// Also the most ticks that a seek has to play.
inline constexpr sim::Tick kSnapshotTicks = 1200;

struct Snapshot {
  sim::World world;
  Lineup lineup;
  Ledger ledger;
  // False if an older writer stored none, so that the ledger knows only who has the seats now.
  bool has_ledger = true;
};

struct Header {
  Label label;
  Snapshot start;
  // Only a reader fills in these two.
  std::string program;
  bool from_setup = true;  // It starts from the world that its setup gives, and not from a clip or a scene.
};

void encode(const Snapshot& snapshot, v1::RecordedSnapshot& out);
void encode(const Header& header, v1::RecordingHeader& out);

// These throw BadChunk or sim::InvalidData. A header must be of our rules version.
Snapshot decode_snapshot(std::shared_ptr<const sim::Stage> stage, const v1::RecordedSnapshot& message);
Header decode_header(const v1::RecordingHeader& message);

}  // namespace sortie::recording
