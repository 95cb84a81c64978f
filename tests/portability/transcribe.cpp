// sortie-transcribe FILE...: verifies recordings, and prints them as transcripts for the driver.
#include "recording/file.h"
#include "recording/reader.h"
#include "sim/world/hash.h"
#include "transcript.h"

int main(int argc, char** argv) {
  using namespace sortie;
  std::vector<portability::Transcript> transcripts;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    recording::Playback playback = recording::open_playback(path);
    portability::Transcript& transcript =
        transcripts.emplace_back(portability::Transcript{path, playback.world().stage->setup});
    while (playback.step()) {
      transcript.ticks.push_back(
          {playback.tick_inputs().inputs, playback.tick_inputs().schedule, sim::state_hash(playback.world()),
           portability::events_digest(playback.events()), portability::pilots_digest(playback.world())});
    }
    if (playback.flaw() || !playback.reader().header().from_setup) {
      std::cerr << path << ": " << (playback.flaw() ? playback.flaw()->message : "it starts from a snapshot")
                << '\n';
      return 1;
    }
  }
  portability::transfer(std::cout, transcripts);
}
