// A bullet and a medical kit reach a wounded player on one step. Chipmunk calls back for each in an order
// that follows from the order in which they were added to the space, and that decides whether the player
// lives.
#include <algorithm>
#include <iostream>
#include <memory>
#include <utility>
#include <vector>

#include <chipmunk/chipmunk.h>
#include <orderfuzz/orderfuzz.h>

namespace {

constexpr cpCollisionType kPlayer = 1;
constexpr cpCollisionType kProjectile = 2;

struct Projectile {
  const char* name = "";
  cpVect from{};
  double health = 0;  // what it adds to the player's
};

std::ostream& operator<<(std::ostream& out, const Projectile& projectile) { return out << projectile.name; }

struct Player {
  double health = 0.3;
  double pending = 0;

  void change_health(double change) {
    if (health > 0) health = std::clamp(health + change, 0.0, 1.0);
  }
};

double health_of_projectile(const cpArbiter* arbiter) {
  CP_ARBITER_GET_SHAPES(arbiter, player, projectile);
  return static_cast<const Projectile*>(cpShapeGetUserData(projectile))->health;
}

cpBool apply_at_once(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer player) {
  static_cast<Player*>(player)->change_health(health_of_projectile(arbiter));
  return cpFalse;
}

// The fix: the callback only adds up, and the sum is applied after the step.
cpBool add_up(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer player) {
  static_cast<Player*>(player)->pending += health_of_projectile(arbiter);
  return cpFalse;
}

double play(std::vector<Projectile>& projectiles, cpCollisionBeginFunc on_hit) {
  // Declared before the space, which must be freed first.
  std::vector<std::unique_ptr<cpBody, decltype(&cpBodyFree)>> bodies;
  std::vector<std::unique_ptr<cpShape, decltype(&cpShapeFree)>> shapes;
  const std::unique_ptr<cpSpace, decltype(&cpSpaceFree)> space(cpSpaceNew(), cpSpaceFree);
  const auto add_circle = [&](cpVect position, cpFloat radius, cpCollisionType type) {
    cpBody* body = bodies.emplace_back(cpSpaceAddBody(space.get(), cpBodyNew(1, 1)), cpBodyFree).get();
    cpBodySetPosition(body, position);
    cpBodySetVelocity(body, cpvneg(position));
    cpShape* shape = shapes.emplace_back(cpCircleShapeNew(body, radius, cpvzero), cpShapeFree).get();
    cpShapeSetCollisionType(shape, type);
    return cpSpaceAddShape(space.get(), shape);
  };

  Player player;
  add_circle(cpvzero, 1, kPlayer);
  for (Projectile& projectile : projectiles)
    cpShapeSetUserData(add_circle(projectile.from, 0.1, kProjectile), &projectile);
  cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space.get(), kPlayer, kProjectile);
  handler->beginFunc = on_hit;
  handler->userData = &player;

  for (int step = 0; step < 50; ++step) {
    cpSpaceStep(space.get(), 1.0 / 60);
    player.change_health(std::exchange(player.pending, 0));
  }
  return player.health;
}

orderfuzz::Result check_game(cpCollisionBeginFunc on_hit) {
  const auto test = [on_hit](orderfuzz::Order& order) {
    std::vector<Projectile> projectiles{
        {"a bullet", {-5, 0}, -0.4}, {"a medical kit", {5, 0}, 0.7}, {"a pellet", {0, 5}, -0.1}};
    order.permute("projectiles", projectiles);
    return play(projectiles, on_hit);
  };
  // A floating-point sum still depends on its order, in the last digit.
  return orderfuzz::check(test, orderfuzz::within(1e-9));
}

}  // namespace

int main() {
  const orderfuzz::Result faulty = check_game(apply_at_once);
  const orderfuzz::Result fixed = check_game(add_up);
  std::cout << faulty << '\n' << fixed;
  return faulty.status == orderfuzz::Status::DependsOnOrder && fixed.passed() ? 0 : 1;
}
