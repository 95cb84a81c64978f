// What someone asks of a new match, on a command line or over the wire, and the settings that follow.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "match/settings.h"

namespace sortie::v1 {
class CreateMatch;
}

namespace sortie::match {

inline constexpr int kDefaultSeats = 2;
inline constexpr std::size_t kMaxPlaylistRounds = 32;

// Whatever the request leaves out is as in `defaults`, which need have no stage. Opens no file. Throws
// std::invalid_argument, naming the setting that is wrong.
Settings make_settings(const Request& request, sim::Mission mission, const Settings& defaults = {});

// What `over` leaves out is as in `under`.
Request overlay(Request under, const Request& over);

// Those of `base` with `changes` laid over them, and no playlist. Throws std::invalid_argument.
Settings change_settings(const Settings& base, const Request& changes);

// Throws std::invalid_argument, naming the round that cannot be played.
void check_playlist(const Settings& settings);

// Its own and those of its playlist.
std::vector<const sim::Mission*> missions_of(const Request& request);

// All but the missions, which a client uploads or names as it sees fit.
void encode(const Request& request, v1::CreateMatch& out);

// These two are for a request from anyone, and throw wire::ProtocolError.

// Loads its missions, and adds what their reader had to say to `warnings`.
Request decode_request(const v1::CreateMatch& message, std::vector<std::string>& warnings);
// Lays it over a server's own settings, mission and playlist.
Settings apply_request(Request request, const Settings& defaults);

}  // namespace sortie::match
