// Two like bodies reach a coin on one step. In Box2D 2.4.1, the one that was created first always takes it.
//
// The engine's own list of contacts is out of reach, but it follows from the order in which bodies are
// created, so that is what the test permutes.
#include <cstddef>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include <box2d/box2d.h>
#include <orderfuzz/orderfuzz.h>

namespace {

constexpr int kCoinValue = 10;

using Scores = std::map<std::string, int>;

class Game : public b2ContactListener {
 public:
  Game(const std::vector<std::string>& players, bool fixed) : players_(players), fixed_(fixed) {
    world_.SetContactListener(this);
    add_circle(b2_staticBody, 0)->SetSensor(true);
    for (std::size_t index = 0; index < players.size(); ++index) {
      const float x = players[index] == "left" ? -3.0F : 3.0F;
      b2Body* body = add_circle(b2_dynamicBody, x)->GetBody();
      body->SetLinearVelocity({-x, 0});
      body->GetUserData().pointer = index;
      scores_[players[index]] = 0;
    }
  }

  Scores play() {
    for (int step = 0; step < 60 && !taken_; ++step) {
      world_.Step(1.0F / 60, 8, 3);
      // The fix: the callback only notes who arrived, and after the step they share the coin.
      for (const std::string& player : arrivals_)
        take(player, kCoinValue / static_cast<int>(arrivals_.size()));
    }
    return scores_;
  }

  void BeginContact(b2Contact* contact) override {  // NOLINT(readability-identifier-naming): Box2D's name.
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    if (!a->IsSensor() && !b->IsSensor()) return;
    const std::string& player = players_[(a->IsSensor() ? b : a)->GetBody()->GetUserData().pointer];
    if (fixed_)
      arrivals_.push_back(player);
    else if (!taken_)
      take(player, kCoinValue);
  }

 private:
  b2Fixture* add_circle(b2BodyType type, float x) {
    b2BodyDef body;
    body.type = type;
    body.position = {x, 0};
    b2CircleShape circle;
    circle.m_radius = 0.5F;
    return world_.CreateBody(&body)->CreateFixture(&circle, 1);
  }

  void take(const std::string& player, int value) {
    scores_[player] += value;
    taken_ = true;
  }

  b2World world_{{0, 0}};
  std::vector<std::string> players_;
  bool fixed_;
  bool taken_ = false;
  std::vector<std::string> arrivals_;
  Scores scores_;
};

orderfuzz::Result check_game(bool fixed) {
  return orderfuzz::check([fixed](orderfuzz::Order& order) {
    std::vector<std::string> players{"left", "right"};
    order.permute("bodies", players);
    return Game(players, fixed).play();
  });
}

}  // namespace

int main() {
  const orderfuzz::Result faulty = check_game(false);
  const orderfuzz::Result fixed = check_game(true);
  std::cout << faulty << '\n' << fixed;
  const bool first_takes_it = Game({"left", "right"}, false).play().at("left") == kCoinValue &&
                              Game({"right", "left"}, false).play().at("right") == kCoinValue;
  return faulty.status == orderfuzz::Status::DependsOnOrder && first_takes_it && fixed.passed() ? 0 : 1;
}
