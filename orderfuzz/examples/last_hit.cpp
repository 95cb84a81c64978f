// Two players hit one monster on the same step, and whoever is handled last gets the kill.
#include <array>
#include <iostream>
#include <vector>

#include <orderfuzz/orderfuzz.h>

namespace {

struct Contact {
  int player = 0;
  int monster = 0;
  int damage = 0;
};

// Optional: with it, the result shows the items that were swapped.
std::ostream& operator<<(std::ostream& out, const Contact& hit) {
  return out << "player " << hit.player << " hits monster " << hit.monster << " for " << hit.damage;
}

struct Game {
  std::vector<Contact> contacts{{0, 0, 60}, {1, 1, 20}, {1, 0, 60}};
  std::array<int, 2> health{100, 100};
  std::array<int, 2> scores{};

  void resolve() {
    for (const Contact& hit : contacts) {
      if (health[hit.monster] <= 0) continue;
      health[hit.monster] -= hit.damage;
      if (health[hit.monster] <= 0) scores[hit.player] += 10;
    }
  }

  // The fix: all the damage lands first, and then everybody who hit a monster that died gets the points.
  void resolve_together() {
    for (const Contact& hit : contacts) health[hit.monster] -= hit.damage;
    for (const Contact& hit : contacts)
      if (health[hit.monster] <= 0) scores[hit.player] += 10;
  }
};

}  // namespace

int main() {
  const auto faulty = orderfuzz::check([](orderfuzz::Order& order) {
    Game game;
    order.permute("contacts", game.contacts);
    game.resolve();
    return game.scores;
  });
  const auto fixed = orderfuzz::check([](orderfuzz::Order& order) {
    Game game;
    order.permute("contacts", game.contacts);
    game.resolve_together();
    return game.scores;
  });
  std::cout << faulty << '\n' << fixed;
  return faulty.status == orderfuzz::Status::DependsOnOrder && fixed.passed() ? 0 : 1;
}
