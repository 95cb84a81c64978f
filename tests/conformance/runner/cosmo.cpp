// Cosmo's fireballs. The player is a parked plane and the actors are props; a case's script moves them
// between ticks.
#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "cosmo_cast.h"
#include "sim/step.h"
#include "sim/world/table.h"

namespace sortie::conformance {
namespace cosmo {
namespace {

using sim::EventType;

class Level {
 public:
  explicit Level(const nlohmann::json& test) : test_(test), cast_(cast_for(test)) {
    world_ = make_world(make_stage(make_setup(cast_.mission, sim::Ruleset::Classic, 1, 0)));
    world_.seats[0].grace = test.at("player").at("grace");
    health_ = test.at("player").at("health");
    put_player(test.at("player"));
    for (std::size_t actor = 0; actor < cast_.actors.size(); ++actor) {
      ids_.push_back(add_thing(
          world_, make_thing(*world_.stage, world_.stage->find_kind(cast_.actors[actor].kind), {})));
      put_actor(actor, test.at("actors")[actor]);
    }
    if (int* counter = eye_plants()) *counter = test.at("eye_plants");
  }

  Lines play() {
    while (world_.tick < test_.at("ticks")) {
      for (const nlohmann::json& order : test_.at("events"))
        if (order.at("tick") == world_.tick) handle(order);
      step(world_, {}, {}, scratch_, events_);
      write_tick();
    }
    const int* counter = eye_plants();
    lines_.push_back(fmt::format("end {} {} {} {}", world_.plane_of(0).health, world_.seats[0].grace, score_,
                                 counter != nullptr ? *counter : test_.at("eye_plants").get<int>()));
    return lines_;
  }

 private:
  int* eye_plants() {
    const int kind = world_.stage->find_kind("eye plant");
    return kind == sim::kNone ? nullptr : &world_.bonus_counters[world_.stage->kinds[kind].bonus_counter];
  }

  [[nodiscard]] bool lives(sim::ThingId id) const {
    return world_.find(id) != nullptr && is_alive(*world_.find(id));
  }

  void put(sim::Thing& thing, const nlohmann::json& tile) {
    const sim::Pixel foot = pixel_of_tile(tile.at("x"), tile.at("y"));
    thing.set_position(sim::Vector::of(foot.x, foot.y + world_.picture_of(thing).height - 1));
    relink(world_, thing);
  }

  void put_player(const nlohmann::json& tile) {
    player_ = {tile.at("x"), tile.at("y")};
    put(wake(world_, world_.seats[0].plane), tile);
  }

  void put_actor(std::size_t actor, const nlohmann::json& order) {
    if (lives(ids_[actor])) {
      sim::Thing& thing = wake(world_, ids_[actor]);
      thing.frame = cast_.actors[actor].first_frame + order.at("picture").get<int>();
      thing.picture = world_.kind_of(thing).picture(thing.frame);
      put(thing, order);
    }
  }

  void request(const nlohmann::json& order) {
    const sim::ThingId by = order.contains("by") ? ids_.at(order["by"]) : sim::ThingId{};
    if (!by || lives(by)) {
      const sim::Pixel at = pixel_of_tile(order.at("x"), order.at("y"));
      world_.explosions.push_back({.type = world_.stage->find_explosion("fireball"),
                                   .x = sim::Fixed::of(at.x),
                                   .y = sim::Fixed::of(at.y),
                                   .blame = sim::SeatSet::of(0),
                                   .thing = by});
    }
  }

  // Requests made earlier in this tick still get their answer, from a copy of the world. Those that wait for
  // an actor's turn come after the clearing.
  void clear() {
    const auto waits = [](const sim::Explosion& fireball) { return !fireball.running && fireball.thing; };
    sim::World uncleared = world_;
    std::erase_if(uncleared.explosions, waits);
    step(uncleared, {}, {}, scratch_, events_);
    for (const sim::Event& event : events_) {
      if (event.explosion != sim::kNone &&
          (event.type == EventType::Explosion || event.type == EventType::Dropped)) {
        write_for_fireball(event);
      }
    }
    std::erase_if(world_.explosions, std::not_fn(waits));
  }

