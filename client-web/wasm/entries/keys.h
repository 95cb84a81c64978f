// The page's keys.
#pragma once

#include "client/keys.h"
#include "entries/entry.h"

namespace sortie::web {

// `held` has the bits of all that is down now. With `forget`, presses that no tick has taken are dropped.
inline void hold_keys(const Call& call, client::Keys& keys) {
  const sim::Input held = call.args.at("held");
  keys.release(~held);
  keys.press(held);
  if (call.args.at("forget")) keys.drop_taps();
}

}  // namespace sortie::web
