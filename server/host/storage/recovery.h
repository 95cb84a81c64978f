// Brings back the matches that the last server on a folder left: rounds in mid-play from their recordings,
// and lobbies, results and standings from what each match saved.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "host/storage/match_store.h"

namespace sortie::host {

struct RecoveredMatch {
  struct Round {
    match::Settings settings;
    match::Unfinished unfinished;
  };

  // Throws std::invalid_argument if the round makes no sense.
  void revive(std::optional<match::Match>& match, match::Services services, wire::Time now) &&;

  std::shared_ptr<MatchStore> store;
  match::Timeouts timeouts;
  match::Saved lobby;  // Unless it has a round.
  std::optional<Round> round;
};

// Calls `host` with one match for each name. What is damaged is logged and set aside; a match that loses its
// round that way keeps its lobby, and one that loses its lobby keeps its round. What the system will not let
// it read is left as it is, for the next start. Throws disk::FileError if it cannot even list the folder.
void recover_matches(Storage& storage, const std::function<std::string()>& make_secret,
                     const std::function<void(RecoveredMatch)>& host);

}  // namespace sortie::host
