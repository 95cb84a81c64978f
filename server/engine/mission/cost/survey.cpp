#include "mission/cost/survey.h"

#include <algorithm>
#include <functional>
#include <string>

#include "sim/mission/name_index.h"
#include "sim/mission/stage.h"

namespace sortie::mission {
namespace {

// Planes that share the sky fight in groups of about this many.
constexpr int kPlanesInAFight = 8;
constexpr int kBuildingRange = 125;

std::vector<int> longest_sides(const sim::Mission& mission) {
  const sim::NameIndex sprites(mission.sprites);
  const auto longest = [&](const std::string& name, int first, int count) {
    std::size_t side = 0;
    for (int frame = first; !name.empty() && frame < first + count; ++frame) {
      const std::vector<std::string>& rows = mission.sprites[sprites.find(name)].frames[frame].rows;
      side = std::max({side, rows.size(), rows[0].size()});
    }
    return static_cast<int>(side);
  };
  std::vector<int> sides;
  for (const sim::Kind& kind : mission.kinds) {
    const int wrecks = kind.category == sim::Category::Plane ? sim::kTailspinFrames : 1;
    sides.push_back(std::max(longest(kind.sprite, kind.frame, sim::frame_count(kind)),
                             longest(kind.wreck_sprite, kind.wreck_frame, wrecks)));
  }
  return sides;
}

bool walks_about(const sim::Kind& kind) {
  return kind.category == sim::Category::Prop && kind.speed > sim::Fixed{};
}

// What walks or flocks may be anywhere in its territory. What it drops has none.
void add_places(const sim::Kind& kind, const sim::Placement& thing, int side, bool drop_walks, Crowding& to) {
  const bool roams = walks_about(kind) || kind.category == sim::Category::Flock;
  if (drop_walks || (roams && thing.territory_left >= thing.territory_right))
    to.add(0, sim::kMaxWidth);
  else if (roams)
    to.add(std::min(thing.x, thing.territory_left), std::max(thing.x, thing.territory_right) + side - 1);
  else
    to.add(thing.x, thing.x + side - 1);
}

bool drops_a_walker(const sim::Mission& mission, const sim::NameIndex& kinds, const sim::Kind* kind) {
  for (std::size_t drop = 0; drop < mission.kinds.size() && !kind->drops.empty(); ++drop) {
    kind = &mission.kinds[kinds.find(kind->drops)];
    if (walks_about(*kind)) return true;
  }
  return false;
}

}  // namespace

Survey::Survey(const sim::Mission& surveyed, int seat_count)
    : mission(surveyed),
      seats(seat_count),
      sides(longest_sides(mission)),
      hilly(std::ranges::adjacent_find(mission.ground, std::not_equal_to{}) != mission.ground.end()),
      things(static_cast<int>(mission.ground.size())),
      walls(things) {
  for (const sim::Wall& wall : mission.walls)
    walls.add(std::min(wall.x1, wall.x2), std::max(wall.x1, wall.x2));

  const sim::NameIndex kinds(mission.kinds);
  std::vector<std::vector<const sim::Placement*>> by_kind(mission.kinds.size());
  for (const sim::Placement& thing : mission.things) by_kind[kinds.find(thing.kind)].push_back(&thing);
  std::vector<double> placed(by_kind.size());
  std::vector<double> placed_near(by_kind.size());
  for (std::size_t index = 0; index < by_kind.size(); ++index) {
    const sim::Kind& kind = mission.kinds[index];
    if (sim::in_blockmap(kind.category)) margin = std::max({margin, sides[index] / 2, kind.radius.whole()});
    if (by_kind[index].empty()) continue;
    const bool drop_walks = drops_a_walker(mission, kinds, &kind);
    Crowding of_kind(static_cast<int>(mission.ground.size()));
    for (const sim::Placement* thing : by_kind[index]) {
      add_places(kind, *thing, sides[index], drop_walks, of_kind);
      add_places(kind, *thing, sides[index], drop_walks, things);
    }
    const int range = kind.category == sim::Category::Prop ? kind.range : kBuildingRange;
    placed[index] = static_cast<double>(by_kind[index].size());
    placed_near[index] = of_kind.most_within(std::max(kNearColumns, is_armed(kind) ? 2 * range : 0));
  }
  whole = take_census(mission, placed, seats);
  near = take_census(mission, placed_near, std::min(seats, kPlanesInAFight));
}

}  // namespace sortie::mission
