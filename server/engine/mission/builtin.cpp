#include "mission/builtin.h"

#include <utility>

#include "embedded/missions.h"
#include "embedded/standard.h"
#include "mission/draft.h"
#include "mission/json/reader.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

std::string_view without_extension(std::string_view file) { return file.substr(0, file.rfind('.')); }

}  // namespace

std::vector<std::string_view> builtin_names() {
  std::vector<std::string_view> names;
  names.reserve(embedded::kMissions.size());
  for (const auto& file : embedded::kMissions) names.push_back(without_extension(file.name));
  return names;
}

std::optional<MissionText> find_builtin(std::string_view name) {
  for (const auto& file : embedded::kMissions)
    if (const std::string_view own = without_extension(file.name); text::equal_ignoring_case(own, name))
      return MissionText{std::string(own), std::string(file.bytes)};
  return std::nullopt;
}

const sim::Mission& standard_definitions() {
  static const sim::Mission kDefinitions = [] {
    Draft draft({});
    for (const auto& file : embedded::kStandard) {
      draft.begin_file(std::string(file.name));
      read_json_mission(draft, file.bytes);
    }
    return std::move(draft.mission);
  }();
  return kDefinitions;
}

const sim::Mission& blank_mission() {
  static const sim::Mission kBlank = [] {
    Draft draft(standard_definitions());
    const MissionText file = find_builtin(kDefaultMission).value();
    draft.begin_file(file.name);
    read_json_mission(draft, file.text);
    draft.mission.game = {};
    return std::move(draft.mission);
  }();
  return kBlank;
}

}  // namespace sortie::mission
