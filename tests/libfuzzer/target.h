// Everything that reads bytes from strangers or from disk, as libFuzzer targets. Each may refuse its input in
// the documented way; any other exception, a broken expectation or a sanitizer's report is a finding.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "dictionary.h"
#include "mutator.h"
#include "seeds.h"

namespace sortie::libfuzzer {

struct Target {
  std::string_view name;
  // True if the input was accepted, and so reached what follows the parser.
  bool (*run)(std::string_view input);
  // Makes a change that keeps the input's form. Empty to have libFuzzer change its bytes instead.
  std::string (*mutate)(std::string_view input, Mutator& mutator);
  Seeds (*seeds)();
  Dictionary (*dictionary)();
};

std::vector<Target> wire_targets();
std::vector<Target> match_targets();
std::vector<Target> mission_targets();
std::vector<Target> recording_targets();
std::vector<Target> page_targets();

inline void expect(bool truth, const char* claim) {
  if (!truth) throw std::logic_error(std::string("it is not so that ") + claim);
}

}  // namespace sortie::libfuzzer
