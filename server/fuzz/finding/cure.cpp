#include "fuzz/finding/cure.h"

#include <algorithm>

namespace sortie::fuzz {
namespace {

// Nothing else in a stage depends on its switches, and a copy is far quicker than staging the mission again.
Scene with_switches_off(Scene scene, const Cure& cure) {
  auto stage = std::make_shared<sim::Stage>(*scene.world.stage);
  std::vector<sim::SwitchSetting>& settings = stage->setup.mission.switches;
  for (const sim::Switch which : cure) {
    std::erase_if(settings, [which](const sim::SwitchSetting& setting) { return setting.name == which; });
    settings.push_back({which, false});
  }
  stage->switches = sim::switches_of(stage->setup);
  scene.world.stage = std::move(stage);
  return scene;
}

}  // namespace

std::vector<Cure> find_cures(const Scene& scene, Reproducer& reproducer) {
  const auto cures = [&](const Cure& cure) { return !reproducer.persists(with_switches_off(scene, cure)); };
  Cure all;
  std::vector<Cure> found;
  for (std::size_t index = 0; index < sim::kCountOf<sim::Switch>; ++index) {
    if (const auto which = static_cast<sim::Switch>(index); scene.world.stage->on(which)) {
      all.push_back(which);
      if (cures({which})) found.push_back({which});
    }
  }
  if (!found.empty() || all.empty() || !cures(all)) return found;

  Cure needed = all;
  for (const sim::Switch which : all) {
    Cure fewer = needed;
    std::erase(fewer, which);
    if (cures(fewer)) needed = std::move(fewer);
  }
  return {needed};
}

}  // namespace sortie::fuzz
