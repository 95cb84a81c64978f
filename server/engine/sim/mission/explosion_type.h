// The five styles of explosion, and the options that a mission gives each.
#pragma once

#include <string>
#include <vector>

#include "sim/core/fields.h"
#include "sim/mission/kind.h"

namespace sortie::sim {

inline constexpr int kMaxReach = 2048;

enum class Style : std::uint8_t { Debris, Blast, Fireball, Burst, Cascade };
constexpr auto names(Style /*tag*/) { return words("debris", "blast", "fireball", "burst", "cascade"); }

// How distance is measured: the larger axis, the sum of the axes, or the straight line.
enum class Shape : std::uint8_t { Square, Diamond, Circle };
constexpr auto names(Shape /*tag*/) { return words("square", "diamond", "circle"); }

// Sopwith's flying fragments.
struct DebrisOptions {
  std::string kind = "debris";
  // A piece flies off at every `stride`th of the 16 angles. With 0, a bigger wreck makes more pieces.
  int stride = 2;
  bool fierce = false;  // faster pieces, as from an oil tank

  bool operator==(const DebrisOptions&) const = default;
  static constexpr void fields(auto&& field) {
    field("kind", &DebrisOptions::kind, kAnyValue);
    field("stride", &DebrisOptions::stride, between(0, 16));
    field("fierce", &DebrisOptions::fierce, kAnyValue);
  }
};

// Doom's instant radius damage: `power` at the centre, falling evenly to nothing at `reach`.
struct BlastOptions {
  int power = 128;
  int reach = 0;  // pixels; 0 is the same as the power
  Shape shape = Shape::Square;
  bool sight = true;  // ground and walls give cover
  bool ignores_immunity = false;
  bool spares_source = false;  // whoever fired it is not hurt
  bool plus_one = false;       // every hit does one more point of damage
  int altitude_band = 0;       // things further above or below than this are spared; 0 is no limit
  bool terrain_hit = false;    // water or mud within reach below it splashes
  bool tracers = false;        // four rays, as long as the reach, break breakable walls
  int noise = 0;               // if a player is to blame, dormant props this near are alerted

