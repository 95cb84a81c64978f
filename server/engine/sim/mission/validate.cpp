#include "sim/mission/validate.h"

#include <algorithm>

#include "sim/mission/checks.h"

namespace sortie::sim {
namespace {

using namespace checks;

Finding check_frame(const Frame& frame) {
  const auto is_pixel = [](char pixel) {
    return pixel == kClearPixel || pixel == kMainPixel || pixel == kSecondPixel || pixel == kWhitePixel;
  };
  if (frame.rows.empty() || frame.rows[0].empty() || frame.rows.size() > kMaxFrameSide ||
      frame.rows[0].size() > kMaxFrameSide) {
    return Fault{.message = "a frame is 1 to " + std::to_string(kMaxFrameSide) + " pixels each way"};
  }
  return within("rows", first_fault_among(frame.rows, [&](const std::string& row) -> Finding {
                  if (row.size() != frame.rows[0].size() || !std::ranges::all_of(row, is_pixel))
                    return Fault{.message = "rows are all of one length, and made of . * - and #"};
                  return std::nullopt;
                }));
}

Finding check_sprites(const Mission& mission) {
  std::size_t frames = 0;
  std::size_t pixels = 0;
  return first_fault_among(mission.sprites, [&](const Sprite& sprite) -> Finding {
    if (Finding fault = within("frames", first_fault_among(sprite.frames, check_frame))) return fault;
    for (const Frame& frame : sprite.frames) {
      ++frames;
      pixels += frame.rows.size() * frame.rows[0].size();
    }
    return fault_if(frames > kMaxFrames || pixels > kMaxSpritePixels, "frames",
                    "all sprites together may have " + std::to_string(kMaxFrames) + " frames and " +
                        std::to_string(kMaxSpritePixels) + " pixels");
  });
}

Finding check_frames_exist(const Catalogue& known, const std::string& name, int first, int count) {
  if (Finding unknown = check_reference(known.sprites, name, "sprite")) return unknown;
  const std::size_t has = known.sprites[name]->frames.size();
  if (std::cmp_less_equal(first + count, has)) return std::nullopt;
  return Fault{.message = "this kind needs " + std::to_string(first + count) + " frames of sprite \"" + name +
                          "\", which has " + std::to_string(has)};
}

Finding check_weapons(const Catalogue& known, const Kind& plane) {
  using enum Category;
  return first_of(
      [&] { return within("gun", check_kind_reference(known, plane.gun, {Shot, Rocket})); },
      [&] { return within("bomb", check_kind_reference(known, plane.bomb, {Bomb})); },
      [&] { return within("missile", check_kind_reference(known, plane.missile, {Missile, Rocket})); },
      [&] { return within("flare", check_kind_reference(known, plane.flare, {Flare})); });
}

Finding check_kind(const Catalogue& known, const Kind& kind) {
  const bool has_wreck = needs_wreck(kind.category) || !kind.wreck_sprite.empty();
  const int wreck_frames = kind.category == Category::Plane ? kTailspinFrames : 1;
  return first_of(
      [&] { return within("sprite", check_frames_exist(known, kind.sprite, kind.frame, frame_count(kind))); },
      [&] {
        return has_wreck ? within("wreck_sprite", check_frames_exist(known, kind.wreck_sprite,
                                                                     kind.wreck_frame, wreck_frames))
                         : std::nullopt;
      },
      [&] {
        return kind.drops.empty()
                   ? std::nullopt
                   : within("drops", check_kind_reference(known, kind.drops, {Category::Prop}));
      },
      [&] {
        return kind.weapon.empty()
                   ? std::nullopt
                   : within("weapon",
                            check_kind_reference(known, kind.weapon, {Category::Shot, Category::Rocket}));
      },
      [&] { return kind.category == Category::Plane ? check_weapons(known, kind) : std::nullopt; },
      [&] {
        return fault_if(
            kind.category == Category::Rocket && kind.speed < Fixed::of(1) && kind.launch_speed == 0, "speed",
            "a rocket needs a speed of at least 1");
      },
      [&] { return too_many("explosions", kind.explosions.size(), kMaxExplosionsOfKind); },
      [&] {
        return within("explosions", first_fault_among(kind.explosions, [&](const std::string& name) {
                        return check_reference(known.explosions, name, "explosion");
                      }));
      });
}

Finding check_standard_kinds(const Catalogue& known) {
  for (const Category category : {Category::Plane, Category::Shot, Category::Bomb, Category::Missile,
                                  Category::Flare, Category::Bird}) {
    if (Finding fault = check_kind_reference(known, std::string(name_of(category)), {category})) return fault;
  }
  return std::nullopt;
}

Finding check_rewrite(const Rewrite& rule) {
  return first_of(
      [&] { return fault_if(rule.symbol.size() != 1, "symbol", "a symbol is one ASCII character"); },
      [&] { return too_many("becomes", rule.becomes.size(), kMaxRewriteLength); });
}

Finding check_cascade(const Catalogue& known, const CascadeOptions& cascade) {
  return first_of([&] { return too_many("axiom", cascade.axiom.size(), kMaxRewriteLength); },
                  [&] { return too_many("rules", cascade.rules.size(), kMaxRewrites); },
                  [&] { return within("rules", first_fault_among(cascade.rules, check_rewrite)); },
                  [&]() -> Finding {
                    if (cascade.blast.empty()) return std::nullopt;
                    const ExplosionType* blast = known.explosions[cascade.blast];
                    return blast == nullptr
                               ? within("blast",
                                        check_reference(known.explosions, cascade.blast, "explosion"))
                               : fault_if(blast->style != Style::Blast, "blast", "it must be of style blast");
                  });
}

Finding check_explosion(const Catalogue& known, const ExplosionType& type) {
  const auto printable = [](char glyph) { return glyph >= ' ' && glyph <= '~'; };
  switch (type.style) {
    case Style::Debris:
      return within("debris/kind", check_kind_reference(known, type.debris.kind, {Category::Debris}));
    case Style::Blast:
      return fault_if(type.blast.reach == 0 && type.blast.power > kMaxReach, "blast/power",
                      "a power above " + std::to_string(kMaxReach) + " needs a reach of its own");
    case Style::Fireball:
      return std::nullopt;
    case Style::Burst:
      return fault_if(!std::ranges::all_of(type.burst.glyphs, printable), "burst/glyphs",
                      "glyphs are printable ASCII characters");
    case Style::Cascade:
      return within("cascade", check_cascade(known, type.cascade));
  }
  return std::nullopt;
}

Finding check_on_map(const Mission& mission, int x, int columns) {
  if (x >= 0 && std::cmp_less_equal(x + columns, mission.ground.size())) return std::nullopt;
  return fault_if(true, "x",
                  "it needs columns " + std::to_string(x) + " to " + std::to_string(x + columns - 1) +
                      ", but the map has 0 to " + std::to_string(mission.ground.size() - 1));
}

Finding check_placement(const Catalogue& known, const Placement& thing) {
  const Mission& mission = known.mission;
  if (Finding fault = check_kind_reference(
          known, thing.kind,
          {Category::Target, Category::Balloon, Category::Ox, Category::Flock, Category::Prop})) {
    return within("kind", fault);
  }
  const Kind& kind = *known.kinds[thing.kind];
  if (kind.category == Category::Flock) return std::nullopt;
  if (kind.category != Category::Target) return check_on_map(mission, thing.x, 1);
  const Frame& frame = known.sprites[kind.sprite]->frames[kind.frame];
  return first_of([&] { return check_on_map(mission, thing.x, static_cast<int>(frame.rows[0].size())); },
                  [&] {
                    return fault_if(std::cmp_greater_equal(frame.rows.size(), mission.sky), "kind",
                                    "a target must be lower than the sky");
                  });
}

// Each flock brings a stray bird, and there must be room for a plane in every seat.
Finding check_population(const Catalogue& known) {
  const Mission& mission = known.mission;
  const std::size_t birds = std::ranges::count_if(mission.things, [&](const Placement& thing) {
    return known.kinds[thing.kind]->category == Category::Flock;
  });
  const std::size_t needed = mission.things.size() + birds + kMaxSeats;
  return fault_if(std::cmp_greater(needed, mission.limits.things), "things",
                  "with planes that makes " + std::to_string(needed) + " things, and limits.things is " +
                      std::to_string(mission.limits.things));
}

Finding check_sizes(const Mission& mission) {
  const std::size_t width = mission.ground.size();
  return first_of(
      [&] {
        return fault_if(width < kMinWidth || width > kMaxWidth, "ground",
                        "the map is " + std::to_string(width) + " columns wide, and must be " +
                            std::to_string(kMinWidth) + " to " + std::to_string(kMaxWidth));
      },
      [&] { return fault_if(mission.runways.empty(), "runways", "a mission needs at least one runway"); },
      [&] { return too_many("runways", mission.runways.size(), kMaxRunways); },
      [&] { return too_many("walls", mission.walls.size(), kMaxWalls); },
      [&] { return too_many("pools", mission.pools.size(), kMaxPools); },
      [&] { return too_many("things", mission.things.size(), ThingId::kSlots); },
      [&] { return too_many("sprites", mission.sprites.size(), kMaxDefinitions); },
      [&] { return too_many("kinds", mission.kinds.size(), kMaxDefinitions); },
      [&] { return too_many("explosions", mission.explosions.size(), kMaxDefinitions); });
}

}  // namespace

std::optional<Fault> find_fault(const Mission& mission) {
  if (Finding fault = check_sizes(mission)) return fault;
  const Catalogue known{mission};
  const auto each = [&](std::string_view field, const auto& list, auto check) {
    return within(field, first_fault_among(list, [&](const auto& entry) { return check(known, entry); }));
  };
  const auto check_runway = [](const Catalogue& all, const Runway& runway) {
    return check_on_map(all.mission, runway.x, kRunwayColumns);
  };
  return first_of([&] { return find_range_fault(mission); },  //
                  [&] { return within("sprites", check_names(known.sprites)); },
                  [&] { return within("kinds", check_names(known.kinds)); },
                  [&] { return within("explosions", check_names(known.explosions)); },
                  [&] { return within("sprites", check_sprites(mission)); },
                  [&] { return within("kinds", check_standard_kinds(known)); },
                  [&] { return each("kinds", mission.kinds, check_kind); },
                  [&] { return each("explosions", mission.explosions, check_explosion); },
                  [&] { return each("runways", mission.runways, check_runway); },
                  [&] { return each("things", mission.things, check_placement); },
                  [&] { return check_population(known); },  //
                  [&] { return check_objectives(known); });
}

}  // namespace sortie::sim
