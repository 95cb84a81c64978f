// Reads a mission's triggers for what a pilot should be doing about them now.
#pragma once

#include <optional>

#include "pilot/context.h"

namespace sortie::pilot {

struct Task {
  // The most pressing first.
  enum class Type : std::uint8_t {
    Deliver,  // what it carries, to `zone`
    Hunt,     // `thing`, an enemy plane that carries what it must not deliver
    Reach,    // `zone`
    Hold,     // `zone`
    Fetch,    // `thing`
    Destroy,  // `thing`
    Escort,   // `thing`
  };
  Type type = Type::Escort;
  sim::Box zone;
  const sim::Thing* thing = nullptr;
};

// The nearest of the most pressing. Empty if the triggers ask nothing of this pilot.
std::optional<Task> choose_task(const PilotContext& me);

}  // namespace sortie::pilot
