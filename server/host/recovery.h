// Brings back the matches that the last server on a folder left: rounds in mid-play from their recordings,
// and lobbies, results and standings from what each match saved.
#pragma once

#include <memory>
#include <vector>

#include "host/match_host.h"
#include "host/storage/saved_match.h"

namespace sortie::host {

// One for each name, and not yet opened. What is damaged is logged and set aside; a match that loses its
// round that way keeps its lobby, and one that loses its lobby keeps its round.
std::vector<std::shared_ptr<MatchHost>> recover_matches(const HostContext& context,
                                                        const SavedMatchFolder& folder);

}  // namespace sortie::host
