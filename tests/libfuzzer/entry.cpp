// libFuzzer's way in. One program holds all the targets, and --target=NAME picks one.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <span>

#include "targets.h"

namespace {

void (*chosen_target)(std::string_view) = nullptr;

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  using namespace sortie::libfuzzer;
  const std::map<std::string_view, void (*)(std::string_view)> targets{{"--target=frames", frames},
                                                                       {"--target=match", match_script},
                                                                       {"--target=json", json_mission},
                                                                       {"--target=sop", sop_mission},
                                                                       {"--target=recording", recording}};
  for (const char* argument : std::span(*argv, *argc))
    if (targets.contains(argument)) chosen_target = targets.at(argument);
  if (chosen_target != nullptr) return 0;
  std::cerr << "sortie-libfuzzer: --target= must be frames, match, json, sop or recording\n";
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target(as_text(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  if (chosen_target == sortie::libfuzzer::recording && seed % 8 != 0) {
    const std::string file = sortie::libfuzzer::mutate_chunk(as_text(data, size), seed / 8);
    if (!file.empty() && file.size() <= max_size) return std::ranges::copy(file, data).out - data;
  }
  return LLVMFuzzerMutate(data, size, max_size);
}
// NOLINTEND(readability-identifier-naming)
