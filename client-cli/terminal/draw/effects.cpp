#include "client-cli/terminal/draw/effects.h"

#include <numbers>
#include <ranges>

#include <fmt/format.h>

#include "sim/explosion/burst_layout.h"

namespace sortie::terminal {
namespace {

using Effect = Effects::Effect;
using sim::EventType;

// A chain reaction can report tens of thousands of things in a tick. The newest are kept.
constexpr std::size_t kMaxEffects = 2000;
constexpr double kTurn = 2 * std::numbers::pi;

// 0 is the hottest and 1 is smoke.
Colour fire_colour(double coolness) {
  const int last = static_cast<int>(colour::kFire.size()) - 1;
  return colour::kFire[std::clamp(static_cast<int>(coolness * (last + 1)), 0, last)];
}

int cascade_milliseconds(const sim::CascadeOptions& options, const std::vector<sim::Puff>& puffs) {
  int longest = 0;
  for (const sim::Puff& puff : puffs) {
    longest = std::max(longest, sim::puff_start_tick(options, puff) * sim::kTickMilliseconds +
                                    options.frames * puff.frame_milliseconds);
  }
  return longest;
}

void time_explosion(Effect& effect, const sim::ExplosionType& type) {
  switch (type.style) {
    case sim::Style::Debris:
      effect.milliseconds = 500;
      break;
    case sim::Style::Blast:
      effect.milliseconds = 400;
      break;
    case sim::Style::Fireball:  // Its Burn events show it.
      break;
    case sim::Style::Burst:
      effect.milliseconds = sim::burst_milliseconds(type.burst);
      break;
    case sim::Style::Cascade:
      effect.puffs = sim::cascade_layout(type.cascade, effect.event.seed);
      effect.milliseconds = cascade_milliseconds(type.cascade, effect.puffs);
      break;
  }
}

// 0 for an event with nothing to show.
int milliseconds_shown(const sim::Event& event) {
  switch (event.type) {
    case EventType::Burn:
    case EventType::Flash:
      return sim::kTickMilliseconds;
    case EventType::Tracer:
      return 150;
    case EventType::Damage:
    case EventType::Wound:
    case EventType::Sparkle:
    case EventType::Breach:
      return 400;
    case EventType::Collision:
      return event.result == sim::Result::Stop ? 200 : 0;
    case EventType::Splash:
    case EventType::Crater:
    case EventType::Shard:
      return 700;
    case EventType::Smoke:
    case EventType::Popup:
    case EventType::Bonus:
    case EventType::Score:
    case EventType::Ouch:
      return 1200;
    default:
      return 0;
  }
}

// One effect at one moment.
struct EffectPainter {
  const Painter& painter;
  const sim::World& world;
  const Effect& effect;
  int milliseconds;

  [[nodiscard]] Point origin() const { return point_of(sim::Pixel{effect.event.x, effect.event.y}); }
  [[nodiscard]] double progress() const { return static_cast<double>(milliseconds) / effect.milliseconds; }
  [[nodiscard]] double random(int index) const { return noise(effect.event.x, effect.start, index); }

  // A ball of fire with a lumpy edge, which cools from the outside in.
  void ball(Point centre, double radius, double age, double rotation) const {
    painter.glow(centre, radius, [&](double dx, double dy) {
      const double edge = radius * (0.85 + 0.15 * std::sin(5 * (std::atan2(dy, dx) - rotation)));
      const double depth = std::hypot(dx, dy) / edge;
      return depth > 1 || depth < 4 * (age - 0.75) ? colour::kNone
                                                   : fire_colour(0.75 * age + 0.4 * depth * depth);
    });
  }

  void sparks(int count, double reach, Colour colour) const {
    for (int spark = 0; spark < count; ++spark) {
      const double angle = kTurn * (spark + random(spark)) / count;
      const double distance = reach * std::sqrt(progress()) * (0.5 + random(-spark) / 2);
      painter.particle({origin().x + distance * std::cos(angle), origin().y + distance * std::sin(angle)},
                       colour);
    }
  }

