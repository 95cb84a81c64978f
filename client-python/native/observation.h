// What a seat sees of a world, as a fixed row of numbers. docs/python.md says what each is.
//
// While the plane is inverted the world is seen in a mirror. Pulling up is then always a turn to the left, so
// both sides see their own take-off alike, and need only one policy.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/world/world.h"

namespace sortie::python {

inline constexpr int kObservationSize = 93;
// No number is further from 0.
inline constexpr float kObservationLimit = 8;

std::vector<std::string> observation_names();

// Keeps only working memory from one world to the next.
class Observer {
 public:
  // The world must stay as it is until the last `write`.
  void look_at(const sim::World& world);
  void write(int seat, std::span<float, kObservationSize> out) const { write({&seat, 1}, out.data()); }
  // A row for each. Four cost little more than two.
  void write(std::span<const int> seats, float* out) const;

  struct Body {
    float x = 0;  // Of its centre.
    float y = 0;
    const sim::Thing* thing = nullptr;
  };

 private:
  const sim::World* world_ = nullptr;
  std::vector<const sim::Thing*> sorted_;
  std::vector<Body> bodies_;
  std::span<const Body> planes_;
  std::span<const Body> hazards_;    // Whatever flies or falls, and hurts.
  std::span<const Body> obstacles_;  // Whatever stands or floats.
};

}  // namespace sortie::python
