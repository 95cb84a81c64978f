#include "client/preview.h"

#include <algorithm>

#include "client/prediction.h"

namespace sortie::client {

void Preview::predict(const sim::World& sealed, int seat, sim::Tick last_tick, const Inputs& inputs,
                      sim::Tick others_lag) {
  const sim::Tick earlier_tick = last_tick - std::min(others_lag, last_tick - sealed.tick);
  coasted_ = played_ = sealed;
  for (sim::Tick tick = sealed.tick; tick <= last_tick; ++tick) {
    if (tick == earlier_tick) show(sealed, seat, earlier_from_);
    if (tick == last_tick) show(sealed, seat, from_);
    const std::vector<sim::Input> bits = inputs(played_);
    sim::step(played_, bits, {}, scratch_, events_);
    coast_world(coasted_, bits);
    if (tick == earlier_tick) show(sealed, seat, earlier_to_);
  }
  show(sealed, seat, to_);
  for (int other = 0; other < std::ssize(sealed.seats); ++other) {
    if (other == seat) continue;
    const std::uint32_t slot = sealed.seats[other].plane.slot();
    from_.things[slot] = earlier_from_.things[slot];
    to_.things[slot] = earlier_to_.things[slot];
  }
}

void Preview::show(const sim::World& sealed, int seat, sim::World& out) const {
  out = played_;
  for (std::size_t slot = 0; slot < out.things.size(); ++slot) {
    sim::Thing& thing = out.things[slot];
    const sim::Thing* const known = slot < sealed.things.size() ? &sealed.things[slot] : nullptr;
    const bool is_new = known == nullptr || !known->exists() || known->id != thing.id;
    const bool is_ours = is_new && thing.exists() && thing.source == sealed.seats[seat].plane &&
                         thing.category != sim::Category::Debris;
    if (is_ours) continue;
    if (known != nullptr && sim::is_alive(*known) && (is_new || !sim::is_alive(thing))) {
      thing = coasted_.things[slot];
      if (thing.category == sim::Category::Plane) out.seats[thing.seat] = coasted_.seats[thing.seat];
    } else if (is_new) {
      thing = {};
    } else if (sim::is_alive(*known)) {
      thing.health = known->health;
    }
  }
}

}  // namespace sortie::client
