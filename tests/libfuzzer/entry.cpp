// libFuzzer's way in. One program holds all the targets, and --target=NAME picks one. --sow=FOLDER instead
// writes the seeds and the dictionary of each into FOLDER/NAME, and lists their names.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>

#include <fmt/format.h>

#include "target.h"

namespace sortie::libfuzzer {
namespace {

Target chosen_target;
std::size_t accepted_inputs = 0;

std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto group : {wire_targets, match_targets, mission_targets, recording_targets, page_targets})
    std::ranges::copy(group(), std::back_inserter(all));
  return all;
}

void sow(const Target& target, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder / "corpus");
  int number = 0;
  for (const std::string& seed : target.seeds())
    std::ofstream(folder / "corpus" / fmt::format("seed-{}", number++)) << seed;
  std::ofstream dictionary(folder / "dictionary");
  for (const std::string& word : target.dictionary()) dictionary << '"' << word << "\"\n";
  fmt::print("{}\n", target.name);
}

void read_arguments(std::span<char* const> arguments) {
  constexpr std::string_view kSow = "--sow=";
  for (const std::string_view argument : arguments) {
    for (const Target& target : all_targets()) {
      if (argument == fmt::format("--target={}", target.name)) chosen_target = target;
      if (argument.starts_with(kSow))
        sow(target, std::filesystem::path(argument.substr(kSow.size())) / target.name);
    }
    if (argument.starts_with(kSow)) std::exit(0);
  }
  if (!chosen_target.name.empty()) return;
  fmt::print(stderr, "sortie-libfuzzer: --target= must be one of");
  for (const Target& target : all_targets()) fmt::print(stderr, " {}", target.name);
  fmt::print(stderr, "\n");
  std::exit(2);
}

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  read_arguments(std::span(*argv, *argc));
  return std::atexit([] { fmt::print(stderr, "stat::accepted_inputs: {}\n", accepted_inputs); });
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (chosen_target.run(as_text(data, size))) ++accepted_inputs;
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  static const Dictionary kDictionary = chosen_target.dictionary();
  Mutator mutator(seed, kDictionary);
  const std::string changed = chosen_target.mutate(as_text(data, size), mutator);
  if (changed.empty() || changed.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  return std::ranges::copy(changed, data).out - data;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace sortie::libfuzzer
