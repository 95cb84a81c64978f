#include "mission/cost/census.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "sim/explosion/burst_layout.h"
#include "sim/flight/birds.h"
#include "sim/mission/name_index.h"
#include "sim/mission/stage.h"

namespace sortie::mission {
namespace {

// What stays until it is destroyed is taken to last this long, and a plane this long.
constexpr double kStandingTicks = 100;
constexpr double kPlaneTicks = 50;
// Whatever is still being made after so many generations multiplies, until it meets a limit.
constexpr int kGenerations = 16;

double flight_ticks(const sim::Mission& mission, const sim::Kind& kind) {
  const double gravity = static_cast<double>(kind.gravity.raw) / sim::Fixed::kOne;
  const double fall = gravity == 0
                          ? 20 + mission.sky / 8.0
                          : std::sqrt(2 * mission.sky / gravity) + (kind.launch_speed + 10) / gravity;
  switch (kind.category) {
    case sim::Category::Plane:
      return kPlaneTicks;
    case sim::Category::Shot:
      return kind.life > 0 ? kind.life : sim::kShotLife;
    case sim::Category::Rocket:
      return kind.life > 0 ? kind.life : sim::kBurnTicks;
    case sim::Category::Missile:
    case sim::Category::Flare:
      return (kind.life > 0 ? kind.life : sim::kBurnTicks) + fall;
    case sim::Category::Bomb:
    case sim::Category::Debris:
      return fall;
    default:
      return kStandingTicks;
  }
}

double running_ticks(const sim::ExplosionType& type) {
  const sim::CascadeOptions& cascade = type.cascade;
  switch (type.style) {
    case sim::Style::Fireball:
      return type.fireball.ticks;
    case sim::Style::Burst:
      return 1.0 * sim::burst_milliseconds(type.burst) / sim::kTickMilliseconds;
    case sim::Style::Cascade:
      return cascade.depth * cascade.level_ticks +
             1.0 * cascade.frames * cascade.frame_milliseconds / sim::kTickMilliseconds;
    default:
      return 1;
  }
}

bool refits_by_the_clock(const sim::Trigger& trigger) {
  return (trigger.on == sim::Condition::Time || trigger.on == sim::Condition::Hold) &&
         std::ranges::find(trigger.then, sim::Verb::Refit, &sim::Action::verb) != trigger.then.end();
}

// A graph of what makes what. Its nodes are the kinds, and then the explosions.
class CensusTaker {
 public:
  explicit CensusTaker(const sim::Mission& mission)
      : mission_(mission),
        kinds_(mission.kinds),
        explosions_(mission.explosions),
        refitted_(std::ranges::any_of(mission.triggers, refits_by_the_clock)) {
    for (const sim::Kind& kind : mission.kinds) add_node(kind);
    for (const sim::ExplosionType& type : mission.explosions) add_node(type);
  }

  Census take(const std::vector<double>& placed, int seats) && {
    for (std::size_t kind = 0; kind < placed.size(); ++kind) start_with(nodes_[kind], placed[kind]);
    std::set<std::string> planes{"plane"};
    for (const sim::Side& side : mission_.sides) planes.insert(side.plane);
    for (const std::string& plane : planes) start_with(nodes_[kinds_.find(plane)], seats);
    for (int generation = 0; admit_newcomers(generation >= kGenerations); ++generation)
      for (const Node& node : nodes_) breed(node);

    Census census{.strays = std::min<double>(strays_, mission_.limits.things)};
    for (const Node& node : nodes_) {
      const bool is_kind = census.kinds.size() < mission_.kinds.size();
      const double limit = is_kind ? mission_.limits.things : mission_.limits.explosions + node.total.peak;
      (is_kind ? census.kinds : census.explosions)
          .push_back({std::min(at_once(node, node.total), limit), node.total.peak});
    }
    return census;
  }

 private:
  // How many are made in a tick: at most, and on average.
  struct Flow {
    double peak = 0;
    double mean = 0;
  };

  struct Edge {
    int to = 0;
    double count = 1;
    double period = 0;    // ticks between them while the maker lasts, or 0 if they are made at its end
    bool renews = false;  // It takes the place of its maker, which it will become again.
    bool strays = false;
  };

  struct Node {
    double life = 1;  // ticks
    double most = 0;  // in a tick
    bool is_prop = false;
    std::vector<Edge> edges;
    Flow total;
    Flow newest;  // the part of the total that has yet to breed
    Flow coming;
  };

  static double at_once(const Node& node, Flow flow) { return std::max(flow.peak, flow.mean * node.life); }
  static void start_with(Node& node, double count) { node.coming = {count, count / node.life}; }

  [[nodiscard]] int explosion_node(const std::string& name) const {
    return static_cast<int>(mission_.kinds.size()) + explosions_.find(name);
  }

  // One that sets off the next, and leaves a wreck each time, is a heap that grows by itself.
  [[nodiscard]] bool comes_back(const sim::Kind& kind) const {
    const sim::Kind* next = &kind;
    for (int generation = 0; generation < kGenerations && !next->drops.empty(); ++generation) {
      if (!next->wreck_sprite.empty() && !next->explosions.empty()) return false;
      next = &mission_.kinds[kinds_.find(next->drops)];
      if (next == &kind) return true;
    }
    return false;
  }

