// Sets a scene in a few lines and plays it. The map is flat, with a runway at each end and nothing on it.
//
//   TestWorld scene(Ruleset::Classic);
//   scene.kind("barrel").fuse = 0;             // change the mission first,
//   const ThingId barrel = scene.stand("barrel", 500);  // then fill the world,
//   scene.set_off("blast", {510, 40}, 0);
//   scene.run();                               // then play.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/step.h"

namespace sortie::support {

class TestWorld {
 public:
  static constexpr int kWidth = 2000;
  static constexpr int kGround = 30;

  struct Logged : sim::Event {
    sim::EventId id;
    std::vector<sim::EventId> causes;
  };

  explicit TestWorld(sim::Ruleset ruleset = sim::Ruleset::Fair, int seats = 2, std::uint64_t seed = 1);

  explicit TestWorld(sim::World start) : world_(std::move(start)) {}

  // These throw once the world has been made.
  sim::Mission& mission();
  sim::Game& game() { return mission().game; }
  sim::Kind& kind(std::string_view name);
  // A new one if the mission has none of that name.
  sim::ExplosionType& explosion(std::string_view name);
  void set(sim::Switch which, bool on) { mission().switches.push_back({which, on}); }

  // Made on first use.
  sim::World& world();

  // On the ground, with its left edge at x.
  sim::ThingId stand(std::string_view kind, int x, int side = sim::kNeutral);
  // In the air, as if the seat had launched it some time ago.
  sim::ThingId put(std::string_view kind, sim::Pixel centre, sim::Pixel velocity = {}, int seat = sim::kNone);
  // Takes a seat's plane into the air, at the slowest speed that it can hold.
  sim::ThingId fly(int seat, sim::Pixel centre, int angle = sim::kRight);
  // On the next tick.
  void set_off(std::string_view explosion, sim::Pixel origin, int seat = sim::kNone);

  // The inputs are held throughout.
  void run(int ticks = 1, const std::vector<sim::Input>& inputs = {}, const sim::Schedule& schedule = {});

  // The thing must exist.
  sim::Thing& operator[](sim::ThingId id);
  sim::Thing& plane(int number) { return (*this)[seat(number).plane]; }
  sim::Seat& seat(int number) { return world().seats.at(number); }
  bool is_alive(sim::ThingId id);
  int count(std::string_view kind);
  std::vector<int> scores();

  // Of all ticks so far; with a thing, only those about it.
  [[nodiscard]] std::vector<Logged> events(sim::EventType type, sim::ThingId thing = {}) const;
  // The event and all that led to it.
  [[nodiscard]] std::vector<Logged> history(const Logged& event) const;

 private:
  int kind_index(std::string_view name);

  sim::Mission mission_;
  sim::Ruleset ruleset_{};
  int seats_ = 0;
  std::uint64_t seed_ = 0;
  std::optional<sim::World> world_;
  sim::Scratch scratch_;
  std::vector<Logged> log_;
};

}  // namespace sortie::support
