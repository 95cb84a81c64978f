// A match to bytes and back, so that its lobby, its people and its standings outlast the server's process.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "match/services.h"
#include "match/session.h"

namespace sortie::match {

// A round as a server that was killed left it.
struct Unfinished {
  std::string id;
  sim::World world;
  recording::Lineup lineup;
  Claims claims;
  std::unique_ptr<recording::Writer> writer;
  std::optional<Saved> saved;  // A released server saved none.
};

std::string encode_playlist(const Playlist& playlist);
std::string encode_state(const Session& session);

// These throw std::invalid_argument if what was saved makes no sense. The session must be new.

Settings decode_playlist(const std::string& bytes, const Timeouts& timeouts);
// To a lobby: that of the next round, if the last had ended.
void restore_lobby(Session& session, const std::string& state, wire::Time now);
// To the round, which has these settings, waiting for its players.
void restore_round(Session& session, Settings settings, Unfinished unfinished, wire::Time now);

}  // namespace sortie::match
