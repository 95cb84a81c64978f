// A recording as a thin client can show it: a view, and then each tick's changes, events and sight lines.
#pragma once

#include <span>
#include <string>

#include "recording/playback.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::view {

// Plays on from where the playback stands, to `until` at the furthest. It stops sooner to keep a film small,
// but not before one tick.
void write_film(recording::Playback& playback, sim::Tick until, v1::Film& out);

// Plays one tick, and writes all of it but the names. Returns false at the end.
bool play_frame(recording::Playback& playback, v1::FilmFrame& out);

// The tick that led from `before` to `after`.
void write_film_frame(const sim::World& before, const sim::World& after, const sim::Events& events,
                      std::span<const std::string> names, v1::FilmFrame& out);

}  // namespace sortie::view
