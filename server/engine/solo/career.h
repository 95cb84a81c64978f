// A solo pilot's score and awards. They are worked out from events, outside the simulation, so playing the
// recordings of a game's levels gives them again.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world/event.h"
#include "sim/world/world.h"

namespace sortie::solo {

// The medals come first.
enum class Award : std::uint8_t {
  PurpleHeart,
  CompetenceMedal,
  VictoriaCross,
  Ace,
  TopAce,
  Perfect,
  Service,
  Competence,
  Valour,
};
constexpr auto names(Award /*tag*/) {
  return sim::words("Purple Heart", "Competence Medal", "Victoria Cross", "Ace ribbon", "Top Ace ribbon",
                    "Perfect ribbon", "Service ribbon", "Competence ribbon", "Valour ribbon");
}
constexpr bool is_medal(Award award) { return award <= Award::VictoriaCross; }
// One character, to wear while flying.
constexpr std::string_view mark_of(Award award) { return is_medal(award) ? "★" : "▬"; }

class Career {
 public:
  // For every tick of every level, with the world after it.
  void observe(const sim::World& world, const sim::Events& events);

  // With the level that is being played.
  [[nodiscard]] std::int64_t score() const { return earlier_score_ + level_score_ + bonus_; }
  // What the planes that were left earned, if the latest level was won.
  [[nodiscard]] int bonus() const { return bonus_; }
  // In the order given.
  [[nodiscard]] std::span<const Award> awards() const { return awards_; }
  [[nodiscard]] int medals() const;
  [[nodiscard]] int ribbons() const { return static_cast<int>(awards_.size()) - medals(); }

 private:
  struct Deeds {
    int merit = 0;
    int kills = 0;
    int valour = 0;
    bool wounded = false;
  };

  void start_level(const sim::World& world);
  void count_kill(const sim::World& world, const sim::Events& events, int index);
  void bank_flight();
  void win_level(const sim::World& world);
  void give(Award award, bool earned);

  std::int64_t earlier_score_ = 0;
  int level_score_ = 0;
  int bonus_ = 0;
  std::vector<Award> awards_;
  Deeds flight_;  // Lost with the plane.
  Deeds banked_;
  int useful_flights_ = 0;
  int competent_flights_ = 0;
  std::vector<int> distances_;  // By seat: the pixels that its present plane has flown.
};

// "3,450 points by level 2, with the Ace ribbon and the Purple Heart."
std::string career_text(const Career& career, int level);

}  // namespace sortie::solo
