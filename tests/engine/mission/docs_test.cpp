// The manual's examples are loaded and played as they stand, and its tables must cover every key.
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "flight.h"
#include "mission/json/format.h"
#include "samples.h"

namespace sortie::mission {
namespace {

std::string manual_page(const std::string& name) { return contents_of(SORTIE_SOURCE_DIR "/docs/" + name); }

std::vector<MissionText> examples_in(const std::string& name) {
  constexpr std::string_view kOpening = "```jsonc\n";
  const std::string page = manual_page(name);
  std::vector<MissionText> examples;
  for (std::size_t at = page.find(kOpening); at != std::string::npos; at = page.find(kOpening, at)) {
    at += kOpening.size();
    // Blank lines in front make an error's line that of the page.
    const std::string lead(std::ranges::count(page.substr(0, at), '\n'), '\n');
    examples.push_back({name, lead + page.substr(at, page.find("```", at) - at)});
  }
  return examples;
}

template <typename T>
void collect_words(std::set<std::string_view>& words) {
  if constexpr (sim::Enumeration<T>) {
    for (const std::string_view word : names(T{})) words.insert(word);
  } else if constexpr (std::same_as<T, sim::SwitchSetting>) {
    collect_words<sim::Switch>(words);
  } else if constexpr (sim::List<T>) {
    collect_words<typename T::value_type>(words);
  } else if constexpr (sim::Record<T> && !std::same_as<T, sim::Sprite> && !std::same_as<T, sim::Rewrite>) {
    for (const std::string_view key : extra_keys<T>()) words.insert(key);
    for_each_key<T>([&]<typename Member>(std::string_view key, Member T::*, sim::FieldInfo) {
      words.insert(key);
      collect_words<Member>(words);
    });
  }
}

TEST(Manual, EveryExampleLoadsWithoutWarningsAndPlays) {
  for (const std::string name : {"missions.md", "explosions.md"}) {
    const std::vector<MissionText> examples = examples_in(name);
    EXPECT_GE(examples.size(), 5U) << name;
    for (const MissionText& example : examples) {
      EXPECT_THAT(warnings_of({example}), testing::IsEmpty());
      Flight flight(load_texts({example}).mission, 2);
      flight.hold(5, 0);
      EXPECT_EQ(flight.count(sim::EventType::Kill), 0) << example.text;
    }
  }
}

TEST(Manual, TheExplosionExamplesSetOffAllThatTheyDefine) {
  std::set<sim::Style> styles;
  for (const MissionText& example : examples_in("explosions.md")) {
    const sim::Mission mission = load_texts({example}).mission;
    Flight flight(mission, 1);
    flight.hold(20, sim::input::kGun);
    flight.hold(60, 0);
    for (std::size_t own = standard_definitions().explosions.size(); own < mission.explosions.size(); ++own) {
      EXPECT_TRUE(std::ranges::any_of(flight.events, [&](const sim::Event& event) {
        return event.type == sim::EventType::Explosion && std::cmp_equal(event.explosion, own);
      })) << mission.explosions[own].name;
      styles.insert(mission.explosions[own].style);
    }
  }
  EXPECT_EQ(styles.size(), sim::kCountOf<sim::Style>);
}

TEST(Manual, EveryKeyWordAndStandardNameIsInIt) {
  std::set<std::string_view> words;
  collect_words<sim::Mission>(words);
  for (const std::string_view name : names_in(standard_definitions().sprites)) words.insert(name);
  for (const std::string_view name : names_in(standard_definitions().kinds)) words.insert(name);
  for (const std::string_view name : names_in(standard_definitions().explosions)) words.insert(name);

  const std::string manual = manual_page("missions.md") + manual_page("explosions.md");
  std::erase_if(words, [&](std::string_view word) {
    return manual.find("`" + std::string(word) + "`") != manual.npos;
  });
  EXPECT_THAT(words, testing::IsEmpty());
}

}  // namespace
}  // namespace sortie::mission