  // A plane fires no more than one store in the time that it takes to fill it, unless that never empties.
  [[nodiscard]] Edge launch(const std::string& name, int sim::Side::* store, int usual_count) const {
    const int kind = kinds_.find(name);
    const sim::Kind& weapon = mission_.kinds[kind];
    int count = weapon.count == sim::kNone ? usual_count : weapon.count;
    for (const sim::Side& side : mission_.sides)
      count = std::max(count, side.endless ? sim::kMaxStore : side.*store);
    const double emptying = refitted_ ? 1 : kStandingTicks / std::max(count, 1);
    return {.to = kind, .period = std::max({1.0, 1.0 * weapon.delay, emptying})};
  }

  void add_node(const sim::Kind& kind) {
    const bool plane = kind.category == sim::Category::Plane;
    Node& node = nodes_.emplace_back(Node{.life = flight_ticks(mission_, kind),
                                          .most = 1.0 * mission_.limits.things,
                                          .is_prop = kind.category == sim::Category::Prop});
    if (plane) {
      node.edges = {launch(kind.gun, &sim::Side::rounds, sim::kFullRounds),
                    launch(kind.bomb, &sim::Side::bombs, sim::kFullRack),
                    launch(kind.missile, &sim::Side::missiles, sim::kFullRack),
                    launch(kind.flare, &sim::Side::flares, sim::kFullRack)};
    }
    for (const std::string& name : kind.explosions) node.edges.push_back({.to = explosion_node(name)});
    if (!kind.drops.empty()) {
      node.edges.push_back({.to = kinds_.find(kind.drops),
                            .renews = comes_back(kind),
                            .strays = plane || !sim::in_blockmap(kind.category)});
    }
    // From level 2 a target never pauses.
    if (is_armed(kind)) {
      node.edges.push_back({.to = kinds_.find(kind.weapon),
                            .period = kind.category == sim::Category::Target ? 1.0 : kind.fire_period});
    }
    if (kind.category == sim::Category::Flock)
      node.edges.push_back({.to = kinds_.find("bird"), .count = sim::kBirdsInFlock + 1});
  }

  void add_node(const sim::ExplosionType& type) {
    const sim::Limits& limits = mission_.limits;
    Node& node = nodes_.emplace_back(
        Node{.life = type.delay + running_ticks(type), .most = 8.0 * limits.things + limits.blast_work});
    if (type.style == sim::Style::Debris) {
      const int pieces = (sim::kAngles - 2) / std::max(type.debris.stride, 1) + 1;
      node.edges.push_back({.to = kinds_.find(type.debris.kind), .count = 1.0 * pieces});
    } else if (type.style == sim::Style::Cascade && !type.cascade.blast.empty()) {
      node.edges.push_back({.to = explosion_node(type.cascade.blast), .count = most_puffs(type.cascade)});
    }
  }

  // Returns whether there were any.
  bool admit_newcomers(bool multiplying) {
    bool any = false;
    for (Node& node : nodes_) {
      if (multiplying && node.coming.peak + node.coming.mean > 0) {
        node.coming = {node.most, node.most};
        strays_ += node.is_prop ? node.most : 0;
      }
      const Flow before = node.total;
      node.total = {std::min(before.peak + node.coming.peak, node.most),
                    std::min(before.mean + node.coming.mean, node.most)};
      node.newest = {node.total.peak - before.peak, node.total.mean - before.mean};
      node.coming = {};
      any |= node.newest.peak > 0 || node.newest.mean > 0;
    }
    return any;
  }

  void breed(const Node& maker) {
    for (const Edge& edge : maker.edges) {
      Node& made = nodes_[edge.to];
      Flow flow{maker.newest.peak * edge.count, maker.newest.mean * edge.count};
      if (edge.period > 0) {
        flow = {at_once(maker, maker.newest), at_once(maker, maker.newest) / edge.period};
      } else if (edge.renews) {
        const double more = std::max(maker.total.peak - made.total.peak, 0.0);
        flow = {more, more / made.life};
      }
      made.coming = {made.coming.peak + flow.peak, made.coming.mean + flow.mean};
      strays_ += edge.strays ? at_once(made, flow) : 0;
    }
  }

  const sim::Mission& mission_;
  sim::NameIndex kinds_;
  sim::NameIndex explosions_;
  bool refitted_;
  std::vector<Node> nodes_;
  double strays_ = 0;
};

}  // namespace

Census take_census(const sim::Mission& mission, const std::vector<double>& placed, int seats) {
  return CensusTaker(mission).take(placed, seats);
}

double most_puffs(const sim::CascadeOptions& cascade) {
  if (cascade.layout == sim::Layout::LSystem) return cascade.max_nodes;
  double puffs = 1;
  for (int level = 1; level < cascade.depth && puffs < cascade.max_nodes; ++level)
    puffs = 1 + puffs * cascade.children;
  return std::min<double>(puffs, cascade.max_nodes);
}

}  // namespace sortie::mission
