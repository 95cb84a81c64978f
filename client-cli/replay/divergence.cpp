#include "client-cli/replay/divergence.h"

#include <fmt/format.h>

namespace sortie::cli {

codec::Json difference_json(const codec::Difference& difference) {
  return {{"thing", difference.thing ? codec::Json(difference.thing.value) : codec::Json()},
          {"subject", difference.subject},
          {"field", difference.field},
          {"left", difference.left},
          {"right", difference.right}};
}

codec::Json divergence_json(const std::optional<recording::Divergence>& divergence) {
  if (!divergence) return nullptr;
  codec::Json json{{"tick", divergence->tick}};
  json.update(difference_json(divergence->difference));
  return json;
}

std::string divergence_text(const recording::Divergence& divergence) {
  return fmt::format("tick {}, {}", divergence.tick, to_string(divergence.difference));
}

}  // namespace sortie::cli
