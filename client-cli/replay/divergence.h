// How `diff` and `rerun` print where two matches part.
#pragma once

#include <optional>
#include <string>

#include "codec/json.h"
#include "recording/analysis/comparison.h"

namespace sortie::cli {

codec::Json difference_json(const codec::Difference& difference);
// Null if there is none.
codec::Json divergence_json(const std::optional<recording::Divergence>& divergence);

// "tick 41, thing 12 (bomb): vx is 3.5 against 4".
std::string divergence_text(const recording::Divergence& divergence);

}  // namespace sortie::cli