  bool operator==(const BlastOptions&) const = default;
  static constexpr void fields(auto&& field) {
    field("power", &BlastOptions::power, between(1, 10'000));
    field("reach", &BlastOptions::reach, between(0, kMaxReach));
    field("shape", &BlastOptions::shape, kAnyValue);
    field("sight", &BlastOptions::sight, kAnyValue);
    field("ignores_immunity", &BlastOptions::ignores_immunity, kAnyValue);
    field("spares_source", &BlastOptions::spares_source, kAnyValue);
    field("plus_one", &BlastOptions::plus_one, kAnyValue);
    field("altitude_band", &BlastOptions::altitude_band, between(0, 2 * kMaxReach));
    field("terrain_hit", &BlastOptions::terrain_hit, kAnyValue);
    field("tracers", &BlastOptions::tracers, kAnyValue);
    field("noise", &BlastOptions::noise, between(0, kMaxReach));
  }
};

// Cosmo's box that burns for a while. It injures planes and destroys other flammable things outright.
struct FireballOptions {
  int tile = 8;  // pixels; the sizes and offsets below are in tiles
  int width = 6;
  int height = 6;
  int ticks = 8;
  int pictures = 4;
  // From the explosion's origin to the box's bottom-left corner.
  int corner_x = -3;
  int corner_y = -3;
  // From that corner to the sparkle of the first tick and the smoke of the last.
  int sparkle_x = 2;
  int sparkle_y = 2;
  int smoke_x = 1;
  int smoke_y = 1;
  bool flash = false;  // flashes the palette
  int damage = 35;     // to a plane
  int grace = 44;      // ticks for which an injured plane is safe from fireballs

  bool operator==(const FireballOptions&) const = default;
  static constexpr void fields(auto&& field) {
    field("tile", &FireballOptions::tile, between(1, 32));
    field("width", &FireballOptions::width, between(1, 64));
    field("height", &FireballOptions::height, between(1, 64));
    field("ticks", &FireballOptions::ticks, between(1, 600));
    field("pictures", &FireballOptions::pictures, between(1, 256));
    field("corner_x", &FireballOptions::corner_x, between(-64, 64));
    field("corner_y", &FireballOptions::corner_y, between(-64, 64));
    field("sparkle_x", &FireballOptions::sparkle_x, between(-64, 64));
    field("sparkle_y", &FireballOptions::sparkle_y, between(-64, 64));
    field("smoke_x", &FireballOptions::smoke_x, between(-64, 64));
    field("smoke_y", &FireballOptions::smoke_y, between(-64, 64));
    field("flash", &FireballOptions::flash, kAnyValue);
    field("damage", &FireballOptions::damage, between(0, kMaxHealth));
    field("grace", &FireballOptions::grace, between(0, kMaxDelayTicks));
  }
};

// A grid of cells that grows and shrinks, optionally at the end of a bolt's flight.
struct BurstOptions {
  int radius = 4;  // cells; 0 leaves only the bolt
  int cell = 8;    // pixels
  Shape shape = Shape::Circle;
  int milliseconds = 250;
  int outward_percent = 65;  // the chance that a cell is lit
  int inward_percent = 25;
  std::string glyphs;     // printable ASCII; a lit cell shows one of them
  bool occluded = false;  // ground and walls hide cells, and give cover
  int damage = 0;         // once, to each thing that the growing extent reaches
  // The bolt flies this many cells forwards and up from the origin, and the burst starts where it ends.
  int bolt_x = 0;
  int bolt_y = 0;
  int bolt_cell_milliseconds = 25;

  bool operator==(const BurstOptions&) const = default;
  static constexpr void fields(auto&& field) {
    field("radius", &BurstOptions::radius, between(0, 32));
    field("cell", &BurstOptions::cell, between(1, 32));
    field("shape", &BurstOptions::shape, kAnyValue);
    field("milliseconds", &BurstOptions::milliseconds, between(1, 60'000));
    field("outward_percent", &BurstOptions::outward_percent, between(0, 100));
    field("inward_percent", &BurstOptions::inward_percent, between(0, 100));
    field("glyphs", &BurstOptions::glyphs, kAnyValue);
    field("occluded", &BurstOptions::occluded, kAnyValue);
    field("damage", &BurstOptions::damage, between(0, kMaxHealth));
    field("bolt_x", &BurstOptions::bolt_x, between(-64, 64));
    field("bolt_y", &BurstOptions::bolt_y, between(-64, 64));
    field("bolt_cell_milliseconds", &BurstOptions::bolt_cell_milliseconds, between(1, 1000));
  }
};

enum class Layout : std::uint8_t { RandomTree, LSystem };
constexpr auto names(Layout /*tag*/) { return words("random-tree", "l-system"); }

// How the number of a node's children shrinks with depth.
enum class Falloff : std::uint8_t { None, Linear, Exponential };
constexpr auto names(Falloff /*tag*/) { return words("none", "linear", "exponential"); }

// One rule of an L-system.
struct Rewrite {
  std::string symbol;  // one character
  std::string becomes;

  bool operator==(const Rewrite&) const = default;
  static constexpr void fields(auto&& field) {
    field("symbol", &Rewrite::symbol, kAnyValue);
    field("becomes", &Rewrite::becomes, kAnyValue);
  }
};

// A tree of ever smaller puffs. Angles are in degrees.
struct CascadeOptions {
  Layout layout = Layout::RandomTree;
  int depth = 3;  // levels, counting the first puff
  int level_ticks = 2;
  int size = 16;           // the first puff's radius, in pixels
  int scale_percent = 60;  // of each level, against the one before
  int rate_percent = 100;  // likewise, its frame rate
  int frames = 8;          // that a puff plays
  int frame_milliseconds = 100;
  int step = 24;  // pixels from the first puff to its children; it shrinks with the scale
  int max_nodes = 128;
  int children = 4;  // of the first puff in a random tree
  Falloff falloff = Falloff::Linear;
  // An L-system's turtle starts pointing up: F steps and leaves a puff, + and - turn, [ and ] branch.
  std::string axiom = "A";
  std::vector<Rewrite> rules;
  int angle = 30;
  int position_noise = 0;  // percent of the step
  int scale_noise = 0;     // percent
  int rate_noise = 0;      // percent
  int prune_percent = 0;   // the chance that a branch is left out
  int spin = 4;            // degrees a frame, at first
  int wind_exponent = 1;
  // An explosion of style blast that each puff sets off, scaled with it. With none it is only for show.
  std::string blast;

  bool operator==(const CascadeOptions&) const = default;
  static constexpr void fields(auto&& field) {
    field("layout", &CascadeOptions::layout, kAnyValue);
    field("depth", &CascadeOptions::depth, between(1, 64));
    field("level_ticks", &CascadeOptions::level_ticks, between(1, 100));
    field("size", &CascadeOptions::size, between(1, 256));
    field("scale_percent", &CascadeOptions::scale_percent, between(1, 100));
    field("rate_percent", &CascadeOptions::rate_percent, between(25, 400));
    field("frames", &CascadeOptions::frames, between(1, 64));
    field("frame_milliseconds", &CascadeOptions::frame_milliseconds, between(10, 1000));
    field("step", &CascadeOptions::step, between(0, 256));
    field("max_nodes", &CascadeOptions::max_nodes, between(1, 4096));
    field("children", &CascadeOptions::children, between(0, 32));
    field("falloff", &CascadeOptions::falloff, kAnyValue);
    field("axiom", &CascadeOptions::axiom, kAnyValue);
    field("rules", &CascadeOptions::rules, kAnyValue);
    field("angle", &CascadeOptions::angle, between(0, 360));
    field("position_noise", &CascadeOptions::position_noise, between(0, 100));
    field("scale_noise", &CascadeOptions::scale_noise, between(0, 90));
    field("rate_noise", &CascadeOptions::rate_noise, between(0, 90));
    field("prune_percent", &CascadeOptions::prune_percent, between(0, 100));
    field("spin", &CascadeOptions::spin, between(0, 90));
    field("wind_exponent", &CascadeOptions::wind_exponent, between(1, 4));
    field("blast", &CascadeOptions::blast, kAnyValue);
  }
};

// Only the options that `style` names are read.
struct ExplosionType {
  std::string name;
  Style style = Style::Debris;
  int delay = 0;  // ticks before it starts
  DebrisOptions debris;
  BlastOptions blast;
  FireballOptions fireball;
  BurstOptions burst;
  CascadeOptions cascade;

  bool operator==(const ExplosionType&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &ExplosionType::name, kAnyValue);
    field("style", &ExplosionType::style, kAnyValue);
    field("delay", &ExplosionType::delay, between(0, kMaxDelayTicks));
    field("debris", &ExplosionType::debris, kAnyValue);
    field("blast", &ExplosionType::blast, kAnyValue);
    field("fireball", &ExplosionType::fireball, kAnyValue);
    field("burst", &ExplosionType::burst, kAnyValue);
    field("cascade", &ExplosionType::cascade, kAnyValue);
  }
};

}  // namespace sortie::sim
