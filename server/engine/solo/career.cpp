#include "solo/career.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "codec/phrases.h"
#include "codec/teams.h"
#include "solo/level.h"

namespace sortie::solo {
namespace {

// Sopwith tells by the fuel that it has used whether a plane had taken off, and whether it was a veteran of
// the air. Its enemies' tanks never run dry, so here that is the distance flown.
constexpr int kTakeOffDistance = 90;
constexpr int kLongFlight = 8100;

// What struck the victim, if that was a weapon or a plane.
std::optional<sim::Category> weapon_of(const sim::Stage& stage, const sim::Events& events, int kill) {
  using enum sim::Category;
  std::optional<sim::Category> weapon;
  for (const sim::EventId cause : events.causes(kill)) {
    if (cause.tick != events.tick() || events[cause.index].other_kind == sim::kNone) continue;
    const sim::Category category = stage.kinds[events[cause.index].other_kind].category;
    if (category == Shot || category == Bomb || category == Missile) return category;
    if (category == Plane) weapon = category;
  }
  return weapon;
}

// It grows with the distance from home, and with a wound.
int daring(const sim::World& world, bool hard_target) {
  constexpr int kHomeRange = 500;
  constexpr int kStride = 350;
  const sim::Thing& plane = world.plane_of(kPlayer);
  const int distance = sim::magnitude(plane.x.whole() - world.seats[kPlayer].home_x);
  const int base = std::max(0, (distance - kHomeRange) / kStride) + (hard_target ? 1 : 0);
  return sim::is_wounded(plane) ? 3 * (base + 1) : 2 * base;
}

}  // namespace

void Career::observe(const sim::World& world, const sim::Events& events) {
  using sim::EventType;
  if (events.tick() == 0) start_level(world);
  for (int seat = 0; seat < std::ssize(distances_); ++seat)
    distances_[seat] = std::min(distances_[seat] + world.seats[seat].speed, kLongFlight);
  level_score_ = world.seats[kPlayer].score;

  for (int index = 0; index < events.size(); ++index) {
    const sim::Event& event = events[index];
    const bool of_plane = event.seat != sim::kNone && event.thing == world.seats[event.seat].plane;
    const bool of_player = of_plane && event.seat == kPlayer;
    if (event.type == EventType::Kill) count_kill(world, events, index);
    if (event.type == EventType::Spawn && of_plane) distances_[event.seat] = 0;
    if (event.type == EventType::Spawn && of_player) flight_ = {};
    if (event.type == EventType::Wound && of_player) flight_.wounded = true;
    if (event.type == EventType::Landing && of_player) bank_flight();
  }
  const auto ends = [](const sim::Event& event) { return event.type == EventType::End; };
  if (is_won(world) && std::ranges::any_of(events, ends)) win_level(world);
}

int Career::medals() const { return static_cast<int>(std::ranges::count_if(awards_, is_medal)); }

void Career::start_level(const sim::World& world) {
  earlier_score_ = score();
  level_score_ = bonus_ = 0;
  flight_ = {};
  distances_.assign(world.seats.size(), 0);
}

void Career::count_kill(const sim::World& world, const sim::Events& events, int index) {
  const sim::Thing* victim = world.find(events[index].thing);
  const std::optional<sim::Category> weapon = weapon_of(*world.stage, events, index);
  if (victim == nullptr || victim->side != kEnemySide || !weapon) return;
  if (sim::is_holding(victim->category)) {
    flight_.merit += 4;
    flight_.valour += 3 * daring(world, true);
  } else if (victim->category == sim::Category::Plane) {
    flight_.merit += 3;
    if (const int flown = distances_[victim->seat]; flown > kTakeOffDistance) {
      flight_.kills += weapon == sim::Category::Plane ? 0 : 1;
      flight_.valour += 8 + 4 * daring(world, flown >= kLongFlight);
    }
  }
}

void Career::bank_flight() {
  banked_.kills += flight_.kills;
  banked_.valour += flight_.valour;
  useful_flights_ += flight_.merit >= 5 ? 1 : 0;
  competent_flights_ += flight_.merit >= 25 ? 1 : 0;
  give(Award::PurpleHeart, flight_.wounded);
  give(Award::CompetenceMedal, competent_flights_ >= 1);
  give(Award::VictoriaCross, banked_.valour >= 250);
  give(Award::Ace, banked_.kills >= 5);
  give(Award::TopAce, banked_.kills >= 25);
  give(Award::Service, useful_flights_ >= 3);
  give(Award::Competence, competent_flights_ >= 2);
  give(Award::Valour, banked_.valour >= 175);
  flight_ = {};
}

void Career::win_level(const sim::World& world) {
  // A winner who is falling, or wrecked, flies again.
  const int planes = kPlanes - world.seats[kPlayer].deaths + (sim::is_alive(world.plane_of(kPlayer)) ? 0 : 1);
  bonus_ = 25 * planes * (planes + 1) / 2;
  bank_flight();
  give(Award::Perfect, planes == kPlanes);
}

void Career::give(Award award, bool earned) {
  if (earned && std::ranges::find(awards_, award) == awards_.end()) awards_.push_back(award);
}

std::string career_text(const Career& career, int level) {
  std::vector<std::string> awards;
  for (const Award award : career.awards()) awards.push_back(fmt::format("the {}", sim::name_of(award)));
  return fmt::format("{} points by level {}{}{}.", codec::points_text(career.score()), level,
                     awards.empty() ? "" : ", with ", codec::joined_with_and(awards));
}

}  // namespace sortie::solo