  void fountain(Colour colour) const {
    constexpr int kDrops = 14;
    for (int drop = 0; drop < kDrops; ++drop) {
      const double height = 4 * progress() * (1 - progress()) * (8 + 20 * random(drop));
      painter.particle({origin().x + (drop - kDrops / 2.0) * 2.5 * progress(), origin().y + height}, colour);
    }
  }

  void smoke() const {
    const double spread = 2 + 7 * progress();
    for (int particle = 0; particle < 6 - static_cast<int>(4 * progress()); ++particle) {
      painter.particle({origin().x + spread * (random(particle) - 0.5),
                        origin().y + spread * (random(-particle - 1) - 0.5) + 8 * progress()},
                       progress() < 0.5 ? colour::kText : colour::kDim);
    }
  }

  void rising(std::string text, Colour colour) const {
    painter.label({origin().x, origin().y + 12 + 16 * progress()}, std::move(text),
                  {.foreground = colour, .bold = true});
  }

  // A shock wave runs out to the blast's reach, in its shape, round a short flash.
  void blast(const sim::BlastOptions& options) const {
    constexpr int kMostSpecks = 200;
    const double front = effect.event.amount * std::sqrt(progress());
    const int particles = std::min(static_cast<int>(2 * front / painter.view.scale), kMostSpecks);
    for (int particle = 0; particle < particles; ++particle) {
      const double dx = std::cos(kTurn * particle / particles);
      const double dy = std::sin(kTurn * particle / particles);
      const std::array by_shape{std::max(std::abs(dx), std::abs(dy)), std::abs(dx) + std::abs(dy), 1.0};
      const double distance =
          front * (1 - 0.2 * random(particle)) / by_shape[static_cast<int>(options.shape)];
      const Point at{origin().x + dx * distance, origin().y + dy * distance};
      if (at.y > world.ground_at(static_cast<int>(at.x))) painter.particle(at, fire_colour(0.7 * progress()));
    }
    ball(origin(), effect.event.amount * (0.2 + 0.25 * progress()), progress(), random(0));
  }

  void fireball(const sim::FireballOptions& options) const {
    const double half_width = options.width * options.tile / 2.0;
    const double half_height = options.height * options.tile / 2.0;
    const double age = static_cast<double>(effect.event.amount) / options.ticks;
    painter.glow({origin().x + half_width, origin().y + half_height}, std::max(half_width, half_height),
                 [&](double dx, double dy) {
                   const double depth = std::pow(dx / half_width, 4) + std::pow(dy / half_height, 4);
                   const double flicker = noise(std::lround(dx / options.tile),
                                                std::lround(dy / options.tile), effect.event.frame);
                   return depth > 1 ? colour::kNone : fire_colour(0.3 * depth + 0.25 * flicker + 0.25 * age);
                 });
  }

  void burst(const sim::BurstOptions& options) const {
    constexpr std::array kFlames{colour::kYellow, colour::kOrange, colour::kRed};
    const sim::Event& event = effect.event;
    const sim::BurstStart start{{event.x, event.y}, event.amount < 0, event.seed};
    if (!painter.sees(origin(), options.cell * (options.radius + std::abs(options.bolt_x) +
                                                std::abs(options.bolt_y) + 1))) {
      return;
    }
    const auto frames = std::views::iota(0, sim::burst_frame_count(options));
    const auto content = std::ranges::partition_point(frames, [&](int frame) {
      return sim::burst_frame(world, options, start, frame).end_milliseconds <= milliseconds;
    });
    if (content == frames.end()) return;
    for (const sim::BurstCell& cell : sim::burst_frame(world, options, start, *content).cells) {
      const Colour flame = kFlames[static_cast<int>(cell.colour)];
      painter.glow(point_of(cell.centre), options.cell / 2.0,
                   [&](double /*dx*/, double /*dy*/) { return flame; });
      if (cell.glyph != 0) painter.label(point_of(cell.centre), std::string(1, cell.glyph), {colour::kWhite});
    }
  }

