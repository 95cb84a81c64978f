// Pins the fields, enumerators and presets of each rules version in its vocabulary.txt. A recording uses only
// some of them, so nothing else notices one that is added without its version.
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "pin.h"
#include "sim/world/event.h"
#include "sim/world/schedule.h"
#include "sim/world/world.h"

namespace sortie::recording {
namespace {

template <typename T>
std::string vocabulary_of(const std::string& path, std::uint32_t version) {
  if constexpr (sim::Record<T>) {
    std::string lines;
    T::fields([&]<typename Member>(std::string_view name, Member T::* /*member*/, sim::FieldInfo info) {
      if (info.exists_in(version)) lines += vocabulary_of<Member>(fmt::format("{}.{}", path, name), version);
    });
    return lines;
  } else if constexpr (sim::List<T>) {
    return vocabulary_of<typename T::value_type>(path + "[]", version);
  } else if constexpr (sim::Enumeration<T>) {
    const auto all = names(T{});
    return fmt::format("{}: {}\n", path,
                       fmt::join(all.begin(), all.begin() + sim::count_in<T>(version), " "));
  } else {
    return path + '\n';
  }
}

std::string presets() {
  std::string lines;
  for (std::size_t preset = 0; preset < sim::kCountOf<sim::Ruleset>; ++preset) {
    const auto ruleset = static_cast<sim::Ruleset>(preset);
    lines += fmt::format("preset {}:", sim::name_of(ruleset));
    for (std::size_t index = 0; index < sim::kCountOf<sim::Switch>; ++index)
      if (const auto which = static_cast<sim::Switch>(index); sim::Switches(ruleset).on(which))
        lines += fmt::format(" {}", sim::name_of(which));
    lines += '\n';
  }
  return lines;
}

TEST(GoldenVocabulary, StaysAsPinnedInEveryVersion) {
  for (std::uint32_t version = sim::kFirstRulesVersion; version <= sim::kRulesVersion; ++version) {
    expect_as_pinned(fmt::format("{}/tests/golden/v{}/vocabulary.txt", SORTIE_SOURCE_DIR, version),
                     presets() + vocabulary_of<sim::Setup>("setup", version) +
                         vocabulary_of<sim::State>("state", version) +
                         vocabulary_of<sim::Reordering>("reordering", version) +
                         vocabulary_of<sim::EventType>("event", version));
  }
}

}  // namespace
}  // namespace sortie::recording
