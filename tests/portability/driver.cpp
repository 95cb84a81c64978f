// Plays the transcripts on standard input with nothing but the simulation and the pilots, and checks every
// tick.
#include "sim/step.h"
#include "sim/world/hash.h"
#include "transcript.h"

int main() {
  using namespace sortie;
  std::ios::sync_with_stdio(false);
  std::vector<portability::Transcript> transcripts;
  portability::transfer(std::cin, transcripts);
  if (!std::cin || transcripts.empty()) {
    std::cerr << "standard input has no whole transcript\n";
    return 2;
  }

  sim::Scratch scratch;
  sim::Events events;
  std::size_t ticks = 0;
  for (const portability::Transcript& transcript : transcripts) {
    sim::World world = sim::make_world(sim::make_stage(transcript.setup));
    for (const portability::TranscribedTick& tick : transcript.ticks) {
      sim::step(world, tick.inputs, tick.schedule, scratch, events);
      const char* const difference = sim::state_hash(world) != tick.hash                 ? "the hash differs"
                                     : portability::events_digest(events) != tick.events ? "the events differ"
                                     : portability::pilots_digest(world) != tick.pilots  ? "the pilots differ"
                                                                                         : nullptr;
      if (difference != nullptr) {
        std::cerr << transcript.name << ": " << difference << " at tick " << events.tick() << '\n';
        return 1;
      }
    }
    ticks += transcript.ticks.size();
  }
  std::cout << "the same hash, events and pilots on " << ticks << " ticks of " << transcripts.size()
            << " recordings\n";
}
