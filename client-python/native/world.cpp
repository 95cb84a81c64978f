#include "world.h"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "action.h"
#include "arguments.h"
#include "codec/parse.h"
#include "codec/scoreboard.h"
#include "codec/state.h"
#include "observation.h"
#include "pilot/duel.h"
#include "recording/file.h"
#include "sim/world/hash.h"
#include "sortie/v1/wire.pb.h"
#include "state.h"

namespace sortie::python {
namespace {

using namespace pybind11::literals;

Copy<sim::Events> step_by_keys(World& world, const py::sequence& given) {
  const int seats = world.value().stage->seats();
  if (std::cmp_not_equal(given.size(), seats))
    throw py::value_error(fmt::format("step needs keys for {} seats, not {}", seats, given.size()));
  std::array<sim::Input, sim::kMaxSeats> keys{};
  for (int seat = 0; seat < seats; ++seat) keys[seat] = read_keys(py::object(given[seat]));
  return copy_of(world.value(), world.step(std::span(keys).first(seats)));
}

py::bytes pickle_world(const World& world) {
  v1::Keyframe keyframe;
  codec::encode(world.value().stage->setup, *keyframe.mutable_setup());
  codec::encode(world.value().state(), *keyframe.mutable_state());
  return keyframe.SerializeAsString();
}

World unpickle_world(const py::bytes& bytes) {
  v1::Keyframe keyframe;
  if (!codec::parse(std::string_view(bytes), keyframe)) throw py::value_error("this is no pickle of a world");
  return World(codec::decode_world(codec::decode_stage(keyframe.setup()), keyframe.state()));
}

py::array_t<float> observe(const World& world, py::handle seat) {
  py::array_t<float> row(std::array{kObservationSize});
  const int number = read_seat(*world.value().stage, seat);
  Observer observer;
  observer.look_at(world.value());
  observer.write(number, std::span<float, kObservationSize>(row.mutable_data(), kObservationSize));
  return row;
}

// A property that is a list, with `entry(world, seat)` for each seat.
auto by_seat(auto entry) {
  return [entry](const World& world) {
    py::list list;
    for (int seat = 0; seat < world.value().stage->seats(); ++seat) list.append(entry(world.value(), seat));
    return list;
  };
}

// A property that is `read(world)`.
auto of_world(auto read) {
  return [read](const World& world) { return std::invoke(read, world.value()); };
}

py::list list_things(const sim::World& world) {
  py::list things;
  for (const sim::Thing& thing : world.things)
    if (thing.exists()) things.append(copy_of(world, thing));
  return things;
}

py::list list_winners(const sim::World& world) {
  py::list winners;
  for (const int seat : world.winners) winners.append(seat);
  return winners;
}

void bind_properties(py::class_<World>& type) {
  using Sim = const sim::World&;
  type.def_property_readonly("tick", of_world([](Sim world) { return world.tick; }))
      .def_property_readonly("hash",
                             of_world([](Sim world) { return codec::hash_text(sim::state_hash(world)); }))
      .def_property_readonly("over", of_world(&sim::World::over))
      .def_property_readonly("ending", of_world([](Sim world) { return sim::name_of(world.ending); }))
      .def_property_readonly("winners", of_world(list_winners))
      .def_property_readonly("things", of_world(list_things))
      .def_property_readonly("ground", of_world([](Sim world) {
                               return py::array_t<std::int16_t>(std::array{world.ground.size()},
                                                                world.ground.data());
                             }))
      .def_property_readonly("scores", by_seat([](Sim world, int seat) { return world.seats[seat].score; }))
      .def_property_readonly("deaths", by_seat([](Sim world, int seat) { return world.seats[seat].deaths; }))
      .def_property_readonly(
          "teams", by_seat([](Sim world, int seat) { return world.stage->setup.berths[seat].team; }))
      .def_property_readonly("seats",
                             by_seat([](Sim world, int seat) { return copy_of(world, world.seats[seat]); }))
      .def_property_readonly(
          "planes", by_seat([](Sim world, int seat) { return copy_of(world, world.plane_of(seat)); }));
}

void bind_actions(py::module_& module) {
  py::dict columns;
  for (const ActionColumn& column : kActionColumns) columns[py::cast(column.name)] = column.choices();
  module.attr("ACTIONS") = columns;
  module.attr("OBSERVATIONS") = py::tuple(py::cast(observation_names()));
  module.attr("OBSERVATION_LIMIT") = kObservationLimit;
  module.def("keys_of", [](const Action& action) { return keys_of(action); }, "action"_a);

  py::dict keys;
  const google::protobuf::EnumDescriptor& named = *v1::Key_descriptor();
  for (int index = 0; index < named.value_count(); ++index)
    keys[named.value(index)->name().substr(std::size("KEY")).c_str()] = named.value(index)->number();
  module.attr("Key") = py::module_::import("enum").attr("IntFlag")("Key", keys, "module"_a = "sortie");
}

void bind_duels(py::module_& module) {
  module.def("first_duel", [](py::handle mission, const py::kwargs& settings) {
    sim::Setup setup = read_setup(mission, py::int_(2), settings);
    return World(
        sim::make_world(pilot::make_duel_stage(std::move(setup.mission), setup.ruleset, setup.seed)));
  });
  module.def("nth_duel", [](const World& first, std::uint32_t number) {
    pilot::Duel duel = pilot::nth_duel(*first.value().stage, number);
    return std::pair(World(std::move(duel.start)), duel.first_seat);
  });
  module.attr("DUEL_TICKS") = pilot::kDuelTicks;
  module.def("win_interval", pilot::win_interval);
}

}  // namespace

World::~World() {
  try {
    finish_recording();
  } catch (const std::exception& error) {
    PySys_FormatStderr("sortie: %s\n", error.what());
  }
}

const sim::Events& World::step(std::span<sim::Input> keys) {
  static sim::Scratch scratch;
  static recording::TickInputs recorded;
  static sim::Events events;
  play_tick(value_, keys, scratch, events);
  if (!writer_) return events;
  recorded.inputs.assign(keys.begin(), keys.end());
  writer_->add(recorded, value_, sim::state_hash(value_));
  if (value_.over()) finish_recording();
  return events;
}

void World::record(const std::filesystem::path& path, std::vector<std::string> names) {
  if (writer_) throw py::value_error("this world is being recorded already");
  if (std::ssize(names) > value_.stage->seats()) throw py::value_error("there are more names than seats");
  writer_ = std::make_unique<recording::Writer>(recording::new_file(path), value_,
                                                recording::Lineup{.names = std::move(names)});
}

void World::finish_recording() {
  if (const auto writer = std::move(writer_)) writer->finish(value_, value_.over() ? "" : "stopped");
}

void bind_world(py::module_& module) {
  const auto clone = [](const World& world) { return World(world.value()); };
  py::class_<World> type(module, "World", py::is_final());
  type.def(py::init([](py::handle mission, py::handle seats, const py::kwargs& settings) {
             return World(sim::make_world(sim::make_stage(read_setup(mission, seats, settings))));
           }),
           "mission"_a = "dogfight", "seats"_a = 2)
      .def("step", step_by_keys, "keys"_a)
      .def("clone", clone)
      .def("__copy__", clone)
      .def(py::pickle(&pickle_world, &unpickle_world))
      .def("observe", observe, "seat"_a)
      .def(
          "bot_input",
          [](const World& world, py::handle seat, py::handle skill) {
            return pilot::fly(world.value(), read_seat(*world.value().stage, seat), read_skill(skill));
          },
          "seat"_a, "skill"_a = sim::name_of(pilot::kDefaultSkill))
      .def(
          "assist",
          [](const World& world, py::handle seat, py::handle keys) {
            return pilot::assist(world.value(), read_seat(*world.value().stage, seat), read_keys(keys));
          },
          "seat"_a, "keys"_a)
      .def(
          "record",
          [](World& world, const std::filesystem::path& path, std::vector<std::string> names) -> World& {
            world.record(path, std::move(names));
            return world;
          },
          "path"_a, "names"_a = py::tuple(), py::return_value_policy::reference)
      .def("finish_recording", &World::finish_recording)
      .def("__enter__", [](py::object self) { return self; })
      .def("__exit__", [](World& world, const py::args& /*error*/) { world.finish_recording(); })
      .def("__repr__", [](const World& world) {
        return fmt::format("<World of {} at tick {}>", world.value().stage->mission().name,
                           world.value().tick);
      });
  bind_properties(type);
  bind_actions(module);
  bind_duels(module);
}

}  // namespace sortie::python
