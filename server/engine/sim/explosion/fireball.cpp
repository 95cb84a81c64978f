#include "sim/explosion/fireball.h"

#include <algorithm>
#include <bit>

#include "sim/explosion/detonate.h"
#include "sim/damage/explode.h"
#include "sim/rules/kill_table.h"
#include "sim/tick/order.h"
#include "sim/phase/phase.h"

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
  const Box box = fireball_box(stage, fire);
  const int tile = options_of(stage, fire).tile;
  return {.type = type,
          .x = box.left + tiles.x * tile,
          .y = box.bottom + tiles.y * tile,
          .explosion = fire.type,
          .number = fire.slot};
}

// `used` has a bit for each slot that is burning.
void light(Step& step, Explosion& fire, unsigned& used) {
  if (step.stage.on(Switch::SevenSlots)) {
    const int slot = std::countr_one(used);
    if (slot >= kFireballSlots) {
      step.events.add(fire_event(step.stage, EventType::Dropped, fire), fire.cause);
      return;
    }
    fire.slot = slot;
    used |= 1U << slot;
  }
  fire.running = true;
  announce(step, fire, fire.origin());
}

void order_fires(Step& step, std::span<Explosion> fires) {
  apply_schedule(step, ChoicePoint::Detonations, fires,
                 [&](const Explosion& fire) { return item_for(step.stage, fire); });
}

// In turn, a fireball that a thing sets off is lit in that thing's turn. The others are lit first.
void light_or_hand_out(Step& step, unsigned& used) {
  std::vector<Explosion>& fires = step.scratch.fires;
  const auto unlit = std::ranges::find(fires, false, &Explosion::running);
  if (!step.in_turn) std::sort(unlit, fires.end());
  order_fires(step, {unlit, fires.end()});
  for (auto fire = unlit; fire != fires.end(); ++fire) {
    const Thing* owner = step.in_turn ? step.world.find(fire->thing) : nullptr;
    if (owner != nullptr) {
      step.scratch.fire_touches.push_back(
          {owner->rank, owner->id, static_cast<int>(fire - fires.begin()), true});
    } else {
      light(step, *fire, used);
    }
  }
}

void find_touches(Step& step) {
  const World& world = step.world;
  const std::vector<Explosion>& fires = step.scratch.fires;
  std::int64_t work = 0;
  for (const Explosion& fire : fires)
    work += world.blockmap.work_to_search(fireball_box(step.stage, fire).grown(step.stage.largest_extent));
  if (work > step.stage.mission().limits.blast_work) {
    report_limit(step, LimitMet::BlastWork, fires.size());
    return;
  }
  for (int index = 0; index < std::ssize(fires); ++index) {
    const Box box = fireball_box(step.stage, fires[index]);
    world.blockmap.for_each_under(box.grown(step.stage.largest_extent), [&](std::uint32_t slot) {
      const Thing& thing = world.things[slot];
      if (thing.category != Category::Plane && is_alive(thing) && world.box_of(thing).overlaps(box))
        step.scratch.fire_touches.push_back({thing.rank, thing.id, index, false});
    });
  }
}

// Several fireballs count as one.
void take_turn(Step& step, std::span<const FireTouch> touches, unsigned& used) {
  std::vector<Explosion>& fires = step.scratch.fires;
  std::vector<EventId>& causes = step.scratch.causes;
  const Thing& thing = step[touches[0].thing];
  for (const FireTouch& touch : touches)
    if (touch.lights) light(step, fires[touch.fire], used);
  Event scorch = event_about(step.world, EventType::Scorch, thing);
  causes.clear();
  for (const FireTouch& touch : touches) {
    if (const Explosion& fire = fires[touch.fire]; !touch.lights && fire.running) {
      causes.push_back(fire.cause);
      scorch.blame |= fire.blame;
    }
  }
  if (causes.empty()) return;
  const EventId cause = step.events.add(scorch, causes);
  if (step.world.kind_of(thing).flammable && can_be_hurt(step.world, thing, scorch.blame)) {
    deliver(step,
            {.victim = thing.id,
             .results = Harm::bit(Result::Hurt),
             .burned = true,
             .blame = scorch.blame,
             .careless = true},
            cause);
  }
}

