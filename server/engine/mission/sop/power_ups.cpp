#include "mission/sop/power_ups.h"

#include "embedded/power_ups.h"
#include "mission/json/reader.h"
#include "mission/named.h"

namespace sortie::mission {
namespace {

void lay_embedded(Draft& draft, std::string_view name) {
  const std::string own_file = draft.file();
  draft.begin_file(std::string(name));
  draft.mark_file_as_ours();
  read_json_mission(draft, find_named(embedded::kPowerUps, name)->bytes);
  draft.begin_file(own_file);
}

}  // namespace

void lay_power_up_art(Draft& draft) {
  if (find_named(draft.mission.sprites, "power-up") == nullptr) lay_embedded(draft, "power-up-art.json");
}

void lay_power_up_rules(Draft& draft) {
  lay_power_up_art(draft);
  lay_embedded(draft, "power-ups.json");
}

}  // namespace sortie::mission
