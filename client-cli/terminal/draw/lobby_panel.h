// The lobby: the round's settings, who sits where, and when it starts.
#pragma once

#include "client-cli/terminal/draw/panels.h"

namespace sortie::terminal {

Panel lobby_panel(const client::Roster& roster, const sim::Stage& stage, int own_seat, wire::Time now,
                  Size room);

}  // namespace sortie::terminal
