#include "mission/error_path.h"

#include <fmt/format.h>

#include "mission/named.h"

namespace sortie::mission {
namespace {

std::string field_of(std::string_view field, std::string_view noun, std::string_view name) {
  return fmt::format("\"{}\" of the {} {}", field, noun, text::quote(name));
}

ErrorPath describe_kind_path(const sim::Mission& mission, const sim::Kind& kind, std::string_view field) {
  const sim::Sprite* sprite =
      find_named(mission.sprites, field == "wreck_sprite" ? kind.wreck_sprite : kind.sprite);
  return {.words = field_of(field, "kind", kind.name),
          .depends_on = sprite != nullptr ? fmt::format("/sprites/{}", sprite - mission.sprites.data()) : ""};
}

}  // namespace

std::vector<std::string_view> segments_of(std::string_view path) {
  std::vector<std::string_view> segments;
  while (path.starts_with('/')) {
    path.remove_prefix(1);
    segments.push_back(path.substr(0, path.find('/')));
    path.remove_prefix(segments.back().size());
  }
  return segments;
}

ErrorPath describe_path(const sim::Mission& mission, std::string_view path) {
  const std::vector<std::string_view> segments = segments_of(path);
  if (segments.size() < 3) return {};
  const std::string_view list = segments[0];
  const std::size_t index = std::stoul(std::string(segments[1]));
  const std::string_view field = segments.back();

  if (list == "kinds") return describe_kind_path(mission, mission.kinds.at(index), segments[2]);
  if (list == "explosions") return {.words = field_of(field, "explosion", mission.explosions.at(index).name)};
  if (list == "sprites") return {.words = "the sprite " + text::quote(mission.sprites.at(index).name)};
  if (list == "runways") return {.words = fmt::format("the runway at {}", mission.runways.at(index).x)};
  if (list == "zones") return {.words = field_of(field, "zone", mission.zones.at(index).name)};
  if (list == "triggers" && !mission.triggers.at(index).name.empty())
    return {.words = field_of(field, "trigger", mission.triggers[index].name)};
  if (list == "things") {
    const sim::Placement& thing = mission.things.at(index);
    return {.words = fmt::format("the {} at {}", thing.kind, thing.x)};
  }
  return {.words = fmt::format("\"{}\" in \"{}\"", field, list)};
}

}  // namespace sortie::mission
