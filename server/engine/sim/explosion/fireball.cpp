#include "sim/explosion/fireball.h"

#include <algorithm>
#include <bit>

#include "sim/damage/explode.h"
#include "sim/explosion/styles.h"
#include "sim/phase/phase.h"
#include "sim/rules/kill_table.h"
#include "sim/tick/order.h"

namespace sortie::sim {
namespace {

constexpr int kFireballSlots = 7;

constexpr std::array<FlashColour, 8> kFlashColours{
    FlashColour::White,  FlashColour::Yellow, FlashColour::White,  FlashColour::Black,
    FlashColour::Yellow, FlashColour::White,  FlashColour::Yellow, FlashColour::Black};

const FireballOptions& options_of(const Stage& stage, const Explosion& fire) {
  return stage.explosions[fire.type].fireball;
}

// `tiles` is counted from the box's bottom-left corner.
Event fire_event(const Stage& stage, EventType type, const Explosion& fire, Pixel tiles = {}) {
  const Box box = fireball_area(stage, fire);
  const int tile = options_of(stage, fire).tile;
  return {.type = type,
          .x = box.left + tiles.x * tile,
          .y = box.bottom + tiles.y * tile,
          .explosion = fire.type,
          .number = fire.slot};
}

// `used` has a bit for each slot that is burning.
void light(TickContext& ctx, Explosion& fire, unsigned& used) {
  if (ctx.stage.on(Switch::SevenSlots)) {
    const int slot = std::countr_one(used);
    if (slot >= kFireballSlots) {
      ctx.events.add(fire_event(ctx.stage, EventType::Dropped, fire), fire.cause);
      return;
    }
    fire.slot = slot;
    used |= 1U << slot;
  }
  fire.running = true;
  report_explosion(ctx, fire, fire.origin());
}

// In turn, a fireball that a thing sets off is lit in that thing's turn. The others are lit first.
void light_or_defer(TickContext& ctx, unsigned& used) {
  std::vector<Explosion>& fires = ctx.scratch.fires;
  const auto unlit = std::ranges::find(fires, false, &Explosion::running);
  sort_if_together(ctx, std::span(unlit, fires.end()));
  order_explosions(ctx, {unlit, fires.end()});
  for (auto fire = unlit; fire != fires.end(); ++fire) {
    if (const Thing* owner = turn_taker(ctx, fire->thing)) {
      ctx.scratch.fire_touches.push_back(
          {owner->rank, owner->id, static_cast<int>(fire - fires.begin()), true});
    } else {
      light(ctx, *fire, used);
    }
  }
}

void find_touches(TickContext& ctx) {
  const World& world = ctx.world;
  const std::vector<Explosion>& fires = ctx.scratch.fires;
  std::int64_t work = 0;
  for (const Explosion& fire : fires)
    work += world.blockmap.work_to_search(fireball_area(ctx.stage, fire).grown(ctx.stage.largest_extent));
  if (work > ctx.stage.mission().limits.blast_work) {
    report_limit(ctx, LimitMet::BlastWork, fires.size());
    return;
  }
  for (int index = 0; index < std::ssize(fires); ++index) {
    const Box box = fireball_area(ctx.stage, fires[index]);
    world.blockmap.for_each_under(box.grown(ctx.stage.largest_extent), [&](std::uint32_t slot) {
      const Thing& thing = world.things[slot];
      if (thing.category != Category::Plane && is_alive(thing) && world.box_of(thing).overlaps(box))
        ctx.scratch.fire_touches.push_back({thing.rank, thing.id, index, false});
    });
  }
}

// Several fireballs count as one.
void scorch_thing(TickContext& ctx, std::span<const FireTouch> touches, unsigned& used) {
  std::vector<Explosion>& fires = ctx.scratch.fires;
  std::vector<EventId>& causes = ctx.scratch.causes;
  const Thing& thing = ctx[touches[0].thing];
  for (const FireTouch& touch : touches)
    if (touch.lights) light(ctx, fires[touch.fire], used);
  Event scorch = event_about(ctx.world, EventType::Scorch, thing);
  causes.clear();
  for (const FireTouch& touch : touches) {
    if (const Explosion& fire = fires[touch.fire]; !touch.lights && fire.running) {
      causes.push_back(fire.cause);
      scorch.blame |= fire.blame;
    }
  }
  if (causes.empty()) return;
  const EventId cause = ctx.events.add(scorch, causes);
  if (ctx.world.kind_of(thing).flammable && can_be_hurt(ctx.world, thing, scorch.blame)) {
    deliver(ctx,
            {.victim = thing.id,
             .results = Harm::bit(Result::Hurt),
             .burned = true,
             .blame = scorch.blame,
             .culpable = true},
            cause);
  }
}

void scorch_things(TickContext& ctx) {
  std::vector<FireTouch>& touches = ctx.scratch.fire_touches;
  std::vector<int>& turns = ctx.scratch.turns;
  unsigned used = 0;
  for (const Explosion& fire : ctx.scratch.fires) used |= fire.running ? 1U << fire.slot : 0;
  touches.clear();
  light_or_defer(ctx, used);
  find_touches(ctx);

  std::ranges::sort(touches);
  turns.clear();
  for (int index = 0; index < std::ssize(touches); ++index)
    if (index == 0 || touches[index].thing != touches[index - 1].thing) turns.push_back(index);
  apply_schedule(ctx, ChoicePoint::Victims, std::span(turns), [&](int first) {
    Item item = item_for(ctx.world, ctx[touches[first].thing]);
    item.explosion = ctx.scratch.fires[touches[first].fire].type;
    return item;
  });
  for (const int first : turns) {
    const auto last = std::find_if(touches.begin() + first, touches.end(), [&](const FireTouch& touch) {
      return touch.thing != touches[first].thing;
    });
    scorch_thing(ctx, {touches.begin() + first, last}, used);
  }
}

void scorch_planes(TickContext& ctx, const Explosion& fire) {
  const World& world = ctx.world;
  const FireballOptions& options = options_of(ctx.stage, fire);
  const Box box = fireball_area(ctx.stage, fire);
  for (const Seat& seat : world.seats) {
    const Thing& plane = ctx[seat.plane];
    if (!is_alive(plane) || !world.box_of(plane).overlaps(box)) continue;
    Event scorch = event_about(world, EventType::Scorch, plane);
    scorch.explosion = fire.type;
    scorch.number = fire.slot;
    scorch.blame = fire.blame;
    const EventId cause = ctx.events.add(scorch, fire.cause);
    if (options.damage > 0 && seat.grace == 0 && world.kind_of(plane).flammable &&
        can_be_hurt(world, plane, fire.blame)) {
      deliver(ctx,
              {.victim = plane.id,
               .burned = true,
               .injury = options.damage,
               .grace = options.grace,
               .blame = fire.blame},
              cause);
    }
  }
}

void burn(TickContext& ctx, Explosion& fire) {
  const FireballOptions& options = options_of(ctx.stage, fire);
  if (options.flash) {
    Event flash = fire_event(ctx.stage, EventType::Flash, fire);
    flash.number = static_cast<int>(kFlashColours[fire.age % kFlashColours.size()]);
    ctx.events.add(flash, fire.cause);
  }
  if (fire.age == 0) {
    ctx.events.add(fire_event(ctx.stage, EventType::Sparkle, fire, {options.sparkle_x, options.sparkle_y}),
                   fire.cause);
  }
  Event shown = fire_event(ctx.stage, EventType::Burn, fire);
  shown.frame = fire.age % options.pictures;
  shown.amount = ++fire.age;
  ctx.events.add(shown, fire.cause);
  scorch_planes(ctx, fire);
  if (fire.age >= options.ticks) {
    ctx.events.add(fire_event(ctx.stage, EventType::Smoke, fire, {options.smoke_x, options.smoke_y}),
                   fire.cause);
  } else {
    ctx.scratch.kept.push_back(fire);
  }
}

}  // namespace

Box fireball_area(const Stage& stage, const Explosion& fireball) {
  const FireballOptions& options = options_of(stage, fireball);
  const int left = fireball.x.whole() + options.corner_x * options.tile;
  const int bottom = fireball.y.whole() + options.corner_y * options.tile;
  return {left, bottom, left + options.width * options.tile - 1, bottom + options.height * options.tile - 1};
}

void add_fireball(TickContext& ctx, Explosion& fireball) { ctx.scratch.fires.push_back(std::move(fireball)); }

void burn_fireballs(TickContext& ctx) {
  std::vector<Explosion>& fires = ctx.scratch.fires;
  if (fires.empty()) return;
  begin_phase(ctx, Phase::Fireballs);
  scorch_things(ctx);
  end_phase(ctx);

  std::erase_if(fires, [](const Explosion& fire) { return !fire.running; });
  std::ranges::sort(fires, [](const Explosion& a, const Explosion& b) {
    return a.slot != b.slot ? a.slot < b.slot : a < b;
  });
  order_explosions(ctx, fires);
  begin_phase(ctx, Phase::Fireballs);
  for (Explosion& fire : fires) burn(ctx, fire);
  fires.clear();
  end_phase(ctx);
}

}  // namespace sortie::sim
