#include "mission/lint.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "mission/named.h"
#include "mission/reachability.h"

namespace sortie::mission {
namespace {

using Warning = std::optional<sim::Fault>;

Warning wheels_in_the_ground(const sim::Mission& mission) {
  constexpr std::size_t kGroundRow = 13;
  const sim::Kind& plane = *find_named(mission.kinds, "plane");
  const sim::Sprite& sprite = *find_named(mission.sprites, plane.sprite);
  const std::vector<std::string>& rows = sprite.frames[plane.frame].rows;
  if (rows.size() <= kGroundRow || rows[kGroundRow].find_first_not_of(sim::kClearPixel) == std::string::npos)
    return std::nullopt;
  return sim::Fault{
      .path = fmt::format("/sprites/{}/frames/{}", &sprite - mission.sprites.data(), plane.frame),
      .message =
          "row 13 (from 0) is level with the runway and is not clear, so planes will crash "
          "where they stand"};
}

bool stands_in_the_way(const sim::Kind& kind) {
  return kind.category == sim::Category::Target || kind.category == sim::Category::Ox ||
         (kind.category == sim::Category::Prop && kind.solid && !kind.floats);
}

Warning thing_on_a_runway(const sim::Mission& mission) {
  const int plane_width =
      std::min(frame_size(mission, *find_named(mission.kinds, "plane")).width, sim::kRunwayColumns);
  std::set<int> planes;  // Their left edges.
  for (const sim::Runway& runway : mission.runways) planes.insert(runway.x);
  std::map<std::string_view, int> widths;
  for (const sim::Kind& kind : mission.kinds)
    if (stands_in_the_way(kind)) widths[kind.name] = frame_size(mission, kind).width;
  for (const sim::Placement& thing : mission.things) {
    const auto width = widths.find(thing.kind);
    if (width == widths.end()) continue;
    const auto plane = planes.upper_bound(thing.x - plane_width);
    if (plane != planes.end() && *plane < thing.x + width->second) {
      return sim::Fault{.path = fmt::format("/things/{}/x", &thing - mission.things.data()),
                        .message = "it stands where a plane is parked"};
    }
  }
  return std::nullopt;
}

Warning wall_or_pool_off_the_map(const sim::Mission& mission) {
  const int width = static_cast<int>(mission.ground.size());
  const std::string message = fmt::format("this is beyond the map, whose last column is {}", width - 1);
  for (const sim::Wall& wall : mission.walls) {
    if (std::min(wall.x1, wall.x2) <= width) continue;
    return sim::Fault{.path = fmt::format("/walls/{}", &wall - mission.walls.data()), .message = message};
  }
  for (const sim::Pool& pool : mission.pools) {
    if (pool.left < width && pool.left <= pool.right) continue;
    return sim::Fault{
        .path = fmt::format("/pools/{}", &pool - mission.pools.data()),
        .message = pool.left < width ? R"(this pool is empty: "left" is past "right")" : message};
  }
  return std::nullopt;
}

Warning sky_above_the_blockmap(const sim::Mission& mission) {
  if (mission.sky <= mission.height) return std::nullopt;
  return sim::Fault{
      .path = "/sky",
      .message = fmt::format("blasts find nothing above \"height\", which is {}: raise it with the sky",
                             mission.height)};
}

}  // namespace

std::vector<sim::Fault> lint(const sim::Mission& mission) {
  std::vector<sim::Fault> warnings = find_unreachable(mission);
  for (const auto check :
       {wheels_in_the_ground, thing_on_a_runway, wall_or_pool_off_the_map, sky_above_the_blockmap}) {
    if (Warning warning = check(mission)) warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace sortie::mission
