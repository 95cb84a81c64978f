#include "view/change_tracker.h"

#include <algorithm>
#include <string_view>
#include <type_traits>

#include "view/view.h"

namespace sortie::view {
namespace {

// Nothing else changes the ground.
bool has_craters(const sim::Events& events) {
  return std::ranges::find(events, sim::EventType::Crater, &sim::Event::type) != events.end();
}

}  // namespace

// A row that a tick changes is awake as it begins or as it ends.
void ChangeTracker::list_stirred(const sim::World& after) {
  stirred_ = after.awake;
  for (const std::uint32_t slot : awake_before_)
    if (after.things[slot].asleep) stirred_.push_back(slot);
}

void ChangeTracker::begin_tick(const sim::World& world, const sim::Events& events) {
  if (before_.things.empty() || before_.tick + 1 != world.tick) {
    before_ = world.state();
  } else {
    list_stirred(world);
    before_.things.resize(world.things.size());
    for (const std::uint32_t slot : stirred_) before_.things[slot] = world.things[slot];
    if (has_craters(events)) before_.ground = world.ground;
    sim::State::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo /*info*/) {
      using Member = decltype(member);
      if constexpr (!std::is_same_v<Member, decltype(&sim::State::things)> &&
                    !std::is_same_v<Member, decltype(&sim::State::ground)>) {
        before_.*member = world.*member;
      }
    });
  }
  awake_before_ = world.awake;
}

void ChangeTracker::write(const sim::World& after, const sim::Events& events, v1::View& out) {
  list_stirred(after);
  std::ranges::sort(stirred_);
  for (const std::uint32_t slot : stirred_) write_row_changes(before_, after, slot, out);
  if (has_craters(events)) write_ground_changes(before_, after, out);
  write_other_changes(before_, after, out);
}

}  // namespace sortie::view
