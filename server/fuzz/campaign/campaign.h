// Examines many runs on many threads, and minimizes one case for each signature. The result depends on which
// runs were made, and not on how they were shared out.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "fuzz/finding/cure.h"
#include "fuzz/source/source.h"

namespace sortie::fuzz {

// Makes the runs whose number leaves `index` when divided by `count`.
struct Shard {
  int index = 0;
  int count = 1;
};

struct Campaign {
  Source source;
  Search search;
  std::uint64_t runs = 0;  // over all shards
  Shard shard;
  int jobs = 1;
};

// Where a signature showed. The least is the one that is shrunk and reported.
struct Occurrence {
  int population = 0;
  std::uint64_t run = 0;
  sim::Tick tick = 0;

  friend auto operator<=>(const Occurrence&, const Occurrence&) = default;
};

struct Case {
  Scene scene;  // shrunk
  Witness witness;
  Occurrence occurrence;
  std::uint64_t count = 0;  // of the ticks that showed the signature
  Search search;            // finds it again in the scene
  std::vector<Cure> cures;
};

// Shrinks the scene and its witness, which `search` found there, and looks for cures.
void minimize(Case& found, const Search& search);

struct Progress {
  std::uint64_t runs = 0;
  std::uint64_t schedules = 0;
  std::size_t signatures = 0;
};

struct Results {
  std::uint64_t runs = 0;  // that were played to their end
  bool stopped = false;    // before the last of them
  SearchStats stats;
  std::vector<Case> cases;  // by signature
};

// `keep_going` is called on this thread, many times a second. Once it returns false no further tick is
// examined, and what has been found is minimized as usual.
Results run_campaign(const Campaign& campaign, const std::function<bool(const Progress&)>& keep_going = {});

}  // namespace sortie::fuzz
