#include "mission/diagnostic.h"

#include <utility>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::mission {

std::string to_string(const Diagnostic& diagnostic) {
  const std::string line = diagnostic.line > 0 ? fmt::format(":{}", diagnostic.line) : "";
  return fmt::format("{}{}: {}", text::printable(diagnostic.file), line, text::printable(diagnostic.cause));
}

LoadError::LoadError(Diagnostic diagnostic)
    : std::runtime_error(to_string(diagnostic)), diagnostic_(std::move(diagnostic)) {}

}  // namespace sortie::mission
