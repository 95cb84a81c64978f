#include "entries/local_game.h"

#include <optional>
#include <utility>

#include "codec/teams.h"
#include "entries/entry.h"
#include "entries/keys.h"
#include "entries/presenter.h"

namespace sortie::web {
namespace {

struct LocalPlay {
  std::unique_ptr<client::LocalGame> game;
  client::Keys keys;
  Presenter presenter;
  client::Preview preview;
  std::optional<sim::Input> previewed_keys;
};

std::optional<LocalPlay> local_play;

void add_standing(const client::LocalGame& game, Reply& reply) {
  reply.add("scores", game.scoreboard());
  reply.add("names", game.names());
  reply.add("over", game.world().over());
}

}  // namespace

void start_local_game(std::unique_ptr<client::LocalGame> game) {
  local_play.emplace().game = std::move(game);
}

SORTIE_ENTRY(game_keyframe) {
  LocalPlay& play = local_play.value();
  const sim::World& world = play.game->world();
  v1::Keyframe keyframe;
  play.presenter.write_keyframe(world, keyframe);
  play.previewed_keys.reset();
  v1::Roster roster;
  codec::add_teams(*world.stage, roster);
  reply.add("keyframe", keyframe);
  reply.add("seat", play.game->seat());
  reply.add("teams", roster.teams());
  reply.add("goal", codec::goal_text(*world.stage));
  add_standing(*play.game, reply);
}

SORTIE_ENTRY(game_keys) { hold_keys(call, local_play.value().keys); }

SORTIE_ENTRY(game_step) {
  LocalPlay& play = local_play.value();
  play.game->step(play.keys.take());
  play.previewed_keys.reset();
  v1::SealedTick tick;
  play.presenter.write_tick(play.game->world(), play.game->events(), play.game->names(), tick);
  reply.add("tick", tick);
  add_standing(*play.game, reply);
}

SORTIE_ENTRY(game_motion) {
  LocalPlay& play = local_play.value();
  const sim::World& world = play.game->world();
  const sim::Input keys = play.keys.peek();
  if (std::exchange(play.previewed_keys, keys) != keys) {
    play.preview.predict(world, play.game->seat(), world.tick,
                         [&](const sim::World& /*world*/) { return play.game->next_inputs(keys); });
  }
  play.presenter.add_motion(play.preview.at(call.args.at("fraction")), reply);
}

SORTIE_ENTRY(game_recording) { reply.bytes = local_play.value().game->recording(); }

}  // namespace sortie::web
