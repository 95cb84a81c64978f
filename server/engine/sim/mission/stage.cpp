#include "sim/mission/stage.h"

#include <algorithm>

#include "sim/mission/ranges.h"

namespace sortie::sim {
namespace {

constexpr int kRightMargin = 10;  // pixels

std::optional<Fault> find_setup_fault(const Setup& setup) {
  if (auto fault =
          within("rules_version", out_of_range(setup.rules_version, kFirstRulesVersion, kRulesVersion))) {
    return fault;
  }
  if (auto fault = within("mission", find_fault(setup.mission))) return fault;
  if (auto fault = within("ruleset", find_range_fault(setup.ruleset))) return fault;
  if (auto fault = within("berths", out_of_range(std::ssize(setup.berths), 1, kMaxSeats))) return fault;
  return within(
      "berths", first_fault_among(setup.berths, [&](const Berth& berth) {
        if (auto fault = find_range_fault(berth)) return fault;
        if (auto fault =
                within("runway", out_of_range(berth.runway, 0, std::ssize(setup.mission.runways) - 1)))
          return fault;
        return within("x", out_of_range(berth.x, 0, std::ssize(setup.mission.ground) - kRunwayColumns));
      }));
}

// Returns the index of each sprite's first picture.
std::vector<int> stage_pictures(Stage& stage) {
  std::vector<int> firsts;
  std::vector<Picture> pictures;
  for (const Sprite& sprite : stage.mission().sprites) {
    const int index = static_cast<int>(firsts.size());
    firsts.push_back(static_cast<int>(pictures.size()));
    for (int frame = 0; frame < std::ssize(sprite.frames); ++frame)
      for (std::size_t transform = 0; transform < kCountOf<Transform>; ++transform)
        pictures.push_back(make_picture(sprite, index, frame, static_cast<Transform>(transform)));
  }
  stage.pictures = SharedList(std::move(pictures));
  return firsts;
}

void widen_margins(Stage& stage, const StagedKind& kind, int picture) {
  const int side = std::max(stage.pictures[picture].width, stage.pictures[picture].height);
  stage.largest_extent = std::max(stage.largest_extent, side / 2 + 1);
  stage.largest_radius =
      std::max(stage.largest_radius, kind.radius > Fixed{} ? kind.radius : Fixed::ratio(side, 2));
}

void measure_kind(Stage& stage, const StagedKind& kind) {
  for (int frame = 0; frame < frame_count(kind); ++frame) widen_margins(stage, kind, kind.picture(frame));
  const int wreck_frames = kind.category == Category::Plane ? kTailspinFrames : 1;
  for (int frame = 0; kind.first_wreck_picture != kNone && frame < wreck_frames; ++frame)
    widen_margins(stage, kind, kind.wreck_picture(frame));
}

int standard_launch_speed(const Speeds& speeds, const Kind& kind) {
  switch (kind.category) {
    case Category::Shot:
      return speeds.muzzle;
    case Category::Missile:
      return speeds.max + speeds.max / 2;
    case Category::Flare:
      return speeds.min;
    case Category::Rocket:
      return kind.speed.whole();
    default:
      return 0;
  }
}

int standard_life(Category category) {
  if (category == Category::Shot) return kShotLife;
  return category == Category::Flare ? kFlareClimbTicks : kBurnTicks;
}

void stage_kinds(Stage& stage) {
  const Mission& mission = stage.mission();
  const std::vector<int> firsts = stage_pictures(stage);
  const NameIndex sprites(mission.sprites);
  const auto picture_of = [&](const std::string& sprite, int frame) {
    const int index = sprites.find(sprite);
    return index == kNone ? kNone : firsts[index] + frame * static_cast<int>(kCountOf<Transform>);
  };
  for (const Kind& given : mission.kinds) {
    StagedKind kind{given};
    kind.first_picture = picture_of(kind.sprite, kind.frame);
    kind.first_wreck_picture = picture_of(kind.wreck_sprite, kind.wreck_frame);
    kind.dropped_kind = stage.find_kind(kind.drops);
    kind.weapon_kind = kind.fire_period > 0 ? stage.find_kind(kind.weapon) : kNone;
    if (kind.launch_speed == 0) kind.launch_speed = standard_launch_speed(stage.speeds, kind);
    if (kind.life == 0) kind.life = standard_life(kind.category);
    if (kind.category != Category::Prop) kind.pickup = Pickup::None;
    stage.has_gravity |= kind.gravity > Fixed{};
    const bool counted = kind.bonus > 0 && in_blockmap(kind.category) && kind.category != Category::Plane;
    kind.bonus_counter = counted ? stage.bonus_counters++ : kNone;
    for (const std::string& name : kind.explosions)
      kind.explosion_types.push_back(stage.find_explosion(name));
    if (in_blockmap(kind.category)) measure_kind(stage, kind);
    stage.kinds.push_back(std::move(kind));
  }
  stage.standard = {.plane = stage.find_kind("plane"),
                    .shot = stage.find_kind("shot"),
                    .bomb = stage.find_kind("bomb"),
                    .missile = stage.find_kind("missile"),
                    .flare = stage.find_kind("flare"),
                    .bird = stage.find_kind("bird")};
}

void stage_explosions(Stage& stage) {
  for (const ExplosionType& type : stage.mission().explosions) {
    stage.explosions.push_back(
        {type, stage.find_kind(type.debris.kind), stage.find_explosion(type.cascade.blast)});
  }
}

void stage_sides(Stage& stage) {
  const std::vector<Berth>& berths = stage.setup.berths;
  int last_side = std::max(2, std::ranges::max(berths, {}, &Berth::side).side);
  for (const Placement& thing : stage.mission().things) last_side = std::max(last_side, thing.side);

  stage.first_holdings.resize(last_side + 1);
  for (const Placement& thing : stage.mission().things)
    if (!thing.reserve && is_holding(stage.kinds[stage.find_kind(thing.kind)].category))
      ++stage.first_holdings[thing.side];
  stage.side_seats.resize(last_side + 1);
  stage.teammates.resize(berths.size());
  for (int seat = 0; seat < stage.seats(); ++seat) {
    stage.loadouts.push_back(make_loadout(stage, berths[seat].side));
    stage.lives = std::max(stage.lives, stage.loadouts.back().lives);
    stage.side_seats[berths[seat].side] |= SeatSet::of(seat);
    for (int other = 0; other < stage.seats(); ++other)
      stage.teammates[seat] |= SeatSet::of(berths[other].team == berths[seat].team ? other : kNone);
  }
}

}  // namespace

std::shared_ptr<const Stage> make_stage(Setup setup) {
  if (const auto fault = find_setup_fault(setup)) throw InvalidData(*fault);
  setup.rules_version = std::max(setup.rules_version, oldest_version_for(setup));
  Stage stage{.setup = std::move(setup)};
  const Game& game = stage.game();
  stage.switches = switches_of(stage.setup);
  stage.speeds = {.min = 4 + game.level, .max = 8 + game.level, .muzzle = 10 + game.level};
  stage.width = static_cast<int>(stage.mission().ground.size());
  stage.right_edge = Fixed::of(stage.width - kRightMargin);
  stage.has_walls = !stage.mission().walls.empty();
  stage.walls = WallIndex(stage.mission().walls);
  stage.highest_ground = std::max(kBedrock, std::ranges::max(stage.mission().ground));

  stage.kind_names = NameIndex(stage.mission().kinds);
  stage.explosion_names = NameIndex(stage.mission().explosions);
  stage_kinds(stage);
  stage_explosions(stage);
  stage_sides(stage);
  stage.objectives = make_objectives(stage);
  return std::make_shared<const Stage>(std::move(stage));
}

std::shared_ptr<const Stage> with_seed(const Stage& stage, std::uint64_t seed) {
  auto reseeded = std::make_shared<Stage>(stage);
  reseeded->setup.seed = seed;
  return reseeded;
}

}  // namespace sortie::sim
