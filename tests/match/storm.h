// What the storms on the network share.
#pragma once

#include "fake_network.h"
#include "support/storms.h"

namespace sortie::match {

inline Conditions draw_conditions(FakeNetwork& network) {
  return {.delay = network.draw(150ms),
          .jitter = network.draw(80ms),
          .stall_per_mille = network.draw(30),
          .splits = network.draw(2) == 0};
}

// One draw to a statement, since compilers differ in the order of arguments, and a seed must not.
inline void cut_at_random(FakeNetwork& network, FakeClient& user, wire::Duration longest) {
  const bool noticed = network.draw(2) == 0;
  network.cut(user, network.draw(longest), noticed);
}

}  // namespace sortie::match
