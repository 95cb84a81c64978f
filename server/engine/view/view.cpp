#include "view/view.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "codec/progress.h"
#include "pilot/pilot.h"
#include "sim/explosion/burst_layout.h"
#include "sim/explosion/cascade_layout.h"
#include "sim/step.h"

namespace sortie::view {
namespace {

// In a tick. One burst may have nearly so many cells, and a mission may set off thousands at once.
constexpr int kMaxDrawingWork = 100'000;

// Timers and the like change all the time, and are nothing to a thin client.
auto shown_part(const sim::Thing& thing) {
  return std::tuple(thing.id, thing.kind, thing.status, thing.side, thing.seat, thing.corner(),
                    thing.velocity(), thing.angle, thing.health, thing.picture);
}

float as_float(sim::Fixed value) { return static_cast<float>(value.raw) / sim::Fixed::kOne; }

void write_thing(const sim::World& world, const sim::Thing& thing, v1::ThingView& out) {
  out.set_id(thing.id.value);
  out.set_kind(world.kind_of(thing).name);
  out.set_category(std::string(name_of(thing.category)));
  out.set_status(std::string(name_of(thing.status)));
  out.set_side(thing.side);
  if (thing.seat != sim::kNone) out.set_seat(thing.seat);
  out.set_x(thing.corner().x);
  out.set_y(thing.corner().y);
  out.set_vx(as_float(thing.vx));
  out.set_vy(as_float(thing.vy));
  out.set_angle(thing.angle);
  out.set_health(thing.health);
  const sim::Picture& picture = world.picture_of(thing);
  out.set_sprite(picture.sprite);
  out.set_frame(picture.frame);
  out.set_transform(static_cast<std::uint32_t>(picture.transform));
  out.set_width(picture.width);
  out.set_height(picture.height);
}

void write_seat(const sim::World& world, int index, v1::SeatView& out) {
  const sim::Seat& seat = world.seats[index];
  out.set_seat(index);
  out.set_plane(seat.plane.value);
  out.set_team(world.stage->setup.berths[index].team);
  out.set_home_x(seat.home_x);
  out.set_home_y(seat.home_y);
  out.set_parked(seat.parked);
  out.set_inverted(seat.inverted());
  out.set_speed(seat.speed);
  out.set_throttle(seat.throttle);
  out.set_fuel(seat.fuel);
  out.set_rounds(seat.rounds);
  out.set_bombs(seat.bombs);
  out.set_missiles(seat.missiles);
  out.set_flares(seat.flares);
  out.set_score(seat.score);
  out.set_kills(seat.kills);
  out.set_deaths(seat.deaths);
  out.set_lives(world.stage->loadouts[index].lives);
  out.set_protection(seat.protection);
}

void write_progress(const sim::World& world, v1::ProgressView& out) {
  const sim::Mission& mission = world.stage->mission();
  for (const sim::Zone& zone : mission.zones) {
    v1::ZoneView& shown = *out.add_zones();
    shown.set_name(zone.name);
    shown.set_left(zone.left);
    shown.set_right(zone.right);
    shown.set_bottom(zone.bottom);
    shown.set_top(std::min(zone.top, mission.sky));
    shown.set_side(codec::side_of_zone(world, out.zones_size() - 1));
  }
  for (const sim::Thing* thing : codec::marked_things(world)) out.add_marked(thing->id.value);
  for (int seat = 0; seat < world.stage->seats(); ++seat) {
    v1::SeatProgressView& shown = *out.add_seats();
    for (const int zone : codec::live_zones(world, seat)) shown.add_live_zones(zone);
    for (const codec::Phrase& phrase : codec::progress_line(world, seat)) {
      v1::PhraseView& piece = *shown.add_line();
      piece.set_text(phrase.text);
      piece.set_side(phrase.side);
      if (phrase.seat != sim::kNone) piece.set_seat(phrase.seat);
    }
  }
}

void write_capacity(const sim::World& world, int seat, v1::Capacity& out) {
  const sim::Loadout& full = world.stage->loadouts[seat];
  const bool missiles = world.stage->game().missiles;
  out.set_throttle(sim::kMaxThrottle);
  out.set_fuel(full.fuel);
  out.set_rounds(full.gun.count);
  out.set_bombs(full.bomb.count);
  out.set_missiles(missiles ? full.missile.count : 0);
  out.set_flares(missiles ? full.flare.count : 0);
  out.set_health(world.kind_of(world.plane_of(seat)).health);
}

// These two return their work: the cells looked at, or the puffs allowed and their poses.
int write_burst(const sim::World& world, const sim::BurstOptions& options, const sim::Event& event,
                v1::ExplosionView& out) {
  const sim::BurstStart start{{event.x, event.y}, event.amount < 0, event.seed};
  int work = 0;
  for (int index = 0; index < sim::burst_frame_count(options); ++index) {
    const sim::BurstFrame frame = sim::burst_frame(world, options, start, index);
    work += (2 * frame.extent + 1) * (2 * frame.extent + 1);
    v1::BurstFrameView& shown = *out.add_frames();
    shown.set_start_milliseconds(frame.start_milliseconds);
    shown.set_end_milliseconds(frame.end_milliseconds);
    shown.set_cell_size(options.cell);
    for (const sim::BurstCell& cell : frame.cells) {
      v1::BurstCellView& lit = *shown.add_cells();
      lit.set_x(cell.centre.x);
      lit.set_y(cell.centre.y);
      lit.set_colour(std::string(name_of(cell.colour)));
      if (cell.glyph != 0) lit.set_glyph(std::string(1, cell.glyph));
    }
  }
  return work;
}

int write_cascade(const sim::World& world, const sim::CascadeOptions& options, const sim::Event& event,
                  v1::ExplosionView& out) {
  const sim::Pixel wind{world.stage->mission().wind_x, world.stage->mission().wind_y};
  for (const sim::Puff& puff : sim::cascade_layout(options, event.seed)) {
    const int start = sim::puff_start_tick(options, puff) * sim::kTickMilliseconds;
    v1::PuffView& shown = *out.add_puffs();
    shown.set_start_milliseconds(start);
    shown.set_frame_milliseconds(puff.frame_milliseconds);
    shown.set_radius(sim::puff_radius(options, puff));
    for (int frame = 0; frame < options.frames; ++frame) {
      const auto pose = sim::puff_pose(options, puff, wind, start + frame * puff.frame_milliseconds);
      if (!pose) break;
      v1::PuffPoseView& placed = *shown.add_poses();
      placed.set_x(event.x + pose->offset.x);
      placed.set_y(event.y + pose->offset.y);
      placed.set_rotation(pose->rotation);
    }
  }
  return options.max_nodes + out.puffs_size() * options.frames;
}

}  // namespace

void write_view(const sim::World& world, v1::View& out) {
  write_changes(sim::State{}, world, out);
  for (int seat = 0; seat < std::ssize(world.seats); ++seat)
    write_capacity(world, seat, *out.add_capacities());
}

void write_changes(const sim::State& before, const sim::World& after, v1::View& out) {
  for (std::size_t slot = 0; slot < std::max(before.things.size(), after.things.size()); ++slot)
    write_row_changes(before, after, slot, out);
  write_ground_changes(before, after, out);
  write_other_changes(before, after, out);
}

void write_row_changes(const sim::State& before, const sim::World& after, std::size_t slot, v1::View& out) {
  static constexpr sim::Thing kNoThing;
  const sim::Thing& was = slot < before.things.size() ? before.things[slot] : kNoThing;
  const sim::Thing& is = slot < after.things.size() ? after.things[slot] : kNoThing;
  if (was.exists() && (!is.exists() || is.id != was.id)) out.add_gone(was.id.value);
  if (is.exists() && shown_part(is) != shown_part(was)) write_thing(after, is, *out.add_things());
}

void write_ground_changes(const sim::State& before, const sim::State& after, v1::View& out) {
  if (before.ground == after.ground) return;
  v1::GroundPatch* patch = nullptr;
  for (std::size_t x = 0; x < after.ground.size(); ++x) {
    if (x < before.ground.size() && before.ground[x] == after.ground[x]) {
      patch = nullptr;
      continue;
    }
    if (patch == nullptr) {
      patch = out.add_ground();
      patch->set_x(x);
    }
    patch->add_heights(after.ground[x]);
  }
}

void write_other_changes(const sim::State& before, const sim::World& after, v1::View& out) {
  for (int seat = 0; seat < std::ssize(after.seats); ++seat)
    if (seat >= std::ssize(before.seats) || before.seats[seat] != after.seats[seat])
      write_seat(after, seat, *out.add_seats());
  for (const int wall : after.broken_walls)
    if (!std::ranges::binary_search(before.broken_walls, wall)) out.add_broken_walls(wall);
  if (codec::progress_changed(before, after)) write_progress(after, *out.mutable_progress());
}

void write_explosions(const sim::World& world, const sim::Events& events, v1::SealedTick& out) {
  for (int index = 0, work = 0; index < events.size() && work < kMaxDrawingWork; ++index) {
    const sim::Event& event = events[index];
    if (event.type != sim::EventType::Explosion) continue;
    const sim::StagedExplosion& type = world.stage->explosions[event.explosion];
    if (type.style != sim::Style::Burst && type.style != sim::Style::Cascade) continue;
    v1::ExplosionView& shown = *out.add_explosions();
    shown.set_event(index);
    shown.set_explosion(type.name);
    if (type.style == sim::Style::Burst)
      work += write_burst(world, type.burst, event, shown);
    else
      work += write_cascade(world, type.cascade, event, shown);
  }
}

v1::Envelope preview_of(const sim::World& world, int seat, std::span<const sim::Input> keys) {
  sim::World after = world;
  sim::Scratch scratch;
  sim::Events events;
  std::vector<sim::Input> inputs(seat + 1);
  for (const sim::Input bits : keys) {
    inputs[seat] = pilot::assist(after, seat, bits);
    sim::step(after, inputs, {}, scratch, events);
  }

  v1::Envelope message;
  message.mutable_preview()->set_tick(after.tick - 1);
  const sim::Thing& plane = after.plane_of(seat);
  if (!sim::is_alive(world.plane_of(seat)) || !sim::is_alive(plane)) return message;
  v1::View& view = *message.mutable_preview()->mutable_view();
  write_seat(after, seat, *view.add_seats());
  write_thing(after, plane, *view.add_things());
  for (const sim::Thing& thing : after.things)
    if (thing.exists() && thing.source == plane.id && world.find(thing.id) == nullptr)
      write_thing(after, thing, *view.add_things());
  return message;
}

}  // namespace sortie::view
