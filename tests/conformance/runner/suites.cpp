#include "suites.h"

#include "mission/load.h"

namespace sortie::conformance {

sim::Mission flat_mission(int width, int height) {
  sim::Mission flat = mission::standard_definitions();
  flat.ground.assign(width, 0);
  flat.height = height;
  flat.runways = {{}};
  return flat;
}

sim::Frame solid_frame(int width, int height) {
  return {std::vector(height, std::string(width, sim::kMainPixel))};
}

}  // namespace sortie::conformance
