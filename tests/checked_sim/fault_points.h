// The simulation's fault points (sim/core/fault_point.h), and the means to plant code at them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "sim/world/event.h"
#include "sim/world/state.h"

namespace sortie::sim {

struct Blast;
struct Harm;
struct Hit;
struct TickContext;

// In the order of a tick. Those that return true skip the thing that they are named for.
struct FaultPoints {
  using Shot = std::optional<std::pair<std::int64_t, Vector>>;

  bool (*wake_guns)(TickContext&);
  void (*move_thing)(TickContext&, Thing&);
  bool (*pick_target)(const Thing& gun, const Thing& plane, Shot& best);
  bool (*relink)(const Thing&);
  bool (*test_pair)(TickContext&, const Thing& awake, const Thing& other);
  bool (*hash_sleeper)(const Thing&);
  bool (*resolve_hit)(TickContext&, const Hit&);
  void (*run_explosion)(TickContext&, Explosion&);
  void (*seed_debris)(TickContext&, std::uint32_t& seed);
  void (*seed_layout)(TickContext&, Explosion&);
  void (*list_victims)(std::vector<ThingId>&, std::size_t first);
  bool (*visit_victim)(TickContext&, const Blast&, const Thing&);
  bool (*merge_harm)(TickContext&, Harm& total, const Harm& more);
  bool (*apply_harm)(TickContext&, Harm&);
  void (*report_kill)(TickContext&, const Event&, std::span<const EventId> causes);
  void (*share_points)(const Thing& victim, SeatSet& blame);
  void (*commit_spawns)(std::vector<Thing>&);
  bool (*check_world)();
  void (*restore)(State&);
};

inline FaultPoints fault_points{};

template <typename Result, typename... Parameters>
bool reach_fault_point(Result (*planted)(Parameters...), auto&&... arguments) {
  if (planted == nullptr) return false;
  if constexpr (std::is_void_v<Result>)
    return planted(arguments...), false;
  else
    return planted(arguments...);
}

// Keeps the code planted for as long as it lives. Meanwhile the slow assertions are off, as in the product,
// or they would catch a bug before the fuzzer could.
class ScopedFault {
 public:
  explicit ScopedFault(const FaultPoints& points) {
    fault_points = points;
    fault_points.check_world = [] { return true; };
  }
  ScopedFault(const ScopedFault&) = delete;
  ScopedFault& operator=(const ScopedFault&) = delete;
  ~ScopedFault() { fault_points = {}; }
};

}  // namespace sortie::sim