  void cascade(const sim::CascadeOptions& options) const {
    const sim::Mission& mission = world.stage->mission();
    for (const sim::Puff& puff : effect.puffs) {
      if (const auto pose = sim::puff_pose(options, puff, {mission.wind_x, mission.wind_y}, milliseconds)) {
        const double age = (pose->frame + 0.5) / options.frames;
        ball({origin().x + pose->offset.x, origin().y + pose->offset.y},
             sim::puff_radius(options, puff) * (0.6 + 0.4 * age), age, pose->rotation * kTurn / 360);
      }
    }
  }

  void explosion(const sim::ExplosionType& type) const {
    switch (type.style) {
      case sim::Style::Debris:
        ball(origin(), (type.debris.fierce ? 22 : 13) * (0.5 + progress() / 2), progress(), random(0));
        return sparks(12, 30, colour::kGold);
      case sim::Style::Blast:
        return blast(type.blast);
      case sim::Style::Fireball:
        return fireball(type.fireball);
      case sim::Style::Burst:
        return burst(type.burst);
      case sim::Style::Cascade:
        return cascade(type.cascade);
    }
  }

  // A copy of the thing tumbles up and away.
  void shard() const {
    const sim::StagedKind& kind = world.stage->kinds[effect.event.kind];
    const auto turn = static_cast<sim::Transform>(milliseconds / sim::kTickMilliseconds % 4);
    painter.sprite(
        *world.stage, kind.picture(effect.event.frame, turn),
        {origin().x + 40 * (random(0) - 0.5) * progress(), origin().y + 100 * progress() * (1 - progress())},
        kWreckColours);
  }

  void draw() const {
    const sim::Event& event = effect.event;
    switch (event.type) {
      case EventType::Explosion:
      case EventType::Burn:
        return explosion(world.stage->explosions[event.explosion]);
      case EventType::Tracer: {
        const sim::Pixel ray = sim::pixel_of(sim::polar(event.amount, event.number));
        return painter.line(Layer::Particles, origin(), {origin().x + ray.x, origin().y + ray.y},
                            colour::kGold);
      }
      case EventType::Splash:
        return fountain(event.number == static_cast<int>(sim::Surface::Water) ? colour::kWater
                                                                              : colour::kMud);
      case EventType::Crater:
        return fountain(colour::kBrick);
      case EventType::Smoke:
        return smoke();
      case EventType::Shard:
        return shard();
      case EventType::Popup:
      case EventType::Bonus:
        return rising(std::to_string(event.amount), colour::kGold);
      case EventType::Score:
        return rising(fmt::format("{:+}", event.amount), seat_colours(*world.stage, event.seat).main);
      case EventType::Ouch:
        return rising("ouch!", colour::kWhite);
      case EventType::Flash:
        return;
      default:
        return sparks(event.type == EventType::Collision ? 4 : 9, 12, colour::kWhite);
    }
  }
};

int age_in_milliseconds(const Effect& effect, double now) {
  return static_cast<int>(std::floor((now - effect.start) * sim::kTickMilliseconds));
}

bool is_visible(const Effect& effect, double now) {
  const int age = age_in_milliseconds(effect, now);
  return age >= 0 && age < effect.milliseconds;
}

}  // namespace

void Effects::observe(const sim::World& world, const sim::Events& events) {
  std::erase_if(effects_, [&](const Effect& effect) { return !is_visible(effect, world.tick); });
  for (const sim::Event& event : events) {
    Effect effect{event, world.tick, milliseconds_shown(event)};
    if (event.type == EventType::Explosion) time_explosion(effect, world.stage->explosions[event.explosion]);
    if (effect.milliseconds > 0) effects_.push_back(std::move(effect));
    if (effects_.size() > kMaxEffects) effects_.pop_front();
  }
}

void Effects::draw(const Painter& painter, const sim::World& world, double now) const {
  for (const Effect& effect : effects_)
    if (is_visible(effect, now))
      EffectPainter{painter, world, effect, age_in_milliseconds(effect, now)}.draw();
}

// The original flashes the whole palette at several times a second. A faint, steady lightening is kinder.
Colour Effects::sky_colour(double now) const {
  const bool flashing = std::ranges::any_of(effects_, [&](const Effect& effect) {
    return effect.event.type == EventType::Flash && is_visible(effect, now);
  });
  return flashing ? colour::kLitSky : colour::kSky;
}

}  // namespace sortie::terminal
