// Uploaded missions. One that loads must also play.
#include <array>

#include "mission/load.h"
#include "mission/setup_options.h"
#include "sim/mission/stage.h"
#include "sim/mission/validate.h"
#include "sim/step.h"
#include "targets.h"

namespace sortie::libfuzzer {
namespace {

void load_and_play(const std::string& name, std::string_view text) {
  std::shared_ptr<const sim::Stage> stage;
  try {
    const mission::SetupOptions choices{.ruleset = text.size() % 2 == 0 ? sim::Ruleset::Fair
                                                                        : sim::Ruleset::Classic};
    stage = sim::make_stage(
        mission::make_setup(choices, mission::load_texts({{name, std::string(text)}}).mission, 2));
  } catch (const mission::LoadError&) {
    return;
  } catch (const std::invalid_argument&) {
    return;
  }
  sim::World world = sim::make_world(stage);
  sim::Scratch scratch;
  sim::Events events;
  const std::array<sim::Input, 2> inputs{sim::input::kThrottleUp | sim::input::kGun, sim::input::kBomb};
  while (world.tick < 8 && !world.over()) sim::step(world, inputs, {}, scratch, events);
}

}  // namespace

void json_mission(std::string_view input) { load_and_play("upload.json", input); }

void sop_mission(std::string_view input) { load_and_play("upload.sop", input); }

}  // namespace sortie::libfuzzer
