#include "mission/json/reader.h"

#include <fmt/format.h>

#include "mission/builtin.h"
#include "mission/json/definitions.h"
#include "mission/json/map.h"
#include "mission/json/objectives.h"
#include "mission/json/values.h"
#include "mission/named.h"

namespace sortie::mission {
namespace {

// Before the keys are checked, since a later version will have keys that this one does not know.
void check_version(const Field& mission) {
  const auto version = mission.member("version");
  if (version && (version->json.type != Json::Type::Integer || version->json.number != kFormatVersion))
    version->must_be(fmt::format("{}, the only one that this program reads", kFormatVersion));
}

// Only ever a built-in mission, so that no file can make the reader open another.
void read_base(const Field& base) {
  const std::optional<MissionText> builtin = find_builtin(base.string());
  if (!builtin)
    base.draft.fail(base.json.line, unknown_word("built-in mission", base.string(), builtin_names()));
  const std::string own_file = base.draft.file();
  base.draft.begin_file(builtin->name);
  read_json_mission(base.draft, builtin->text);
  base.draft.begin_file(own_file);
}

// Everything but the lists of the map and the definitions.
void read_settings(const Field& mission) {
  for_each_key<sim::Mission>(
      [&]<typename T>(std::string_view key, T sim::Mission::* member, sim::FieldInfo info) {
        if constexpr (!sim::List<T> || std::same_as<T, std::vector<sim::SwitchSetting>>) {
          if (const auto field = mission.member(key, info)) {
            read_value(*field, mission.draft.mission.*member);
            field->note_lines(fmt::format("/{}", key));
          }
        }
      });
}

}  // namespace

void read_json_mission(Draft& draft, std::string_view text) {
  const Json root = parse_json(draft.file(), text);
  read_json_mission(Field{draft, root, ""});
}

void read_json_mission(const Field& mission) {
  check_version(mission);
  expect_keys_of<sim::Mission>(mission);

  if (const auto base = mission.member("base")) read_base(*base);
  if (const auto sprites = mission.member("sprites")) read_sprites(*sprites);
  if (const auto explosions = mission.member("explosions")) read_explosions(*explosions);
  if (const auto kinds = mission.member("kinds")) read_kinds(*kinds);
  read_map(mission);
  read_objectives(mission);
  read_settings(mission);  // After the map, which brings a name of its own.
}

}  // namespace sortie::mission
