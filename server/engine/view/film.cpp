#include "view/film.h"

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

// Of the things that were there as the tick began, each where the tick left it.
void write_sights(const sim::World& before, const sim::World& after, const sim::Event& blast,
                  v1::FilmFrame& out) {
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
        const sim::Thing* const is = after.find(was.id);
        const sim::Vector centre = after.centre_of(is != nullptr ? *is : was);
        const sim::Pixel end = sim::pixel_of(centre);
        const int span = std::max(sim::magnitude(end.x - origin.x), sim::magnitude(end.y - origin.y));
        if (!sim::is_alive(was) || span - before.radius_of(was).whole() >= blast.amount) continue;
        v1::SightLine& line = *out.add_sights();
        line.set_from_x(origin.x);
        line.set_from_y(origin.y);
        line.set_to_x(end.x);
        line.set_to_y(end.y);
        // The walls that a blast breaks still give cover from it.
        line.set_clear(sim::can_see(before, centre, from) ||
                       (!sim::runs_into_any_wall(before, centre, from) && sim::can_see(after, centre, from)));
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
    if (events[index].type != sim::EventType::Explosion) continue;
    const sim::StagedExplosion& type = after.stage->explosions[events[index].explosion];
    if (type.style == sim::Style::Blast && type.blast.sight) write_sights(before, after, events[index], out);
  }
}

void write_film(recording::Playback& playback, sim::Tick until, v1::Film& out) {
  sim::World before = playback.world();
  recording::Lineup lineup = playback.lineup();
  out.set_match(text::printable(playback.label().match));
  out.set_cell_size(sim::Blockmap::kCellSize);
  write_names(lineup, *out.mutable_names());
  out.mutable_start()->set_tick(before.tick);
  codec::encode(before.stage->setup, *out.mutable_start()->mutable_setup());
  write_view(before, *out.mutable_start()->mutable_view());

  std::size_t bytes = 0;
  while (before.tick < until && out.frames_size() < kMaxFilmFrames && bytes < kFilmBytes && playback.step()) {
    v1::FilmFrame& frame = *out.add_frames();
    if (playback.lineup().names != lineup.names)
      write_names(lineup = playback.lineup(), *frame.mutable_names());
    write_film_frame(before, playback.world(), playback.events(), playback.names(), frame);
    write_chat(playback.chat(), frame);
    bytes += frame.ByteSizeLong();
    before = playback.world();
  }
  out.set_first_tick(playback.first_tick());
  out.set_last_tick(playback.last_tick());
  if (playback.flaw()) out.set_flaw(playback.flaw()->message);
}

}  // namespace sortie::view
