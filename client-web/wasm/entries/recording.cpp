// Playing a recording.
#include <optional>

#include "codec/scoreboard.h"
#include "entries/entry.h"
#include "recording/playback.h"
#include "sim/world/hash.h"
#include "view/film.h"

namespace sortie::web {
namespace {

std::optional<recording::Playback> playback;

}  // namespace

SORTIE_ENTRY(open_recording) {
  playback.emplace(recording::from_bytes(std::move(call.bytes), call.args.at("name")));
  reply.add("firstTick", playback->first_tick());
  reply.add("lastTick", playback->last_tick());
}

SORTIE_ENTRY(play_film) {
  v1::Film film;
  view::write_film(playback.value(), call.args.at("until"), film);
  reply.add("film", film);
}

SORTIE_ENTRY(verify_recording) {
  while (playback.value().step()) {
  }
  reply.add("ticks", playback->world().tick);
  reply.add("hash", codec::hash_text(sim::state_hash(playback->world())));
  reply.add("flaw", playback->flaw() ? playback->flaw()->message : "");
}

}  // namespace sortie::web
