// Reads a scene file: its setup first, and then the world that it describes on that stage.
#include "mission/json/reader.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "mission/builtin.h"
#include "mission/load.h"
#include "mission/setup_options.h"
#include "scene/expect.h"
#include "scene/forms.h"
#include "scene/parts.h"
#include "scene/scene_file.h"
#include "sim/check_state.h"
#include "sim/world/table.h"

namespace sortie::scene {
namespace {

constexpr int kDefaultSeats = 2;

// Built-in names, and paths from the scene's folder.
std::vector<std::string> mission_layers(const Field& given) {
  const std::filesystem::path folder = std::filesystem::path(given.draft.file()).parent_path();
  std::vector<std::string> layers;
  const bool several = given.json.type == Json::Type::Array;
  for (const Json& item : several ? std::span(given.json.items) : std::span(&given.json, 1)) {
    const std::string& name = given.with(item).string();
    const bool is_path = name.find_first_of("./") != std::string::npos;
    if (!is_path && !mission::find_builtin(name))
      given.draft.fail(item.line, mission::unknown_word("built-in mission", name, mission::builtin_names()));
    layers.push_back(is_path ? (folder / name).string() : name);
  }
  return layers;
}

mission::Loaded read_mission(const Field& root) {
  const auto given = root.member("mission");
  if (!given) return mission::load_layers({});
  if (given->json.type != Json::Type::Object) return mission::load_layers(mission_layers(*given));
  mission::Draft draft(mission::blank_mission());
  draft.begin_file(root.draft.file());
  mission::read_json_mission(Field{draft, given->json, given->key});
  return std::move(draft).finish();
}

sim::Setup read_setup(const Field& root, sim::Mission mission, const Overrides& overrides) {
  if (const auto game = root.member("game")) read_value(*game, mission.game);
  if (const auto switches = root.member("switches")) read_value(*switches, mission.switches);
  mission::lay_switches(overrides.switches, mission.switches);
  sim::Ruleset ruleset = sim::Ruleset::Fair;
  if (const auto rules = root.member("rules")) read_value(*rules, ruleset);
  const auto seats = root.member("seats", sim::between(1, sim::kMaxSeats));
  const auto seed = root.member("seed");
  sim::Setup setup = sim::make_setup(
      std::move(mission), overrides.ruleset.value_or(ruleset), seats ? seats->integer() : kDefaultSeats,
      seed ? read_unsigned(*seed, std::numeric_limits<std::uint64_t>::max()) : 0);
  if (const auto berths = root.member("berths")) {
    if (berths->elements().size() != setup.berths.size())
      berths->must_be(fmt::format("a list of {}, one for each seat", setup.berths.size()));
    for (std::size_t seat = 0; seat < setup.berths.size(); ++seat)
      read_value(berths->with(berths->elements()[seat]), setup.berths[seat]);
  }
  return setup;
}

std::span<const Json> items_of(const Field& root, std::string_view key) {
  const auto list = root.member(key);
  return list ? std::span(list->elements()) : std::span<const Json>();
}

class WorldReader {
 public:
  WorldReader(const Field& root, const sim::World& start)
      : root_(root), start_(start), seats_(start.seats), inputs_(start.seats.size()) {
    const auto mission_things = root.member("mission_things");
    things_ = first_things(start, mission_things && mission_things->boolean());
    lines_.resize(things_.size());
    for (const sim::Thing& thing : things_) counters_.pass(thing);
  }

  fuzz::Scene read() && {
    for (const Json& item : items_of(root_, "things")) add_thing(Field{root_.draft, item, "things"});
    give_ids();
    sim::State state = state_with(start_, things_);
    state.seats = seats_;
    for (const sim::Thing& thing : things_)
      if (thing.status == sim::Status::Carried && thing.seat != sim::kNone)
        state.seats[thing.seat].cargo = thing.id;
    for (const Json& item : items_of(root_, "explosions"))
      state.explosions.push_back(read_explosion(Field{root_.draft, item, "explosions"}, start_));
    if (const auto given = root_.member("state")) {
      expect_keys(*given, state_keys());
      overlay(*given, state_keys(), start_, state);
    }
    // Things that were added to a saved scene come before any that the tick makes.
    state.next_rank = std::max(state.next_rank, counters_.next_rank);
    state.last_link = std::max(state.last_link, counters_.last_link);
    return {sim::restore(start_.stage, std::move(state)), std::move(inputs_)};
  }