  void handle(const nlohmann::json& order) {
    const std::string op = order.at("op");
    if (op == "request")
      request(order);
    else if (op == "player")
      put_player(order);
    else if (op == "actor")
      put_actor(order.at("id"), order);
    else
      clear();
  }

  template <typename... Values>
  void write(const Values&... values) {
    lines_.push_back(std::to_string(events_.tick()));
    ((lines_.back() += fmt::format(" {}", values)), ...);
  }

  void write_bubble(std::string_view what) { write(what, player_.x - 1, player_.y - 5); }

  // Our events follow their cause, the kill. Cosmo's lines lead up to it, in an order of their own.
  void write_death(int kill, std::ptrdiff_t actor) {
    const sim::Box box = world_.box_of(*world_.find(events_[kill].thing));
    const auto [x, y] = tile_of_pixel(box.left, box.bottom);
    const auto following = [&](EventType type) -> const sim::Event* {
      for (int index = kill + 1; index < events_.size() && events_[index].type != EventType::Scorch;
           ++index) {
        if (events_[index].type == type &&
            (events_[index].thing == events_[kill].thing || type == EventType::Bonus)) {
          return &events_[index];
        }
      }
      return nullptr;
    };
    if (following(EventType::Popup) != nullptr) write("popup", x, y);
    if (const sim::Event* shard = following(EventType::Shard))
      write("shard", test_.at("actors")[actor].at("kind").get<int>(), shard->frame % kPictures, x, y);
    if (const sim::Event* score = following(EventType::Score)) {
      write("score", score->amount);
      score_ += score->amount;
    }
    if (following(EventType::Bonus) != nullptr) write_bubble("bonus");
    if (following(EventType::Sparkle) != nullptr) write("sparkle", x, y);
    if (following(EventType::Drop) != nullptr) write("bomb", x, y);
    write("destroy", actor);
  }

  void write_for_fireball(const sim::Event& event) {
    const auto [x, y] = tile_of_pixel(event.x, event.y);
    if (event.type == EventType::Explosion) {
      const sim::FireballOptions& options = world_.stage->explosions[event.explosion].fireball;
      write("start", event.number, x + options.corner_x, y - options.corner_y);
    } else if (event.type == EventType::Dropped) {
      write("drop");
    } else if (event.type == EventType::Flash) {
      write("flash", name_of(static_cast<sim::FlashColour>(event.number)));
    } else if (event.type == EventType::Burn) {
      write("burn", event.number, event.amount, event.frame, x, y);
    } else if (event.type == EventType::Scorch) {
      write("touch", event.number);
    } else {
      write(name_of(event.type), x, y);
    }
  }

  void write_tick() {
    for (int index = 0; index < events_.size(); ++index) {
      const sim::Event& event = events_[index];
      const auto actor = std::ranges::find(ids_, event.thing);
      if (event.explosion != sim::kNone)
        write_for_fireball(event);
      else if (event.type == EventType::Ouch)
        write_bubble("ouch");
      else if (event.type == EventType::Damage)
        write("hurt", health_ -= event.amount);
      else if (actor != ids_.end() && event.type == EventType::Scorch)
        write("near", actor - ids_.begin());
      else if (actor != ids_.end() && event.type == EventType::Kill)
        write_death(index, actor - ids_.begin());
    }
  }

  const nlohmann::json& test_;
  Cast cast_;
  sim::World world_;
  sim::Scratch scratch_;
  sim::Events events_;
  std::vector<sim::ThingId> ids_;
  sim::Pixel player_;
  int health_ = 0;
  int score_ = 0;  // without bonuses, as the cases count it
  Lines lines_;
};

}  // namespace
}  // namespace cosmo

Lines run_cosmo(const nlohmann::json& test) { return cosmo::Level(test).play(); }

}  // namespace sortie::conformance
