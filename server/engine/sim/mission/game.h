// How a mission is played and won, and the limits on what it may ask of a tick.
#pragma once

#include <cstdint>

#include "sim/core/fields.h"
#include "sim/core/ids.h"

namespace sortie::sim {

enum class Mode : std::uint8_t {
  FreeForAll,   // every seat for itself, though each still has a side whose buildings are its own
  Teams,        // a side is a team
  Cooperative,  // the first `crew` seats are one team, and the rest another
};
constexpr auto names(Mode /*tag*/) { return words("free-for-all", "teams", "cooperative"); }

// Whatever the goal, the last team with a plane to fly wins, and at the time limit the best score does.
enum class Goal : std::uint8_t {
  Score,     // reach the score limit, if there is one
  Targets,   // destroy the other sides' buildings and balloons
  Survival,  // outlast the others
};
constexpr auto names(Goal /*tag*/) { return words("score", "targets", "survival"); }

// What `lives` of 0 means when the goal is survival.
inline constexpr int kSurvivalLives = 5;
inline constexpr int kMaxProtection = 600;

struct Game {
  Mode mode = Mode::FreeForAll;
  int crew = 1;
  Goal goal = Goal::Score;
  // 0 is no limit, for each of these three.
  int score_limit = 0;
  int lives = 0;
  int time_limit = 0;  // ticks
  bool friendly_fire = true;
  bool seeded_start = false;  // planes start in the air, at places drawn from the seed

  int level = 0;  // speeds, and the toughness and fire of buildings
  bool missiles = false;
  bool wounded = false;  // a first light hit only wounds a plane
  bool animals = true;
  bool big_explosions = true;

  int protection = 0;      // ticks for which nothing hurts a new plane, unless it fires
  bool one_score = false;  // Under points_to_opponent, side 1 pays for its own losses, and nobody gains.

  bool operator==(const Game&) const = default;
  static constexpr void fields(auto&& field) {
    field("mode", &Game::mode, kAnyValue);
    field("crew", &Game::crew, between(1, kMaxSeats));
    field("goal", &Game::goal, kAnyValue);
    field("score_limit", &Game::score_limit, between(0, 1'000'000'000));
    field("lives", &Game::lives, between(0, 1000));
    field("time_limit", &Game::time_limit, between(0, 1'000'000'000));
    field("friendly_fire", &Game::friendly_fire, kAnyValue);
    field("seeded_start", &Game::seeded_start, kAnyValue);
    field("level", &Game::level, between(0, 16));
    field("missiles", &Game::missiles, kAnyValue);
    field("wounded", &Game::wounded, kAnyValue);
    field("animals", &Game::animals, kAnyValue);
    field("big_explosions", &Game::big_explosions, kAnyValue);
    field("protection", &Game::protection, since(2, between(0, kMaxProtection)));
    field("one_score", &Game::one_score, since(2));
  }
};

// Counts, never times, so that every replica meets them on the same tick. Meeting one is a Limit event.
struct Limits {
  int things = 20'000;         // in the world at once; beyond it none is created
  int explosions = 20'000;     // waiting or running at once; beyond it they are dropped
  int contacts = 100'000;      // overlapping pairs in a tick; beyond it things pass through each other
  int blast_work = 500'000;    // cells and things searched by a tick's explosions; the rest wait a tick
  int trigger_work = 200'000;  // tests and actions of a tick's triggers; beyond it no more fire

  bool operator==(const Limits&) const = default;
  static constexpr void fields(auto&& field) {
    field("things", &Limits::things, between(kMaxSeats, ThingId::kSlots - 1));
    field("explosions", &Limits::explosions, between(1, 250'000));
    field("contacts", &Limits::contacts, between(1, 2'000'000));
    field("blast_work", &Limits::blast_work, between(1, 4'000'000));
    field("trigger_work", &Limits::trigger_work, since(2, between(1, 1'000'000)));
  }
};

}  // namespace sortie::sim
