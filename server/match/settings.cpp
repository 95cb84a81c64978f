#include "match/settings.h"

#include <charconv>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "match/read_word.h"

namespace sortie::match {

void check(const Settings& settings) {
  if (settings.bots < 0 || settings.bots > settings.stage->seats()) {
    throw std::invalid_argument(fmt::format("bots must be from 0 to the number of seats, {}, not {}",
                                            settings.stage->seats(), settings.bots));
  }
  if (!(settings.tick_rate >= wire::kMinTickRate && settings.tick_rate <= wire::kMaxTickRate)) {
    throw std::invalid_argument(fmt::format("the tick rate must be from {} to {}, not {}", wire::kMinTickRate,
                                            wire::kMaxTickRate, settings.tick_rate));
  }
}

recording::Label make_label(const Settings& settings) {
  return {.tick_rate = settings.tick_rate,
          .properties = {{"pacing", std::string(sim::name_of(settings.pacing))},
                         {"bots", std::to_string(settings.bots)},
                         {"fill", settings.fill ? "on" : "off"},
                         {"skill", std::string(sim::name_of(settings.skill))}}};
}

Settings read_label(const recording::Label& label, std::shared_ptr<const sim::Stage> stage,
                    const Timeouts& timeouts) {
  const auto property = [&](const std::string& name) -> const std::string& {
    const auto found = label.properties.find(name);
    if (found == label.properties.end())
      throw std::invalid_argument("the recording does not say its " + name);
    return found->second;
  };
  Settings settings{.stage = std::move(stage),
                    .pacing = read_word<wire::Pacing>("pacing", property("pacing")),
                    .tick_rate = label.tick_rate,
                    .bots = -1,  // Refused below, unless a number is read.
                    .fill = property("fill") == "on",
                    .skill = read_word<pilot::Skill>("skill", property("skill")),
                    .timeouts = timeouts};
  const std::string& bots = property("bots");
  std::from_chars(bots.data(), bots.data() + bots.size(), settings.bots);
  check(settings);
  return settings;
}

}  // namespace sortie::match