 private:
  void add_thing(const Field& object) {
    const Entry entry = read_entry(object, start_, counters_);
    const sim::Thing& thing = entry.thing;
    const int line = object.json.line;
    check_condition(object, thing);
    if (thing.category == sim::Category::Plane) {
      if (lines_[thing.seat] != 0) {
        root_.draft.fail(
            line, fmt::format("seat {} has a plane already, on line {}", thing.seat, lines_[thing.seat]));
      }
      things_[thing.seat] = thing;
      lines_[thing.seat] = line;
      seats_[thing.seat] = entry.seat;
      inputs_[thing.seat] = entry.keys;
    } else {
      if (thing.rank < counters_.next_rank) {
        object.member("rank")->must_be(
            fmt::format("at least {}, since things are listed as they were made", counters_.next_rank));
      }
      things_.push_back(thing);
      lines_.push_back(line);
    }
    counters_.pass(thing);
  }

  void check_condition(const Field& object, const sim::Thing& thing) {
    const sim::StagedKind& kind = start_.kind_of(thing);
    if (thing.frame >= frame_count(kind))
      object.member("frame")->must_be(fmt::format("a whole number from 0 to {}", frame_count(kind) - 1));
    const auto status = object.member("status");
    if (status && !(thing.exists() && sim::status_suits(thing, kind)))
      status->must_be("one that the kind " + text::quote(kind.name) + " can have");
  }

  // Those that have none get the lowest that are free.
  void give_ids() {
    std::set<std::uint32_t> taken{0};
    for (std::size_t index = 0; index < things_.size(); ++index) {
      if (const sim::ThingId id = things_[index].id; id && !taken.insert(id.slot()).second) {
        root_.draft.fail(lines_[index],
                         fmt::format("the id {} is taken; the planes have 1 to {}", id.value, seats_.size()));
      }
    }
    std::uint32_t slot = 0;
    for (sim::Thing& thing : things_) {
      while (!thing.id)
        if (!taken.contains(++slot)) thing.id = {slot};
    }
  }

  const Field& root_;
  const sim::World& start_;
  std::vector<sim::Thing> things_;  // the planes first, by seat
  std::vector<int> lines_;          // on which each was listed, or 0
  std::vector<sim::Seat> seats_;
  std::vector<sim::Input> inputs_;
  Counters counters_;
};

SceneFile read_scene(const Field& root, const Overrides& overrides) {
  // Before the keys are checked, since a later version will have keys that this one does not know.
  if (const auto version = root.member("version");
      version && (version->json.type != Json::Type::Integer || version->json.number != kFormatVersion)) {
    version->must_be(fmt::format("{}, the only one that this program reads", kFormatVersion));
  }
  root.expect_keys(kSceneKeys, sim::words("version"));
  mission::Loaded loaded = read_mission(root);
  const sim::World start =
      sim::make_world(sim::make_stage(read_setup(root, std::move(loaded.mission), overrides)));
  SceneFile file{.scene = WorldReader(root, start).read(), .warnings = std::move(loaded.warnings)};
  if (const auto ticks = root.member("ticks", sim::between(1, kMaxTicks))) file.ticks = ticks->integer();
  file.ticks = overrides.ticks.value_or(file.ticks);
  if (const auto search = root.member("search")) {
    expect_keys(*search, search_keys());
    overlay(*search, search_keys(), start, file.search);
  }
  if (const auto expect = root.member("expect")) read_expectations(*expect, start, file);
  return file;
}

mission::MissionText text_of_file(const std::filesystem::path& path) {
  return {path.string(), disk::read_file(path, mission::kMaxFileBytes >> 20U)};
}

auto with_root(const mission::MissionText& file, auto use) {
  mission::Draft draft({});
  draft.begin_file(file.name);
  const Json root = mission::parse_json(file.name, mission::checked_text(file, "scene"));
  return use(Field{draft, root, "scene"});
}

}  // namespace

SceneFile parse(const mission::MissionText& file, const Overrides& overrides) {
  try {
    return with_root(file, [&](const Field& root) { return read_scene(root, overrides); });
  } catch (const sim::InvalidData& fault) {
    throw mission::LoadError({file.name, 0, fmt::format("cannot be played: {}", fault.what())});
  }
}

SceneFile load(const std::filesystem::path& path, const Overrides& overrides) {
  return parse(text_of_file(path), overrides);
}

std::vector<std::filesystem::path> missions_named_by(const std::filesystem::path& path) {
  const auto named = [](const Field& root) {
    const auto given = root.member("mission");
    const auto layers =
        given && given->json.type != Json::Type::Object ? mission_layers(*given) : std::vector<std::string>();
    return std::vector<std::filesystem::path>(layers.begin(), layers.end());
  };
  try {
    return with_root(text_of_file(path), named);
  } catch (const mission::LoadError&) {
    return {};
  }
}

}  // namespace sortie::scene