void give_things_their_turns(Step& step) {
  std::vector<FireTouch>& touches = step.scratch.fire_touches;
  std::vector<int>& turns = step.scratch.turns;
  unsigned used = 0;
  for (const Explosion& fire : step.scratch.fires) used |= fire.running ? 1U << fire.slot : 0;
  touches.clear();
  light_or_hand_out(step, used);
  find_touches(step);

  std::ranges::sort(touches);
  turns.clear();
  for (int index = 0; index < std::ssize(touches); ++index)
    if (index == 0 || touches[index].thing != touches[index - 1].thing) turns.push_back(index);
  apply_schedule(step, ChoicePoint::Victims, std::span(turns), [&](int first) {
    Item item = item_for(step.world, step[touches[first].thing]);
    item.explosion = step.scratch.fires[touches[first].fire].type;
    return item;
  });
  for (const int first : turns) {
    const auto last = std::find_if(touches.begin() + first, touches.end(), [&](const FireTouch& touch) {
      return touch.thing != touches[first].thing;
    });
    take_turn(step, {touches.begin() + first, last}, used);
  }
}

void touch_planes(Step& step, const Explosion& fire) {
  const World& world = step.world;
  const FireballOptions& options = options_of(step.stage, fire);
  const Box box = fireball_box(step.stage, fire);
  for (const Seat& seat : world.seats) {
    const Thing& plane = step[seat.plane];
    if (!is_alive(plane) || !world.box_of(plane).overlaps(box)) continue;
    Event scorch = event_about(world, EventType::Scorch, plane);
    scorch.explosion = fire.type;
    scorch.number = fire.slot;
    scorch.blame = fire.blame;
    const EventId cause = step.events.add(scorch, fire.cause);
    if (options.damage > 0 && seat.grace == 0 && world.kind_of(plane).flammable &&
        can_be_hurt(world, plane, fire.blame)) {
      deliver(step,
              {.victim = plane.id,
               .burned = true,
               .injury = options.damage,
               .grace = options.grace,
               .blame = fire.blame},
              cause);
    }
  }
}

void burn(Step& step, Explosion& fire) {
  const FireballOptions& options = options_of(step.stage, fire);
  if (options.flash) {
    Event flash = fire_event(step.stage, EventType::Flash, fire);
    flash.number = static_cast<int>(kFlashColours[fire.age % kFlashColours.size()]);
    step.events.add(flash, fire.cause);
  }
  if (fire.age == 0) {
    step.events.add(fire_event(step.stage, EventType::Sparkle, fire, {options.sparkle_x, options.sparkle_y}),
                    fire.cause);
  }
  Event shown = fire_event(step.stage, EventType::Burn, fire);
  shown.frame = fire.age % options.pictures;
  shown.amount = ++fire.age;
  step.events.add(shown, fire.cause);
  touch_planes(step, fire);
  if (fire.age >= options.ticks) {
    step.events.add(fire_event(step.stage, EventType::Smoke, fire, {options.smoke_x, options.smoke_y}),
                    fire.cause);
  } else {
    step.scratch.kept.push_back(fire);
  }
}

}  // namespace

Box fireball_box(const Stage& stage, const Explosion& fireball) {
  const FireballOptions& options = options_of(stage, fireball);
  const int left = fireball.x.whole() + options.corner_x * options.tile;
  const int bottom = fireball.y.whole() + options.corner_y * options.tile;
  return {left, bottom, left + options.width * options.tile - 1, bottom + options.height * options.tile - 1};
}

void burn_fireballs(Step& step) {
  std::vector<Explosion>& fires = step.scratch.fires;
  if (fires.empty()) return;
  const bool in_turn = step.stage.on(Switch::FireballsInTurn);
  begin_phase(step, in_turn);
  give_things_their_turns(step);
  end_phase(step);

  std::erase_if(fires, [](const Explosion& fire) { return !fire.running; });
  std::ranges::sort(fires, [](const Explosion& a, const Explosion& b) {
    return a.slot != b.slot ? a.slot < b.slot : a < b;
  });
  order_fires(step, fires);
  begin_phase(step, in_turn);
  for (Explosion& fire : fires) burn(step, fire);
  fires.clear();
  end_phase(step);
}

}  // namespace sortie::sim
