// Plays the transcripts on standard input with nothing but the simulation, and checks every tick.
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
      const bool same_hash = sim::state_hash(world) == tick.hash;
      if (!same_hash || portability::events_digest(events) != tick.events) {
        std::cerr << transcript.name << (same_hash ? ": the events differ" : ": the hash differs")
                  << " at tick " << events.tick() << '\n';
        return 1;
      }
    }
    ticks += transcript.ticks.size();
  }
  std::cout << "the same hash and events on " << ticks << " ticks of " << transcripts.size()
            << " recordings\n";
}
