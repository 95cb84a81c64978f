#include "support/blast_field.h"

#include "sim/world/table.h"
#include "support/test_world.h"

namespace sortie::support {

BlastField::BlastField(bool no_margin, int power) {
  constexpr int kSide = 32 * sim::Blockmap::kCellSize;
  constexpr int kLift = sim::Blockmap::kCellSize;  // The field has no ground, so it is one row above ours.
  TestWorld scene(sim::Ruleset::Classic, 1);
  scene.set(sim::Switch::NoMargin, no_margin);
  scene.mission().ground.resize(kSide, TestWorld::kGround);
  scene.mission().height = kSide + kLift;
  scene.mission().sprites.push_back({"dot", {{{"**", "**"}}}});
  scene.mission().kinds.push_back({.name = "dot",
                                   .sprite = "dot",
                                   .health = sim::kMaxHealth,
                                   .radius = sim::Fixed::of(16),
                                   .mass = 0,
                                   .floats = true,
                                   .solid = false});
  scene.explosion("blast").blast = {.power = power, .reach = 128, .sight = false};
  mark_dead(scene.world(), scene.plane(0), sim::Status::Out);

  std::uint32_t state = 1;
  const auto draw = [&] { return static_cast<int>((state = state * 1'664'525 + 1'013'904'223) >> 20); };
  for (int thing = 0; thing < 10'000; ++thing) scene.put("dot", sim::Pixel{draw(), draw() + kLift});
  for (int blast = 0; blast < kBlasts; ++blast) scene.set_off("blast", sim::Pixel{draw(), draw() + kLift});
  world = std::move(scene.world());
  blasts.swap(world.explosions);
}

}  // namespace sortie::support
