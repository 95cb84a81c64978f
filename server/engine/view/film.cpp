#include "view/film.h"

#include <algorithm>
#include <set>

#include "codec/event.h"
#include "codec/state.h"
#include "sim/world/sight.h"
#include "text/text.h"
#include "view/view.h"

namespace sortie::view {
namespace {

constexpr int kMaxFilmFrames = 300;
constexpr std::size_t kFilmBytes = std::size_t{1} << 20;
constexpr int kMaxSightLines = 512;  // In a tick.

void add_sight(const sim::Event& blast, sim::Pixel end, bool clear, v1::FilmFrame& out) {
  if (out.sights_size() == kMaxSightLines) return;
  v1::SightLine& line = *out.add_sights();
  line.set_from_x(blast.x);
  line.set_from_y(blast.y);
  line.set_to_x(end.x);
  line.set_to_y(end.y);
  line.set_clear(clear);
}

// A blast saw each thing that it hurt, where the damage says: by the end of the tick that may be far away.
std::set<sim::ThingId> write_sights_to_victims(const sim::Events& events, int blast, v1::FilmFrame& out) {
  std::set<sim::ThingId> victims;
  for (int index = blast + 1; index < events.size(); ++index) {
    const sim::Event& damage = events[index];
    if (damage.type != sim::EventType::Damage ||
        std::ranges::count(events.causes(index), events.id(blast)) == 0) {
      continue;
    }
    add_sight(events[blast], {damage.x, damage.y}, true, out);
    victims.insert(damage.thing);
  }
  return victims;
}

// Then to the other things that were there as the tick began, each where the tick left it.
void write_sights(const sim::World& before, const sim::World& after, const sim::Events& events, int index,
                  v1::FilmFrame& out) {
  const std::set<sim::ThingId> victims = write_sights_to_victims(events, index, out);
  const sim::Event& blast = events[index];
  const sim::Pixel origin{blast.x, blast.y};
  const sim::Vector from{sim::Fixed::of(blast.x), sim::Fixed::of(blast.y)};
  const sim::Blockmap& blockmap = before.blockmap;
  const sim::Box cells =
      blockmap.cells_under(sim::Box::around(origin, blast.amount + before.stage->largest_radius.whole()));
  for (int row = cells.bottom; row <= cells.top; ++row) {
    for (int column = cells.left; column <= cells.right; ++column) {
      std::uint32_t slot = blockmap.front(blockmap.cell(column, row));
      for (; slot != 0 && out.sights_size() < kMaxSightLines; slot = blockmap.successor(slot)) {
        const sim::Thing& was = before.things[slot];
        if (!sim::is_alive(was) || victims.contains(was.id)) continue;
        const sim::Thing* const is = after.find(was.id);
        const sim::Vector centre = after.centre_of(is != nullptr ? *is : was);
        const sim::Pixel end = sim::pixel_of(centre);
        const int span = std::max(sim::magnitude(end.x - origin.x), sim::magnitude(end.y - origin.y));
        if (span - before.radius_of(was).whole() >= blast.amount) continue;
        // The walls that a blast breaks still give cover from it.
        const bool clear =
            sim::can_see(before, centre, from) ||
            (!sim::runs_into_any_wall(before, centre, from) && sim::can_see(after, centre, from));
        add_sight(blast, end, clear, out);
      }
    }
  }
}

void write_names(const recording::Lineup& lineup, google::protobuf::RepeatedPtrField<std::string>& out) {
  for (const std::string& name : lineup.names) out.Add(text::printable(name));
}

void write_chat(const std::vector<recording::Chat>& lines, v1::FilmFrame& out) {
  for (const recording::Chat& line : lines) {
    v1::Said& said = *out.add_chat();
    if (line.seat != sim::kNone) said.set_seat(line.seat);
    said.set_name(text::printable(line.name));
    said.set_text(text::printable(line.text));
  }
}

}  // namespace

void write_film_frame(const sim::World& before, const sim::World& after, const sim::Events& events,
                      std::span<const std::string> names, v1::FilmFrame& out) {
  v1::SealedTick& tick = *out.mutable_tick();
  tick.set_tick(before.tick);
  write_changes(before, after, *tick.mutable_changes());
  write_explosions(after, events, tick);
  for (int index = 0; index < events.size(); ++index) {
    v1::Event& encoded = *tick.add_events();
    codec::encode(*after.stage, events, index, encoded);
    out.add_sentences(codec::sentence(*after.stage, events, index, names));
    if (codec::is_news(*after.stage, events, index)) tick.add_news(index);
    if (events[index].type != sim::EventType::Explosion) continue;
    const sim::StagedExplosion& type = after.stage->explosions[events[index].explosion];
    if (type.style == sim::Style::Blast && type.blast.sight && out.sights_size() < kMaxSightLines)
      write_sights(before, after, events, index, out);
  }
}

bool play_frame(recording::Playback& playback, v1::FilmFrame& out) {
  const sim::World before = playback.world();
  if (!playback.step()) return false;
  write_film_frame(before, playback.world(), playback.events(), playback.names(), out);
  write_chat(playback.chat(), out);
  return true;
}

void write_film(recording::Playback& playback, sim::Tick until, v1::Film& out) {
  const sim::World& world = playback.world();
  recording::Lineup lineup = playback.lineup();
  out.set_match(text::printable(playback.label().match));
  out.set_cell_size(sim::Blockmap::kCellSize);
  write_names(lineup, *out.mutable_names());
  out.mutable_start()->set_tick(world.tick);
  codec::encode(world.stage->setup, *out.mutable_start()->mutable_setup());
  write_view(world, *out.mutable_start()->mutable_view());

  std::size_t bytes = 0;
  while (world.tick < until && out.frames_size() < kMaxFilmFrames && bytes < kFilmBytes) {
    v1::FilmFrame frame;
    if (!play_frame(playback, frame)) break;
    if (playback.lineup().names != lineup.names)
      write_names(lineup = playback.lineup(), *frame.mutable_names());
    bytes += frame.ByteSizeLong();
    *out.add_frames() = std::move(frame);
  }
  out.set_first_tick(playback.first_tick());
  out.set_last_tick(playback.last_tick());
  if (playback.flaw()) out.set_flaw(playback.flaw()->message);
}

}  // namespace sortie::view
