#include "fuzz/finding/retrial.h"

#include <algorithm>

namespace sortie::fuzz {

Retrial::Retrial(const Witness& witness, Search search) : signature_(witness.signature), search_(std::move(search)) {
  // A schedule of several lists is drawn from all the groups of the tick, so it needs them all to come again.
  if (witness.schedule.size() == 1) {
    search_.points = {witness.schedule.front().point};
  }
}

std::optional<Witness> Retrial::repeat(const Scene& scene) {
  Witnesses witnesses = examine(scene);
  const auto same = std::ranges::find(witnesses, signature_, &Witness::signature);
  return same == witnesses.end() ? std::nullopt : std::optional(std::move(*same));
}

bool Retrial::persists(const Scene& scene) {
  return std::ranges::any_of(examine(scene), [&](const Witness& witness) {
    return signature_.is_invariant() ? witness.signature == signature_ : witness.signature.differs == signature_.differs;
  });
}

Witnesses Retrial::examine(const Scene& scene) {
  Witnesses witnesses;
  if (signature_.is_invariant()) {
    inspector_.inspect(scene, witnesses);
  } else {
    Tally uncounted = empty_tally(*scene.world.stage);
    explorer_.explore(scene, search_, uncounted, witnesses);
  }
  return witnesses;
}

}  // namespace sortie::fuzz
